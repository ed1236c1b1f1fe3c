#include "sim/liquid/strip_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace wobble::physics::liquid {
namespace {

using Key = StripGrid::Key;
constexpr Cell strip_width = StripGrid::width;

/// Exact, and quicker than std::floor on a CPU that has no instruction for it.
int floor_of(float x) {
  const int whole = static_cast<int>(x);
  return whole - (static_cast<float>(whole) > x ? 1 : 0);
}

/// Numbers keys in the order in which they first come, by open addressing.
class KeyNumbers {
 public:
  std::vector<Key> keys;

  std::uint32_t operator()(Key key) {
    Slot& slot = slot_for(key);
    if (slot.key == key) return slot.number;
    slot = {key, static_cast<std::uint32_t>(keys.size())};
    keys.push_back(key);
    if (4 * keys.size() > slots_.size()) grow();
    return static_cast<std::uint32_t>(keys.size() - 1);
  }

 private:
  struct Slot {
    Key key = 0;
    std::uint32_t number = 0;
  };

  Slot& slot_for(Key key) {
    std::size_t at = std::uint64_t{static_cast<Key>(key * 0x9e3779b1U)} * slots_.size() >> 32;
    while (slots_[at].key != 0 && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }
  void grow() {
    slots_.assign(4 * slots_.size(), {});
    for (std::uint32_t number = 0; number < keys.size(); ++number) slot_for(keys[number]) = {keys[number], number};
  }

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

/// A run of particles, counted by cell.
struct Census {
  KeyNumbers strips;
  /// By the cells of those strips: how many there are, and later where the next one goes.
  std::vector<std::uint32_t> counts;
  /// By particle: its place in `counts`.
  std::vector<std::uint32_t> slots;

  void take(std::span<const Particle> particles) {
    slots.reserve(particles.size());
    for (const Particle& particle : particles) {
      const int column = floor_of(particle.position.x);
      const std::uint32_t strip = strips(StripGrid::key_at(column, floor_of(particle.position.y)));
      if (strip * strip_width == counts.size()) counts.resize(counts.size() + strip_width);
      ++counts[slots.emplace_back(strip * strip_width + static_cast<Cell>(column) % strip_width)];
    }
  }

  /// A particle touches the cells from one before its own to two after it.
  void add_touched(std::vector<Key>& touched) const {
    for (std::size_t strip = 0; strip < strips.keys.size(); ++strip) {
      const std::uint32_t* count = &counts[strip * strip_width];
      const int last = count[strip_width - 2] + count[strip_width - 1] > 0 ? 1 : 0;
      for (int across = count[0] > 0 ? -1 : 0; across <= last; ++across)
        touched.push_back(StripGrid::moved(strips.keys[strip], across, 0));
    }
  }
};

/// Adds the keys of the row above and the two below, by merging, which is quicker than sorting them all.
std::vector<Key> with_nearby_rows(std::vector<Key> keys) {
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  for (const int rows : {-1, 2}) {
    std::vector<Key> moved = keys;
    for (Key& key : moved) key = StripGrid::moved(key, 0, rows);
    std::vector<Key> both;
    std::ranges::set_union(keys, moved, std::back_inserter(both));
    keys = std::move(both);
  }
  return keys;
}

/// For each of the sorted keys from the second on, calls `visit` with its place and that of `target(key)` among
/// `others`, if it is there. The targets must rise.
template <class Target, class Visit>
void match_keys(std::span<const Key> keys, std::span<const Key> others, const Target& target, const Visit& visit) {
  Strip other = 1;
  for (Strip strip = 1; strip < keys.size(); ++strip) {
    const Key wanted = target(keys[strip]);
    while (other < others.size() && others[other] < wanted) ++other;
    if (other < others.size() && others[other] == wanted) visit(strip, other);
  }
}

}  // namespace

StripGrid::StripGrid(std::vector<Key> keys) : keys_(std::move(keys)) {
  keys_.insert(keys_.begin(), 0);
  if (!std::ranges::is_sorted(keys_)) std::ranges::sort(keys_);
  keys_.erase(std::ranges::unique(keys_).begin(), keys_.end());
  above_.resize(keys_.size() + 1);
  below_.resize(keys_.size() + 1);
  match_keys(
      keys_, keys_, [](Key key) { return moved(key, 0, 1); },
      [&](Strip upper, Strip lower) {
        below_[upper] = lower;
        above_[lower] = upper;
      });
}

Strip StripGrid::find(Key key) const {
  const auto found = std::ranges::lower_bound(keys_, key);
  return found != keys_.end() && *found == key ? static_cast<Strip>(found - keys_.begin()) : 0;
}

std::optional<Cell> StripGrid::cell_at(Vec2 point) const {
  if (!(std::max(std::abs(point.x), std::abs(point.y)) < farthest_cell)) return {};
  const int column = static_cast<int>(std::floor(point.x));
  const Strip strip = find(key_at(column, static_cast<int>(std::floor(point.y))));
  const Cell cell = strip * width + static_cast<Cell>(column) % width;
  if (strip == 0 || !is_linked(cell, 0) || !is_linked(cell, 1) || !is_linked(below(cell), 0)) return {};
  return cell;
}

Field StripGrid::adopt(const StripGrid& other, const Field& field) const {
  Field here = this->field();
  match_keys(keys_, other.keys_, std::identity(), [&](Strip strip, Strip there) {
    std::copy_n(&field[std::size_t{there} * width], width, &here[std::size_t{strip} * width]);
  });
  return here;
}

StripGrid StripGrid::coarsened(std::vector<std::array<Strip, 4>>& children) const {
  const auto row_of = [](Key key) { return key >> column_bits; };
  const auto column_of = [](Key key) { return key % (1 << column_bits); };
  const auto parent_of = [&](Key key) { return (row_of(key) + 2) / 2 << column_bits | column_of(key) / 2; };
  // The parents of the even rows come in order, and so do those of the odd ones.
  std::array<std::vector<Key>, 2> parents{{{0}, {0}}};
  std::array<std::vector<Strip>, 2> strips{{{0}, {0}}};
  for (Strip strip = 1; strip < keys_.size(); ++strip) {
    parents[row_of(keys_[strip]) % 2].push_back(parent_of(keys_[strip]));
    strips[row_of(keys_[strip]) % 2].push_back(strip);
  }
  std::vector<Key> all;
  std::ranges::merge(parents[0], parents[1], std::back_inserter(all));
  StripGrid coarse(std::move(all));
  children.assign(coarse.keys_.size(), {});
  for (const std::size_t lower : {0, 1}) {
    match_keys(parents[lower], coarse.keys_, std::identity(), [&](Strip place, Strip parent) {
      const Strip child = strips[lower][place];
      children[parent][2 * lower + column_of(keys_[child]) % 2] = child;
    });
  }
  return coarse;
}

/// A stable counting sort. Each run of particles is counted and moved by itself, so threads share out all but the sums.
Binning Binning::of(std::vector<Particle>& particles, std::vector<Particle>& spare, Team& team) {
  constexpr std::size_t run = 4096;
  std::vector<Census> censuses((particles.size() + run - 1) / run);
  const auto for_each_census = [&](const auto& work) {
    team.for_each(censuses.size(), 1, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i)
        work(censuses[i], std::span(particles).subspan(i * run, std::min(run, particles.size() - i * run)));
    });
  };
  for_each_census([](Census& census, std::span<const Particle> some) { census.take(some); });

  std::vector<Key> touched;
  for (const Census& census : censuses) census.add_touched(touched);
  Binning bins{StripGrid(with_nearby_rows(std::move(touched)))};
  for_each_census([&](Census& census, std::span<const Particle> /*some*/) {
    for (Key& key : census.strips.keys) key = bins.grid.find(key);
  });

  bins.starts.resize(bins.grid.cells() + 1);
  for (Census& census : censuses) {
    for (std::size_t slot = 0; slot < census.counts.size(); ++slot) {
      std::uint32_t& sum = bins.starts[census.strips.keys[slot / strip_width] * strip_width + slot % strip_width];
      sum += std::exchange(census.counts[slot], sum);
    }
  }
  std::exclusive_scan(bins.starts.begin(), bins.starts.end(), bins.starts.begin(), 0U);

  spare.resize(particles.size());
  for_each_census([&](Census& census, std::span<const Particle> some) {
    for (std::size_t slot = 0; slot < census.counts.size(); ++slot)
      census.counts[slot] += bins.starts[census.strips.keys[slot / strip_width] * strip_width + slot % strip_width];
    for (std::size_t i = 0; i < some.size(); ++i) spare[census.counts[census.slots[i]]++] = some[i];
  });
  particles.swap(spare);
  return bins;
}

}  // namespace wobble::physics::liquid
