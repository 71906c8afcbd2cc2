// The programmable stages, as rows of a table.
#ifndef SP_SHADER_STAGES_H
#define SP_SHADER_STAGES_H

#include <southpaw/runtime/shader.h>

// A stage's row is the number of its bit in sp_stages.
enum {
    SP_VERTEX_STAGE,
    SP_PIXEL_STAGE,
    SP_GEOMETRY_STAGE,
    SP_HULL_STAGE,
    SP_DOMAIN_STAGE,
    SP_COMPUTE_STAGE,
    SP_STAGE_COUNT,
    SP_NO_STAGE = -1,
};

typedef struct sp_stage_info {
    const char *name;     // "vertex"
    const char *profile;  // "vs_5_0"
    const char *field;    // Of sp_pipeline_desc: "vertex_shader".
    size_t field_offset;  // Its offset there.
    int previous;         // The stage that feeds it, in a pipeline that has them all.
    sp_features features; // What a device needs to run it.
} sp_stage_info;

extern const sp_stage_info sp_stage_table[SP_STAGE_COUNT];

// The row of a single stage.
static inline int sp_stage_row(sp_stages stage)
{
    return __builtin_ctz((unsigned)stage);
}

static inline const char *sp_stage_name(sp_stages stage)
{
    return sp_stage_table[sp_stage_row(stage)].name;
}

// The row of the nearest stage before this one that has a shader, or SP_NO_STAGE.
int sp_stage_before(const sp_shader *const shaders[SP_STAGE_COUNT], int stage);

// Likewise, the nearest after it.
int sp_stage_after(const sp_shader *const shaders[SP_STAGE_COUNT], int stage);

#endif
