// Contacts that only graze, which would be ghost collisions.
//
// A body that slides over the seam between two gels, or a gel over that between two bodies, meets the next one by the
// depth to which it has sunk. Neither end knows its neighbours, as scenery does. So this looks for a face of either end
// that is a separating axis near the contact, to within that depth and for the whole tick. If the contact's normal is
// far from that axis, it is needless. If it is near, and the two slide along that face, the contact is on a
// ramp no higher than that depth, and takes the face's normal.
#pragma once

#include "sim/soft/collider_contacts.hpp"

namespace wobble::physics {

/// `contact` is on `surface`, and `location` on `other`. Returns false if it is needless.
bool correct_grazing(MeshContact& contact, const Surface& surface, const Surface& other,
                     const BarycentricPoint& location);

bool correct_grazing(MeshContact& contact, const Surface& surface, const MovingCollider& placed);

}  // namespace wobble::physics
