#pragma once

namespace wobble {

/// Has malloc keep what one frame frees for the next. It would otherwise hand megabytes back to the system after every
/// frame of meshes, and take a page fault for each 4 kB of them again.
void keep_freed_memory();

}  // namespace wobble
