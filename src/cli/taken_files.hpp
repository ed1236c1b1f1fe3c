#pragma once

#include <map>
#include <span>
#include <string>

#include "encode/format.hpp"

namespace wobble {

/// Notices a file that is to be written twice, by whichever paths and links it is named.
class TakenFiles {
 public:
  /// Which -o of which scene, by their places on the command line, and for which row of --data.
  struct Writer {
    std::size_t scene = 0;
    std::size_t output = 0;
    std::size_t row = 0;

    friend bool operator==(const Writer&, const Writer&) = default;
  };

  /// Takes the destination's file, or those of a sequence's `frames`. Throws InputError if another writer has one.
  /// A negative frame stands for the sequence as a whole.
  void take(const Destination& destination, std::span<const int> frames, Writer writer);
  /// Before a scene is rendered again.
  void release(std::size_t scene);

 private:
  std::map<std::string, Writer> writers_;
};

}  // namespace wobble
