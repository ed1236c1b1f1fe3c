// Where in the user's text something stands, and what is wrong there.
#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace wobble {

/// A scene's text, or one value from the command line.
struct Source {
  /// As messages call it.
  std::string name;
  std::string text;
  /// What the files that it names are relative to.
  std::filesystem::path folder;
  /// A flag, like a table's cell, has no lines to point at.
  bool is_flag = false;
};

struct Place {
  const Source* source = nullptr;
  std::size_t offset = 0;

  /// From 1.
  std::size_t line() const;
  std::string_view line_text() const;
  /// "file:line:column", with the column in letters, or a flag as it was typed.
  std::string to_string() const;
};

/// One fault at one place. Readers throw it, and Diagnostics::attempt gathers it so that reading can go on.
class Diagnostic : public InputError {
 public:
  Diagnostic(Place place, const std::string& message) : InputError(message), place_(place) {}

  Place place() const { return place_; }

 private:
  Place place_;
};

/// All the mistakes of a scene, a line for each.
class SceneError : public InputError {
 public:
  using InputError::InputError;
  std::string report() const override { return what(); }
};

/// For a mistake that shows only at this time of the simulation.
[[noreturn]] void throw_at_time(Place place, double seconds, std::string_view message);

/// What ends a command that has shown this many warnings under `--strict`.
InputError strict_failure(std::size_t warnings);

class Diagnostics {
 public:
  void add(Place place, std::string message);
  /// Adds a mistake after which no other at its place is worth telling: each copy of an object would have one.
  void add_once(Place place, std::string message);
  /// Later mistakes at this place only follow from another. They count, and are not listed.
  void mute(Place place) { muted_.emplace(place.source, place.offset); }
  bool is_muted(Place place) const { return muted_.contains({place.source, place.offset}); }
  /// Adds a mistake after which nothing more can be read, and throws the SceneError.
  [[noreturn]] void stop(Place place, std::string message);
  /// For what is accepted, but is unlikely to be meant. The message says what, and how to mend it.
  void warn(Place place, std::string message);

  /// Adds the mistakes and warnings that `other` has at this place.
  void take_from(const Diagnostics& other, Place place);

  /// Runs `action`, and records a Diagnostic from it, or another InputError as one at `place`.
  /// Returns whether the action was free of mistakes.
  template <class Action>
  bool attempt(Place place, const Action& action) {
    const std::size_t before = count_;
    try {
      action();
    } catch (const Diagnostic& diagnostic) {
      add(diagnostic.place(), diagnostic.what());
    } catch (const SceneError&) {
      throw;
    } catch (const InputError& error) {
      add(place, error.what());
    }
    return count_ == before;
  }

  /// Of mistakes. Counts repeats too, such as a faulty anchor's at each alias.
  std::size_t count() const { return count_; }

  /// If there is a mistake, throws a SceneError that lists them in the order of the text, and then the warnings.
  void throw_if_any() const;

  /// A "file:line:column: warning: ..." for each, in the order of the text.
  std::vector<std::string> warnings() const;

 private:
  struct Entry {
    Place place;
    std::string message;
  };

  static std::vector<Entry> sorted(std::vector<Entry> entries);
  SceneError report() const;

  std::vector<Entry> entries_;
  std::vector<Entry> warnings_;
  std::set<std::pair<const Source*, std::size_t>> muted_;
  std::size_t count_ = 0;
};

}  // namespace wobble
