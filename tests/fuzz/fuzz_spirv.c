// SPIR-V, through the reader, the rewriting for each GPU and the translation to C.
#include "fuzz/fuzz.h"

#include "base/file.h"
#include "shaderc/output.h"
#include "shaderc/spirv/read.h"

#include <glob.h>

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    return sp_check_spirv(data, size);
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    glob_t found;
    FUZZ_REQUIRE(glob(COMPILED_SEEDS "/*.spv", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        void *module = sp_file_read(found.gl_pathv[i], SP_SPIRV_MAX_BYTES, &size);
        FUZZ_REQUIRE(module);
        add(module, size);
        free(module);
    }
    globfree(&found);
}
