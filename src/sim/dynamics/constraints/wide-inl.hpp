// What the constraint kernels are written in: vectors over the lanes of a batch. Compiled once for each SIMD target.
//
// Min and Max differ between targets only in the sign of a zero, which is dropped when a tick is finalized, and over
// NaN, which ends the simulation.
#if defined(WOBBLE_SIM_WIDE) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_SIM_WIDE
#undef WOBBLE_SIM_WIDE
#else
#define WOBBLE_SIM_WIDE
#endif

#include <hwy/highway.h>

#include "sim/dynamics/constraints/kernels.hpp"
#include "sim/dynamics/constraints/softness.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::wide {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, batch_width>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr Tag d;
constexpr hn::RebindToSigned<Tag> signed_words;
constexpr hn::RebindToUnsigned<Tag> words;
using Words = hn::Vec<hn::RebindToUnsigned<Tag>>;
constexpr std::size_t lanes = hn::MaxLanes(d);

HWY_INLINE Floats all(double x) { return hn::Set(d, static_cast<float>(x)); }
HWY_INLINE Floats not_negative(Floats x) { return hn::Max(x, all(0)); }

/// One vector in each lane. In 2D, z is left out of all arithmetic.
template <std::size_t dimensions>
struct Vectors {
  static constexpr bool flat = dimensions == 2;
  Floats x, y, z;

  HWY_INLINE Vectors operator+(const Vectors& v) const { return {x + v.x, y + v.y, flat ? z : z + v.z}; }
  HWY_INLINE Vectors operator-(const Vectors& v) const { return {x - v.x, y - v.y, flat ? z : z - v.z}; }
  HWY_INLINE Vectors operator*(Floats k) const { return {x * k, y * k, flat ? z : z * k}; }
  HWY_INLINE Floats dot(const Vectors& v) const { return flat ? x * v.x + y * v.y : x * v.x + y * v.y + z * v.z; }
  HWY_INLINE Vectors cross(const Vectors& v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
  HWY_INLINE Floats length() const { return hn::Sqrt(dot(*this)); }
  HWY_INLINE Floats absolute_sum() const {
    return flat ? hn::Abs(x) + hn::Abs(y) : hn::Abs(x) + hn::Abs(y) + hn::Abs(z);
  }
  HWY_INLINE Vectors across(const Vectors& normal) const { return *this - normal * dot(normal); }
};

HWY_INLINE Floats limited(Floats impulse, Floats most) { return hn::Max(hn::Min(impulse, most), hn::Neg(most)); }

HWY_INLINE Vectors<3> limited(const Vectors<3>& impulse, Floats most) {
  const Floats size = impulse.length();
  return impulse * hn::IfThenElse(size >= most, most / hn::Max(size, all(1e-30)), all(1));
}

/// Reads and writes as many of a batch's lanes as fit in a vector.
struct At {
  std::size_t lane;

  HWY_INLINE Floats operator()(const Lanes<>& field) const { return hn::Load(d, &field[lane]); }
  HWY_INLINE Words operator()(const Lanes<std::uint32_t>& field) const { return hn::Load(words, &field[lane]); }
  HWY_INLINE void set(Lanes<>& field, Floats value) const { hn::Store(value, d, &field[lane]); }

  template <std::size_t dimensions>
  HWY_INLINE Vectors<dimensions> vector(const Lanes<>* axes) const {
    if constexpr (dimensions == 2) {
      return {(*this)(axes[0]), (*this)(axes[1]), all(0)};
    } else {
      return {(*this)(axes[0]), (*this)(axes[1]), (*this)(axes[2])};
    }
  }
  template <std::size_t dimensions>
  HWY_INLINE void set(Lanes<>* axes, const Vectors<dimensions>& value) const {
    set(axes[0], value.x);
    set(axes[1], value.y);
    if constexpr (dimensions == 3) set(axes[2], value.z);
  }
};

/// A row in each lane.
struct Rows {
  Floats x, y, z, w;

  template <std::size_t dimensions>
  HWY_INLINE Vectors<dimensions> vector() const {
    return {x, y, z};
  }
  HWY_INLINE void set(const Vectors<3>& v) { *this = {v.x, v.y, v.z, w}; }
  /// Adds `change` times `k`.
  template <std::size_t dimensions>
  HWY_INLINE void add(const Vectors<dimensions>& change, Floats k) {
    x += change.x * k;
    y += change.y * k;
    if constexpr (dimensions == 3) z += change.z * k;
  }
  template <std::size_t dimensions>
  HWY_INLINE void subtract(const Vectors<dimensions>& change, Floats k) {
    x -= change.x * k;
    y -= change.y * k;
    if constexpr (dimensions == 3) z -= change.z * k;
  }

  /// Swaps rows and columns in each block of four lanes.
  HWY_INLINE Rows transposed() const {
    const hn::Repartition<double, Tag> pairs;
    const auto low_xy = hn::BitCast(pairs, hn::InterleaveLower(d, x, y));
    const auto low_zw = hn::BitCast(pairs, hn::InterleaveLower(d, z, w));
    const auto high_xy = hn::BitCast(pairs, hn::InterleaveUpper(d, x, y));
    const auto high_zw = hn::BitCast(pairs, hn::InterleaveUpper(d, z, w));
    return {hn::BitCast(d, hn::InterleaveLower(pairs, low_xy, low_zw)),
            hn::BitCast(d, hn::InterleaveUpper(pairs, low_xy, low_zw)),
            hn::BitCast(d, hn::InterleaveLower(pairs, high_xy, high_zw)),
            hn::BitCast(d, hn::InterleaveUpper(pairs, high_xy, high_zw))};
  }
};

/// `base` is the first word of an array of rows.
template <class Word>
HWY_INLINE Floats load_row(const Word* base, const RowOffset* slots) {
  const hn::Rebind<Word, Tag> whole;
#if HWY_TARGET == HWY_AVX2
  const hn::Half<decltype(whole)> half;
  return hn::BitCast(d,
                     hn::Combine(whole, hn::Load(half, base + slots[4].words), hn::Load(half, base + slots[0].words)));
#else
  return hn::BitCast(d, hn::Load(whole, base + slots[0].words));
#endif
}

template <class AnyRow>
HWY_INLINE Rows gather(const AnyRow* rows, const RowOffset* slots) {
  const auto* base = words_of(rows);
  return Rows{load_row(base, slots), load_row(base, slots + 1), load_row(base, slots + 2), load_row(base, slots + 3)}
      .transposed();
}

HWY_INLINE void store_row(Floats row, float* base, const RowOffset* slots) {
#if HWY_TARGET == HWY_AVX2
  const hn::Half<Tag> half;
  hn::Store(hn::LowerHalf(half, row), half, base + slots[0].words);
  hn::Store(hn::UpperHalf(half, row), half, base + slots[4].words);
#else
  hn::Store(row, d, base + slots[0].words);
#endif
}

HWY_INLINE void scatter(const Rows& columns, Row* rows, const RowOffset* slots) {
  const Rows r = columns.transposed();
  store_row(r.x, words_of(rows), slots);
  store_row(r.y, words_of(rows), slots + 1);
  store_row(r.z, words_of(rows), slots + 2);
  store_row(r.w, words_of(rows), slots + 3);
}

/// The rows of both bodies of each lane.
struct Ends {
  Rows a, b;

  template <class AnyRow>
  static HWY_INLINE Ends of(const AnyRow* rows, const BatchHeader& header, At at) {
    return {gather(rows, &header.first[at.lane]), gather(rows, &header.second[at.lane])};
  }
  HWY_INLINE void store(Row* rows, const BatchHeader& header, At at, const Pass& pass) const {
    if (!pass.grounded) scatter(a, rows, &header.first[at.lane]);
    scatter(b, rows, &header.second[at.lane]);
  }

  template <std::size_t dimensions>
  HWY_INLINE Vectors<dimensions> difference() const {
    return b.vector<dimensions>() - a.vector<dimensions>();
  }
  /// Of velocities: a linear impulse on the second, and its opposite on the first.
  template <std::size_t dimensions>
  HWY_INLINE void apply(const Vectors<dimensions>& impulse) {
    a.subtract(impulse, a.w);
    b.add(impulse, b.w);
  }
};

/// The arrays of rows, as pointers that no store of a kernel can be taken to change.
struct BodyRows {
  Row* velocities;
  Row* spins;
  const Row* travels;
  const Row* turn_travels;
  const PoseRow* poses;
  const PoseRow* turn_poses;
  const Row* headings;
};

HWY_INLINE Words bits(Floats value) { return hn::BitCast(words, value); }
HWY_INLINE Floats pixels(Words fixed) {
  return hn::ConvertTo(d, hn::BitCast(signed_words, fixed)) * all(1 / PoseRow::per_pixel);
}

/// How far the two may close in this tick, at most.
HWY_INLINE Floats sweep_of(const Ends& poses) { return pixels(bits(poses.a.w) + bits(poses.b.w)); }

/// The motion since a lane was prepared: of the second's centre from the first's, and the turn of each.
struct Displacement2d {
  Vectors<2> linear;
  Floats turn_a, turn_b;

  static HWY_INLINE Displacement2d since(const ReferencePoses<2>& reference, const Ends& poses, At at) {
    const auto& [a, b] = poses;
    const auto change = [&](Words now, std::size_t i) HWY_ATTR { return pixels(now - at(reference.values[i])); };
    return {{change(bits(b.x) - bits(a.x), 0), change(bits(b.y) - bits(a.y), 1), all(0)},
            change(bits(a.z), 3),
            change(bits(b.z), 2)};
  }

  HWY_INLINE Floats turns() const { return hn::Abs(turn_a) + hn::Abs(turn_b); }
  /// No point of one has moved farther against the other.
  HWY_INLINE Floats bound() const { return linear.absolute_sum() + turns(); }
};

struct Displacement3d {
  Vectors<3> linear, turn_a, turn_b;

  static HWY_INLINE Displacement3d since(const ReferencePoses<3>& reference, const Ends& poses, const Ends& turns,
                                         At at) {
    const auto& [a, b] = poses;
    const auto change = [&](Words now, std::size_t i) HWY_ATTR { return pixels(now - at(reference.values[i])); };
    return {{change(bits(b.x) - bits(a.x), 0), change(bits(b.y) - bits(a.y), 1), change(bits(b.z) - bits(a.z), 2)},
            {change(bits(turns.a.x), 6), change(bits(turns.a.y), 7), change(bits(turns.a.z), 8)},
            {change(bits(turns.b.x), 3), change(bits(turns.b.y), 4), change(bits(turns.b.z), 5)}};
  }

  HWY_INLINE Floats turns() const { return turn_a.length() + turn_b.length(); }
  HWY_INLINE Floats bound() const { return linear.length() + turns(); }
};

/// The speed at which a point may close. While it is apart the constraint is speculative, and lets it just arrive.
/// In the relax phase, a point that has pushed has arrived.
template <Phase phase>
HWY_INLINE Floats allowed_closing(Floats separation, Floats impulse, Floats rate) {
  const Floats arriving = separation * rate;
  if constexpr (phase == Phase::relax) {
    return hn::IfThenElseZero(impulse == all(0), not_negative(arriving));
  } else {
    return hn::Max(arriving, hn::Max(arriving * all(contact_softness.bias), all(-fastest_push)));
  }
}

/// Only what penetrates is soft, and only in the solve phase.
template <Phase phase>
HWY_INLINE Floats softened(Floats impulse, Floats separation) {
  if constexpr (phase == Phase::relax) {
    return impulse;
  } else {
    return impulse * hn::IfThenElse(separation > all(0), all(1), all(contact_softness.mass_scale));
  }
}

/// Whether a point that is not pressing would arrive, with room for rounding, if it closed this far in the tick.
HWY_INLINE Mask is_impact(Floats separation, Floats closing, Floats impulse, Floats mass, Floats slowest) {
  return hn::And(hn::And(closing > slowest, separation - closing < all(0.1)), impulse <= mass * all(least_press));
}

}  // namespace wobble::physics::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
