#include "sim/dynamics/constraints/kernels.hpp"

#include <bit>

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "sim/dynamics/constraints/kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/dynamics/constraints/ball_contacts-inl.hpp"
#include "sim/dynamics/constraints/contacts_2d-inl.hpp"
#include "sim/dynamics/constraints/contacts_3d-inl.hpp"
#include "sim/dynamics/constraints/hinges_2d-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {

template <std::size_t dimensions>
struct SeparatedKernel {
  static HWY_INLINE Mask scan(const SeparatedPairs<dimensions>& batch, At at, const BodyRows& rows,
                              Floats /*slowest*/) {
    const Ends poses = Ends::of(rows.poses, batch.header, at);
    const auto moved = [&]() HWY_ATTR {
      if constexpr (dimensions == 2) {
        return Displacement2d::since(batch.reference, poses, at);
      } else {
        return Displacement3d::since(batch.reference, poses, Ends::of(rows.turn_poses, batch.header, at), at);
      }
    }();
    const auto axis = at.vector<dimensions>(batch.axis.data());
    const Floats turned = moved.turns();
    const Floats room = at(batch.header.tolerance) + moved.linear.dot(axis) - turned;
    const Mask near_wrapping = moved.linear.absolute_sum() + turned > all(2 * PoseRow::longest_sweep);
    const Mask in_reach = sweep_of(poses) > room;
    if (hn::AllFalse(d, in_reach)) return near_wrapping;

    const Ends travels = Ends::of(rows.travels, batch.header, at);
    Floats turns = hn::Abs(travels.a.z) + hn::Abs(travels.b.z);
    if constexpr (dimensions == 3) {
      const auto [a, b] = Ends::of(rows.turn_travels, batch.header, at);
      turns = a.template vector<3>().length() + b.template vector<3>().length();
    }
    const Floats closing = turns - travels.difference<dimensions>().dot(axis);
    return hn::Or(near_wrapping, hn::And(in_reach, closing > room));
  }
};

template <std::size_t dimensions>
SeparatedKernel<dimensions> kernel_for(const SeparatedPairs<dimensions>&);
template <std::size_t dimensions>
BallKernel<dimensions> kernel_for(const BallContacts<dimensions>&);
Kernel2d kernel_for(const Contacts2d&);
Kernel3d kernel_for(const Contacts3d&);
HingeKernel kernel_for(const Hinges2d&);

template <class Batch>
using KernelFor = decltype(kernel_for(Batch{}));

template <Phase phase, class Batch>
HWY_FLATTEN void run_phase(std::span<Batch> batches, const BodyRows rows, const Pass pass) {
  for (Batch& batch : batches) {
    for (std::size_t lane = 0; lane < batch_width; lane += lanes)
      KernelFor<Batch>::template run<phase>(batch, {lane}, rows, pass);
  }
}

template <class Batch>
void solve(std::span<Batch> batches, const Pass& pass, Bodies& bodies) {
  const BodyRows rows{bodies.velocities.data(), bodies.spins.data(),      bodies.travels.data(), nullptr,
                      bodies.poses.data(),      bodies.turn_poses.data(), bodies.headings.data()};
  switch (pass.phase) {
    case Phase::warm_start:
      return run_phase<Phase::warm_start>(batches, rows, pass);
    case Phase::solve:
      return run_phase<Phase::solve>(batches, rows, pass);
    case Phase::relax:
      return run_phase<Phase::relax>(batches, rows, pass);
  }
}

template <class Batch>
HWY_FLATTEN void scan(std::span<Batch> batches, const Bodies& bodies, float slowest, std::vector<ContactId>& found) {
  const BodyRows rows{nullptr,
                      nullptr,
                      bodies.travels.data(),
                      bodies.turn_travels.data(),
                      bodies.poses.data(),
                      bodies.turn_poses.data()};
  for (Batch& batch : batches) {
    for (std::size_t lane = 0; lane < batch_width; lane += lanes) {
      std::array<std::uint8_t, 8> flags{};
      hn::StoreMaskBits(d, KernelFor<Batch>::scan(batch, {lane}, rows, all(slowest)), flags.data());
      for (unsigned rest = flags[0]; rest != 0; rest &= rest - 1) {
        const ContactId contact = batch.header.contact[lane + std::countr_zero(rest)];
        if (contact != ContactId::none) found.push_back(contact);
      }
    }
  }
}

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

template <class Batch>
void solve_batches(std::span<Batch> batches, const Pass& pass, Bodies& bodies) {
  WOBBLE_KERNEL(wide::solve<Batch>)(batches, pass, bodies);
}

template <class Batch>
void scan_batches(std::span<Batch> batches, const Bodies& bodies, float slowest, std::vector<ContactId>& found) {
  WOBBLE_KERNEL(wide::scan<Batch>)(batches, bodies, slowest, found);
}

template void solve_batches(std::span<BallContacts<2>>, const Pass&, Bodies&);
template void solve_batches(std::span<BallContacts<3>>, const Pass&, Bodies&);
template void solve_batches(std::span<Contacts2d>, const Pass&, Bodies&);
template void solve_batches(std::span<Contacts3d>, const Pass&, Bodies&);
template void solve_batches(std::span<Hinges2d>, const Pass&, Bodies&);
template void scan_batches(std::span<BallContacts<2>>, const Bodies&, float, std::vector<ContactId>&);
template void scan_batches(std::span<BallContacts<3>>, const Bodies&, float, std::vector<ContactId>&);
template void scan_batches(std::span<Contacts2d>, const Bodies&, float, std::vector<ContactId>&);
template void scan_batches(std::span<Contacts3d>, const Bodies&, float, std::vector<ContactId>&);
template void scan_batches(std::span<SeparatedPairs<2>>, const Bodies&, float, std::vector<ContactId>&);
template void scan_batches(std::span<SeparatedPairs<3>>, const Bodies&, float, std::vector<ContactId>&);

}  // namespace wobble::physics
#endif
