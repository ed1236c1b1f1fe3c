// Constraints are stored eight to a batch, as a structure of arrays. No dynamic body is in two lanes of one batch, so
// the lanes are independent and any SIMD width gives the same result.
//
// A kind of constraint is a batch type that starts with a BatchHeader, has only Lanes after it, and offers:
//
//   prepare   fills a lane from a Jacobian
//   solution  reads a lane's impulses back
//   impulses  lists the Lanes that hold impulses, which are for one substep
//
// Its kernel, in kernels.cpp, has the phases of a substep: warm start, solve and relax. A lane of zeros does nothing.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "sim/dynamics/jacobian.hpp"

namespace wobble::physics {

inline constexpr std::size_t batch_width = 8;

template <class T = float>
using Lanes = std::array<T, batch_width>;

/// A slot, held as its row's distance from the first: an instruction can scale an index by 4, and not by 16.
struct RowOffset {
  std::uint32_t words = 0;

  static RowOffset of(Slot slot) { return {4 * slot}; }
  Slot slot() const { return words / 4; }
};

struct alignas(32) BatchHeader {
  /// A `tolerance` that has the lane prepared again on the next tick, whatever happens.
  static constexpr float stale = -1e30F;

  Lanes<RowOffset> first{};
  Lanes<RowOffset> second{};
  Lanes<ContactId> contact{};
  /// How far the bodies may move, by the kind's own measure, before the lane must be prepared again.
  Lanes<> tolerance{};
};

/// The poses that a lane was prepared at: the second's position from the first's, and then the second's turn and the
/// first's.
template <std::size_t dimensions>
struct ReferencePoses {
  std::array<Lanes<std::uint32_t>, dimensions == 2 ? 4 : 9> values{};

  void set(std::size_t lane, const ContactJacobian& jacobian, const Bodies& bodies) {
    const std::array slots{jacobian.bodies[0]->slot, jacobian.bodies[1]->slot};
    const PoseRow& a = bodies.poses[slots[0]];
    const PoseRow& b = bodies.poses[slots[1]];
    const auto put = [&](auto... numbers) {
      std::size_t i = 0;
      ((values[i++][lane] = numbers), ...);
    };
    if constexpr (dimensions == 2) {
      put(b.x - a.x, b.y - a.y, b.z, a.z);
    } else {
      const PoseRow& turn_a = bodies.turn_poses[slots[0]];
      const PoseRow& turn_b = bodies.turn_poses[slots[1]];
      put(b.x - a.x, b.y - a.y, b.z - a.z, turn_b.x, turn_b.y, turn_b.z, turn_a.x, turn_a.y, turn_a.z);
    }
  }
};

/// What a contact constraint has found, for one substep. The impulses are those on the second body.
struct ContactSolution {
  Vec3 normal;
  /// At the deepest point, when the last substep began.
  double separation = 0;
  int count = 0;
  std::array<double, Manifold::most_points> normal_impulses{};
  Vec3 tangent_impulse;
  Vec3 rolling_impulse;
  /// In 3D: of friction about the normal, and where the points were from the second body's centre.
  double twist_impulse = 0;
  std::array<Row, Manifold::most_points> arms{};
};

/// All that a contact's lane is prepared from.
struct ContactSetup {
  const Bodies& bodies;
  const ContactJacobian& jacobian;
  /// The part of the penetration that the constraint is not to see.
  double overlap = 0;
  /// How far the bodies may move before the manifold must be found again.
  double tolerance = 0;
  /// For the warm start. It has as many points as the manifold.
  ContactSolution start;

  /// What the separation at a point would have been at the start of the tick, on the tangent at the Jacobian's time.
  double separation(std::size_t point) const {
    const double rewound = jacobian.time == 0 ? 0 : jacobian.closing_speeds[point] * jacobian.time;
    return jacobian.manifold.points[point].separation + overlap + rewound;
  }
  double radius(std::size_t end) const { return bodies.motions[jacobian.bodies[end]->slot].radius; }
  /// The greatest rolling impulse for each unit of normal impulse. Dynamic balls roll freely on one another.
  double rolling_resistance() const;
};

/// A dense list of lanes. Those past `size` in the last batch are zeros.
template <class Batch>
struct LaneList {
  std::vector<Batch> batches;
  std::uint32_t size = 0;

  struct Lane {
    Batch& batch;
    std::size_t index;
  };
  Lane operator[](std::size_t index) { return {batches[index / batch_width], index % batch_width}; }
  const Batch& batch_of(std::size_t index) const { return batches[index / batch_width]; }

  /// Adds a lane of zeros, and returns its index.
  std::uint32_t add() {
    if (size % batch_width == 0) {
      // Batches are most of a crowd's memory, so their lists grow in small steps.
      if (batches.size() == batches.capacity()) batches.reserve(batches.size() + batches.size() / 4 + 1);
      batches.emplace_back();
    }
    return size++;
  }

  /// Returns the contact that has taken its index, if any.
  ContactId remove(std::uint32_t index) {
    static const Batch zeros;
    const Lane last = (*this)[--size];
    const ContactId moved = index == size ? ContactId::none : last.batch.header.contact[last.index];
    copy(last.batch, last.index, (*this)[index]);
    copy(zeros, 0, last);
    if (size % batch_width == 0) batches.pop_back();
    return moved;
  }

  static void copy(const Batch& from, std::size_t index, Lane to) {
    static_assert(std::is_trivially_copyable_v<Batch> && sizeof(Batch) % sizeof(Lanes<>) == 0);
    const auto* source = reinterpret_cast<const std::byte*>(&from) + index * sizeof(float);
    auto* target = reinterpret_cast<std::byte*>(&to.batch) + to.index * sizeof(float);
    for (std::size_t at = 0; at < sizeof(Batch); at += sizeof(Lanes<>))
      std::memmove(target + at, source + at, sizeof(float));
  }
};

}  // namespace wobble::physics
