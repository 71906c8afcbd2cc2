#include "gfx/d3d11/linkage.h"

#include "base/text.h"
#include "shader/writers/hlsl_outputs.h"

#include <string.h>

char *sp_d3d11_linked_source(const sp_linked_pipeline *linked, int stage)
{
    const sp_shader *pixel = linked->shaders[SP_PIXEL_STAGE];
    sp_text text = {0};
    if (stage == SP_VERTEX_STAGE && pixel) {
        sp_hlsl_macros macros = sp_hlsl_link_outputs(
            pixel->inputs, linked->varying_sources[SP_PIXEL_STAGE], pixel->input_count);
        sp_text_append(&text, macros.text, strlen(macros.text));
    }
    for (const char *const *line = linked->shaders[stage]->hlsl; *line; line++) {
        sp_text_append(&text, *line, strcspn(*line, "\n"));
        sp_text_append(&text, "\n", 1);
    }
    if (text.failed) {
        sp_text_free(&text);
    }
    return text.bytes;
}
