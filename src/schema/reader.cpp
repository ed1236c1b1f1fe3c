#include "schema/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/inputs.hpp"
#include "base/text.hpp"
#include "schema/syntax_help.hpp"

namespace wobble {
namespace {

std::string what_was_written(const Node& node) {
  switch (node.kind) {
    case Node::Kind::scalar:
      return quote(node.text) + (node.style == Node::Style::live ? ", which would change while the scene runs" : "");
    case Node::Kind::list:
      return "a list of " + counted(std::ssize(node.children), "item");
    case Node::Kind::map:
      return node.entry_count() == 0 ? "an empty map" : "a map with the key " + quote(node.key(0).text);
    case Node::Kind::nothing:
      break;
  }
  // Its place is its own or its key's.
  const std::string_view from_place = std::string_view(node.place.source->text).substr(node.place.offset, 40);
  const bool spells_null =
      lower_case(from_place.substr(0, from_place.find_first_of(",\n"))).find("null") != std::string::npos;
  return spells_null ? "empty (YAML takes null for nothing; put it in quotes)" : "empty";
}

/// Our words, each with what other tools call the same thing.
constexpr std::array<std::pair<std::string_view, std::string_view>, 26> other_words{{
    {"objects", "children members"},
    {"repeat", "copies"},
    {"fill", "color colour"},
    {"stroke", "outline border"},
    {"opacity", "alpha"},
    {"position", "x y z pos location center centre"},
    {"angle", "rotation rotate"},
    {"velocity", "speed vel"},
    {"bounce", "restitution elasticity bounciness"},
    {"size", "width height resolution"},
    {"radius", "r size diameter"},
    {"font_size", "size text_size height"},
    {"line_spacing", "line_height leading"},
    {"image", "sprite texture"},
    {"fps", "framerate frame_rate"},
    {"duration", "length frames"},
    {"audio", "sound music"},
    {"hit", "collide collision bounce touch"},
    {"keys", "keyframes"},
    {"time", "t at frame"},
    {"ease", "easing"},
    {"in_out", "ease ease-in-out ease_in_out easeinout"},
    {"mirror", "pingpong ping_pong alternate yoyo"},
    {"ball", "circle disc sphere"},
    {"box", "rect rectangle square cube"},
    {"rod", "line capsule segment"},
}};

std::optional<std::string_view> word_meant(std::string_view typed, const std::vector<std::string_view>& known) {
  const std::string word = lower_case(typed);
  for (const auto& [ours, others] : other_words) {
    if (std::ranges::count(known, ours) > 0 && std::ranges::count(split(others, " "), word) > 0) return ours;
  }
  return nearest_word(typed, known);
}

/// Whether a value of this form, or of one of its alternatives, may be a map with this key.
bool takes_key(const Form& form, std::string_view key) {
  if (form.kind == Form::Kind::any_of) {
    return std::ranges::any_of(form.parts, [&](const FormPtr& part) { return takes_key(*part, key); });
  }
  return std::ranges::any_of(form.fields,
                             [&](const Form::Field& field) { return equal_ignoring_case(field.key, key); });
}

/// The field of `record` that has a key of this name one level down, or null.
const Form::Field* home_of(std::string_view key, const Form& record) {
  const auto home =
      std::ranges::find_if(record.fields, [&](const Form::Field& field) { return takes_key(*field.form, key); });
  return home != record.fields.end() ? &*home : nullptr;
}

std::string unknown_key(const Node& key, const Form& record) {
  const std::string problem =
      fmt::format("unknown key {}{}", quote(key.text), record.name.empty() ? "" : " in " + record.name);
  if (key.text.starts_with("//") || key.text.starts_with("/*")) return problem + "; a comment starts with #";
  if (key.text.find_first_of(":=") != std::string::npos)
    return problem + "; write key: value, with a space after the colon";
  if (parse_number(key.text)) return problem + "; a comma ends a value here, so write decimals with a point";
  if (key.text.starts_with('-')) return problem + "; put a space after the dash";
  std::vector<std::string_view> known;
  known.reserve(record.fields.size());
  for (const Form::Field& field : record.fields) known.emplace_back(field.key);
  if (const Form::Field* home = home_of(key.text, record); home != nullptr && !word_meant(key.text, known)) {
    return fmt::format("{}; did you mean it under {}? Write {}: {{{}: ...}}", problem, quote(home->key), home->key,
                       lower_case(key.text));
  }
  return problem + "; " + suggestion(key.text, known);
}

}  // namespace

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known) {
  if (const auto near = word_meant(typed, known)) return fmt::format("did you mean {}?", quote(*near));
  // Room for the keys of any table. Only a scene's own names can be more.
  constexpr std::size_t most_listed = 100;
  if (known.empty()) return "there are none";
  if (known.size() <= most_listed) return "choose from " + one_of(known);
  const std::string rest = fmt::format("{} more", known.size() - most_listed);
  std::vector<std::string_view> listed(known.begin(), known.begin() + most_listed);
  listed.emplace_back(rest);
  return "choose from " + one_of(listed);
}

std::string Reader::subject() const { return key_.empty() ? "the scene" : quote(key_); }

void Reader::refuse(const Node& node, std::string_view expected) const {
  if (node.kind == Node::Kind::nothing && !node.text.empty()) throw Diagnostic(node.place, quote_the_colour(node.text));
  throw Diagnostic(node.place, fmt::format("{} must be {}, not {}", subject(), expected, what_was_written(node)));
}

bool Reader::read_fields(const Node& node, const Form& record, FunctionRef<void(std::size_t, const Node&)> read_field) {
  const auto& fields = record.fields;
  // A key with nothing under it is a map whose entries have all been commented out.
  if (!node.is_map() && (node.kind != Node::Kind::nothing || !node.text.empty())) {
    const std::string expected = fmt::format("a map of keys such as '{}'", fields.front().key);
    if (!node.is_list() || record.name.empty()) refuse(node, expected);
    throw Diagnostic(node.place,
                     fmt::format("this {} must be {}, not {}", record.name, expected, what_was_written(node)));
  }

  const std::size_t diagnostics_before = diagnostics.count();
  const std::string_view outer_key = key_;
  const bool was_cosmetic = is_cosmetic_;
  bool misspelt = false;
  for (std::size_t entry = 0; entry < node.entry_count(); ++entry) {
    const Node& key = node.key(entry);
    const auto field =
        std::ranges::find_if(fields, [&](const auto& f) { return equal_ignoring_case(f.key, key.text); });
    if (field == fields.end()) {
      diagnostics.add(key.place, unknown_key(key, record));
      misspelt = true;
      continue;
    }
    key_ = field->key;
    is_cosmetic_ = was_cosmetic || field->is_cosmetic;
    if (outer_key.empty()) section_ = key_;
    keys_read_.push_back(&key);
    diagnostics.attempt(node.value(entry).place, [&] { read_field(field - fields.begin(), node.value(entry)); });
  }
  key_ = outer_key;
  is_cosmetic_ = was_cosmetic;

  for (const Form::Field& field : fields) {
    if (!field.required || misspelt || node.find(field.key) != nullptr) continue;
    diagnostics.add(node.place, fmt::format("{} needs the key '{}'",
                                            record.name.empty() ? subject() : "this " + record.name, field.key));
  }
  return diagnostics.count() == diagnostics_before;
}

void Reader::note_file(const std::filesystem::path& path, Place place) {
  if (!is_cosmetic_) simulated_files.insert(path.lexically_normal());
  if (first_mentions_.contains(path.lexically_normal())) return;
  remember_input(path);
  Assets::require_file(path);
  files.push_back(path);
  first_mentions_.emplace(path.lexically_normal(), place);
}

void Reader::note_onset(Place place, double time, std::string_view what) {
  if (time > 0) onsets.push_back({place, time, what, section_});
}

void Reader::note_no_effect(const Node& key, std::string message) {
  ineffective_keys_.emplace_back(&key, std::move(message));
}

void Reader::note_effects_in(const Reader& other) {
  for (const Node* key : other.keys_read_) {
    const auto is_key = [&](const auto& entry) { return entry.first == key; };
    if (std::ranges::none_of(other.ineffective_keys_, is_key)) keys_read_.push_back(key);
  }
}

void Reader::finish() {
  for (const auto& [path, place] : first_mentions_) {
    for (const std::string& warning : assets.warnings_about(path)) diagnostics.warn(place, warning);
  }

  std::map<const Node*, int> effective_readings;
  for (const auto& [key, message] : ineffective_keys_) --effective_readings[key];
  for (const Node* key : keys_read_) {
    if (const auto found = effective_readings.find(key); found != effective_readings.end()) ++found->second;
  }
  for (auto& [key, message] : ineffective_keys_) {
    // One warning is enough, also where its readings have different reasons.
    if (std::exchange(effective_readings[key], 1) <= 0) diagnostics.warn(key->place, std::move(message));
  }
}

void Reader::claim_parts(double count, Place place) {
  if (parts_ + count > max_parts) {
    throw Diagnostic(place,
                     fmt::format("this makes {:.0f} balls, joints, tiles and gel points in the scene, and the limit "
                                 "is {}; use fewer",
                                 parts_ + count, max_parts));
  }
  parts_ += count;
}

}  // namespace wobble
