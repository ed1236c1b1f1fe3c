#include "base/archive.hpp"
#include "sim/soft/cutting/block.hpp"
#include "sim/soft/cutting/sheet.hpp"
#include "sim/world_parts.hpp"

namespace wobble {

void World::save(ArchiveWriter& archive) const { archive.write(*parts_); }

void World::load(ArchiveReader& archive) { archive.read(*parts_); }

}  // namespace wobble
