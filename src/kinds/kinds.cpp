#include "kinds/joint/joint_spec.hpp"
#include "kinds/kind.hpp"

namespace wobble {

// Each is defined in its kind's own file.
Kind ball_kind();
Kind box_kind();
Kind chain_kind();
Kind disturbance_kind();
Kind explosion_kind();
Kind gel_kind();
Kind group_kind();
Kind hex_spiral_kind();
Kind joint_kind(JointKind kind);
Kind liquid_kind();
Kind polygon_kind();
Kind rod_kind();
Kind solid_kind();
Kind tank_kind();
Kind text_kind();

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all{
      ball_kind(),
      box_kind(),
      polygon_kind(),
      rod_kind(),
      solid_kind(),
      chain_kind(),
      hex_spiral_kind(),
      disturbance_kind(),
      gel_kind(),
      liquid_kind(),
      explosion_kind(),
      tank_kind(),
      text_kind(),
      group_kind(),
      joint_kind(JointKind::hinge),
      joint_kind(JointKind::slider),
      joint_kind(JointKind::weld),
      joint_kind(JointKind::spring),
      joint_kind(JointKind::rope),
  };
  return all;
}

}  // namespace wobble
