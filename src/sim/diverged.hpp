#pragma once

#include "base/error.hpp"
#include "sim/body.hpp"

namespace wobble {

/// The simulation cannot go on. The message says why and what to change; the catcher adds who and when.
class Diverged : public Error {
 public:
  Diverged(ObjectId object, const std::string& message) : Error(ExitCode::diverged, message), object_(object) {}

  static Diverged too_fast(ObjectId object) {
    return {object, "its speed has grown past all bounds; lower the forces on it, or raise its mass or the drag"};
  }

  ObjectId object() const { return object_; }

 private:
  ObjectId object_;
};

}  // namespace wobble
