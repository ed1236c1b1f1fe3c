#pragma once

#include <mutex>
#include <optional>
#include <tuple>

namespace wobble {

/// A value that is worked out when it is first asked for, on any thread. It is no part of its owner's state, so a copy
/// starts without it and it is not saved.
template <class T>
class Memo {
 public:
  Memo() = default;
  Memo(const Memo& /*other*/) noexcept {}
  Memo& operator=(const Memo&) = delete;
  ~Memo() = default;

  template <class Make>
  const T& get(const Make& make) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_ = make();
    return *value_;
  }

  static auto members(auto& /*self*/) { return std::tie(); }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace wobble
