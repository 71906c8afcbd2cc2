// libFuzzer's way in.
#include "fuzz/fuzz.h"

#include "base/error.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sp_fail("%s", "");
    FUZZ_REQUIRE(fuzz_accepts(data, size) || *sp_error());
    return 0;
}
