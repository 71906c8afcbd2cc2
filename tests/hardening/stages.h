// The shaders of stages.hlsl, and resources that fit its registers.
#ifndef SP_TESTS_HARDENING_STAGES_H
#define SP_TESTS_HARDENING_STAGES_H

#include "gfx/quad.h"
#include "stages.hlsl.h"

#include <southpaw/compute.h>
#include <southpaw/transfer.h>

enum {
    FITTING_POINTS,
    FITTING_WORDS,
    FITTING_TEXELS,
    FITTING_LIST,
    FITTING_TOTALS,
    FITTING_RESULTS,
    FITTING_VOLUME, // This and the rest are textures.
    FITTING_SAMPLES,
    FITTING_ROWS,
    FITTING_CANVAS,
    FITTING_CLOUD,
    FITTING_COUNT
};

// Makes a buffer of `size` elements of 16 bytes from `data`, which may be NULL, or a texture of
// zeros with `size` texels along each side. Returns the handle's id.
uint64_t fitting_create(sp_device *device, int fitting, int size, const void *data);
void fitting_destroy(sp_device *device, int fitting, uint64_t id);

// Binds it for every stage.
bool fitting_bind(sp_device *device, int fitting, uint64_t id);

// A quad and all the fittings, with pipelines that put every stage to work on them.
typedef struct stage_kit {
    test_quad quad;
    uint64_t fittings[FITTING_COUNT];
    sp_pipeline count;
    sp_pipeline paint;
    sp_pipeline amplify; // It tessellates, repeats and streams the quad.
    sp_pipeline scatter; // It draws what was streamed.
    sp_buffer streamed;
    sp_buffer arguments;
} stage_kit;

// On failure, what was made stays with the device.
bool stage_kit_create(sp_device *device, stage_kit *kit);

// Makes every call of compute.h and transfer.h, and leaves a picture on the screen that depends on
// their results. It stops at its first failure.
bool stage_kit_run(sp_device *device, const stage_kit *kit);

#endif
