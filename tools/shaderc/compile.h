// Compiles one HLSL or SPIR-V file into C.
#ifndef SP_SHADERC_COMPILE_H
#define SP_SHADERC_COMPILE_H

#include "shaderc/includes.h"

// The command line's options, as `southpaw-shaderc --help` describes them.
typedef struct sp_compile_options {
    const char *output_folder;
    const char *prefix;
    const char *glslc;
    const char *spirv_opt;
    sp_text_list include_folders;
    sp_text_list defines;
    sp_text_list entry_points;
    bool keep;
} sp_compile_options;

// A failure leaves none of the file's outputs behind. Warnings are appended as lines.
bool sp_compile_file(const char *path, const sp_compile_options *options, sp_text *warnings);

#endif
