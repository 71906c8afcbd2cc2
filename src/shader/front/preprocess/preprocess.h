// The preprocessor.
#ifndef SP_SHADER_FRONT_PREPROCESS_PREPROCESS_H
#define SP_SHADER_FRONT_PREPROCESS_PREPROCESS_H

#include "shader/front/preprocess/files.h"
#include "shader/front/preprocess/macros.h"

enum {
    SP_MAX_INCLUDE_DEPTH = 64
};

// The tokens of a source and of what it includes, which end with SP_TOKEN_END. The macros of the
// unit's origin are defined first.
sp_tokens sp_preprocess(sp_source_files *files, sp_source_file *main_source, sp_names *names);

#endif
