#include "base/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <bit>

namespace wobble {

static_assert(std::endian::native == std::endian::little, "hashes of numbers would differ on this CPU");

Hash& Hash::add_bytes(const void* data, std::size_t size) {
  value_ = XXH3_64bits_withSeed(data, size, value_);
  return *this;
}

std::string Hash::to_string() const { return fmt::format("{:016x}", value_); }

}  // namespace wobble
