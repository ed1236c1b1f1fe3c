#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "draw/path.hpp"
#include "kinds/chain/profile.hpp"
#include "kinds/chain/spine.hpp"

namespace wobble::chain {

/// The flesh on a spine: a smooth centre line with a width. A place on it is given by how far `along` it is from the
/// head joint, and how far `aside` to the right; whatever is drawn in those terms rides on the body.
class Body {
 public:
  struct Stretch {
    double from = 0;
    double to = 0;
  };

  /// `snout` is how far it reaches ahead of the head joint, in half widths, and `sway(along)` moves it aside.
  /// `profile` must outlive this.
  Body(std::span<const Vec2> joints, double length, const Profile& profile, double snout,
       FunctionRef<double(double)> sway);

  /// From the head joint to the last.
  double length() const { return length_; }
  double widest() const { return profile_->widest(); }
  /// From the tip of the snout to that of the tail.
  Stretch whole() const { return whole_; }

  /// It runs on straight beyond the ends.
  Bearing bearing(double along) const;
  Vec2 point(double along, double aside) const;
  double half_width(double along) const;
  /// From -1 at the tip of the snout, through 0 all along the spine, to 1 at the tip of the tail.
  double into_tip(double along) const;

  /// Enough places along a stretch to draw it smoothly.
  std::vector<double> stations(Stretch stretch) const;
  Path outline(Stretch stretch) const { return sides(stretch, true).close(); }
  /// The outline without the cuts across the body.
  Path flanks(Stretch stretch) const { return sides(stretch, false); }

  /// Stretches from the tail to the head, none of which curls enough to cross itself.
  std::vector<Stretch> pieces() const;
  /// By which pieces must overlap to leave no seam.
  double step() const { return length_ / static_cast<double>(ribs_.size() - 1); }

 private:
  struct Rib {
    Bearing bearing;
    /// The share of its width that is left on the left and on the right.
    std::array<double, 2> room{1, 1};
  };

  void aim_ribs();
  void make_room(std::size_t side);
  Rib rib_at(double along) const;
  /// Down the left side and back up the right.
  std::vector<Vec2> rim(Stretch stretch) const;
  Path sides(Stretch stretch, bool joined) const;

  const Profile* profile_;
  double length_;
  Stretch whole_;
  std::vector<Rib> ribs_;
};

}  // namespace wobble::chain
