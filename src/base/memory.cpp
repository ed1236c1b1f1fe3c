#include "base/memory.hpp"

#include <malloc.h>

namespace wobble {

void keep_freed_memory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 9 << 20);  // the largest shadow map just fits
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

}  // namespace wobble
