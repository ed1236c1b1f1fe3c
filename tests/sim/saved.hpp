#pragma once

#include "base/archive.hpp"
#include "sim/world.hpp"

namespace wobble::testing {

inline std::string saved(const World& world) {
  ArchiveWriter archive;
  world.save(archive);
  return archive.bytes;
}

void load(auto&& world, std::string_view bytes) {
  ArchiveReader archive(bytes);
  world.load(archive);
  archive.expect_end();
}

}  // namespace wobble::testing
