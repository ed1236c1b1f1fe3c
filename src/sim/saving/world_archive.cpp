#include "base/archive.hpp"
#include "sim/soft/cutting/block.hpp"
#include "sim/soft/cutting/sheet.hpp"
#include "sim/world_parts.hpp"

namespace wobble {

std::string World::save() const {
  ArchiveWriter writer;
  writer.write(*parts_);
  return std::move(writer.bytes);
}

void World::load(std::string_view bytes) {
  ArchiveReader reader(bytes);
  reader.read(*parts_);
  reader.expect_end();
}

}  // namespace wobble
