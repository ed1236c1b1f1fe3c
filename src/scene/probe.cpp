#include "scene/probe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

using Words = std::vector<std::string_view>;

ObjectId object_called(std::string_view name, const Scene& scene) {
  const auto found = scene.ids_by_name.find(std::string(name));
  if (found != scene.ids_by_name.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) names.push_back(object.spec->name);
  throw InputError(no_such_object(name, names));
}

std::optional<std::size_t> counter_called(std::string_view path, const Scene& scene) {
  constexpr std::string_view prefix = "counters.";
  const bool has_prefix = path.starts_with(prefix) && !scene.ids_by_name.contains("counters");
  const std::string_view name = has_prefix ? path.substr(prefix.size()) : path;
  Words names;
  for (const Counter& counter : scene.counters) {
    if (equal_ignoring_case(counter.name, name)) return names.size();
    names.emplace_back(counter.name);
  }
  const bool is_meant =
      has_prefix || (!names.empty() && name.find('.') == name.npos && !scene.ids_by_name.contains(std::string(name)));
  if (is_meant) throw InputError(fmt::format("there is no counter {}; {}", quote(name), suggestion(name, names)));
  return std::nullopt;
}

/// Walks along what follows the object's name. `points[3]` is the same as `points.3`.
class ProbeWalk {
 public:
  ProbeWalk(std::string_view object, std::string_view rest) : walked_(object), words_(split(rest, ".[]")) {
    std::erase(words_, "");
  }

  /// The position of the next word among `choices`, which are the `what`s of the path so far.
  int choose(std::string_view what, const Words& choices) {
    if (choices.empty()) throw InputError(fmt::format("{} has nothing in the trace", quote(walked_)));
    if (done()) {
      throw InputError(fmt::format("{} is not one number; add {}, as in {}", quote(walked_), one_of(choices),
                                   quote(fmt::format("{}.{}", walked_, choices.front()))));
    }
    const auto found = std::ranges::find_if(choices, [&](auto word) { return equal_ignoring_case(word, next()); });
    if (found == choices.end()) {
      throw InputError(fmt::format("{} has no {} {}; {}", quote(walked_), what, quote(next()),
                                   next().size() > 1 ? suggestion(next(), choices) : "choose from " + one_of(choices)));
    }
    advance();
    return static_cast<int>(found - choices.begin());
  }

  /// The next word, if it is an index up to `most` or `last`.
  std::optional<std::int64_t> index(std::int64_t most) {
    if (done()) return std::nullopt;
    const bool last = equal_ignoring_case(next(), "last");
    const std::int64_t number = parse_integer(next()).value_or(-1);
    if (!last && (number < 0 || number > most)) return std::nullopt;
    advance();
    return number;
  }

  void finish() const {
    if (!done())
      throw InputError(fmt::format("{} is a number, and has no {}; end there", quote(walked_), quote(next())));
  }

 private:
  bool done() const { return next_ == words_.size(); }
  std::string_view next() const { return words_[next_]; }
  void advance() { walked_.append(".").append(words_[next_++]); }

  std::string walked_;
  Words words_;
  std::size_t next_ = 0;
};

/// Every kind of reading as a list of numbers.
std::vector<double> numbers_of(const Reading::Value& value, int axis) {
  using Numbers = std::vector<double>;
  return std::visit(Overloaded{[&](const Vec3& vector) { return Numbers{vector[axis]}; },
                               [&](const Rotation& q) { return Numbers{axis == 0 ? q.w : q.v[axis - 1]}; },
                               [&](const Aabb& area) { return Numbers{area.min[axis], area.max[axis]}; },
                               [](const Numbers& list) { return list; },
                               [&](const std::vector<Vec3>& list) {
                                 Numbers numbers(list.size());
                                 std::ranges::transform(list, numbers.begin(), [&](Vec3 v) { return v[axis]; });
                                 return numbers;
                               },
                               [](auto number) { return Numbers{static_cast<double>(number)}; }},
                    value);
}

}  // namespace

Probe::Probe(std::string_view path, const Snapshot& sample) : counter_(counter_called(path, *sample.scene)) {
  if (counter_) return;
  const std::string_view name = split(path, ".").front();
  object_ = object_called(name, *sample.scene);
  ProbeWalk steps(name, path.substr(name.size()));

  const Readings readings = sample.read(object_);
  Words keys;
  for (const Reading& reading : readings) keys.push_back(reading.key);
  const Reading& reading = readings[steps.choose("field", keys)];
  key_ = reading.key;

  const bool is_area = std::holds_alternative<Aabb>(reading.value);
  if (is_area || reading.is_list()) item_ = steps.index(is_area ? 1 : INT64_MAX);
  if (is_area && !item_) item_ = steps.choose("corner", {"min", "max"});
  if (is_area || std::holds_alternative<Vec3>(reading.value) ||
      std::holds_alternative<std::vector<Vec3>>(reading.value)) {
    axis_ = steps.choose("component", sample.scene->context.flat() ? Words{"x", "y"} : Words{"x", "y", "z"});
  }
  if (std::holds_alternative<Rotation>(reading.value)) axis_ = steps.choose("component", {"w", "x", "y", "z"});
  steps.finish();
}

std::vector<double> Probe::read(const Snapshot& snapshot) const {
  if (counter_) return {snapshot.counter(*counter_)};
  if (!snapshot.exists(object_)) return {};
  const Readings readings = snapshot.read(object_);
  const auto reading = std::ranges::find(readings, key_, &Reading::key);
  if (reading == readings.end()) return {};
  std::vector<double> numbers = numbers_of(reading->value, axis_);
  if (!item_ || numbers.empty()) return numbers;
  if (*item_ >= std::ssize(numbers)) return {};
  return {*item_ < 0 ? numbers.back() : numbers[*item_]};
}

}  // namespace wobble
