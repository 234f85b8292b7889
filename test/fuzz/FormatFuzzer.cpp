#include "test/unit/FormatInvariant.h"

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  if (!cudatidy::conversionsTile({Data, Size}))
    __builtin_trap();
  return 0;
}
