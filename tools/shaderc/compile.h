// Compiles one HLSL or SPIR-V file into C.
#ifndef SP_SHADERC_COMPILE_H
#define SP_SHADERC_COMPILE_H

#include <southpaw/base.h>

// The command line's options, as `southpaw-shaderc --help` describes them. Lists end with NULL.
typedef struct sp_compile_options {
    const char *output_folder;
    const char *prefix;
    const char **include_folders;
    const char **defines;
    const char **entry_points;
    bool keep;
    sp_logger logger; // Receives warnings.
} sp_compile_options;

// A failure leaves none of the file's C behind.
bool sp_compile_file(const char *path, const sp_compile_options *options);

#endif
