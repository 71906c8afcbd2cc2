// A driver that starts may still be unable to compile shaders. The built-in ones belong to higher
// layers, and are slow to compile, so one that is like them stands for them all.
#include "gfx/backends.h"

#include "proof.hlsl.h"

#include <stdlib.h>

typedef struct proof {
    sp_texture target;
    sp_texture shadows;
    sp_buffer constants;
    sp_sampler nearer;
    sp_pipeline pipeline;
} proof;

// The first two steps are added, and the third ends the loop.
static const sp_proof_Steps steps = {{{0.25f, 0.02f, 1, 9}, {0.25f, 0.02f, 2.5f, 7}, {9, 9, 9, -1}},
                                     .count = 4};
// 0.5 squared, the root of 0.04, and 3 over the root of 16.
static const uint8_t expected[] = {64, 51, 191, 255};

static void ignore(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static bool create(sp_device *device, proof *made)
{
    const char *name = "Southpaw's proof";
    *made = (proof){
        sp_texture_create(
            device,
            &(sp_texture_desc){.width = 1, .height = 1, .render_target = true, .name = name}),
        sp_texture_create(device, &(sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                     .format = SP_FORMAT_D16,
                                                     .width = 1,
                                                     .height = 1,
                                                     .name = name}),
        sp_buffer_create(device,
                         &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof steps, &steps, .name = name}),
        sp_sampler_create(device, &(sp_sampler_desc){.compare = SP_COMPARE_LESS, .name = name}),
        sp_pipeline_create(device, &(sp_pipeline_desc){&sp_proof_VS, &sp_proof_PS, .name = name}),
    };
    return made->target.id && made->shadows.id && made->constants.id && made->nearer.id &&
           made->pipeline.id;
}

static bool draw(sp_device *device, const proof *made)
{
    return sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = made->target}) &&
           sp_set_pipeline(device, made->pipeline) &&
           sp_set_constants(device, SP_STAGE_PIXEL, 0, made->constants) &&
           sp_set_texture(device, SP_STAGE_PIXEL, 2, made->shadows) &&
           sp_set_sampler(device, SP_STAGE_PIXEL, 1, made->nearer) &&
           sp_draw(device, &(sp_draw_desc){.count = 3}) && sp_pass_end(device);
}

static bool check_pixel(sp_device *device, sp_texture target)
{
    sp_image *image = sp_texture_read(device, target, 0, 0);
    bool right = image != NULL;
    for (size_t i = 0; right && i < sizeof expected; i++) {
        int drawn = ((const uint8_t *)image->data)[i];
        right = abs(drawn - expected[i]) <= 2 ||
                sp_fail("a test shader gave %d in place of %d", drawn, expected[i]);
    }
    sp_image_destroy(image);
    return right;
}

bool sp_device_prove(sp_device *device)
{
    // A refusal here is no error of the program's.
    sp_logger logger = device->logger;
    device->logger = (sp_logger){ignore};
    proof made;
    if (!create(device, &made) || !draw(device, &made) || !check_pixel(device, made.target)) {
        return false;
    }
    sp_pipeline_destroy(device, made.pipeline);
    sp_sampler_destroy(device, made.nearer);
    sp_buffer_destroy(device, made.constants);
    sp_texture_destroy(device, made.shadows);
    sp_texture_destroy(device, made.target);
    device->logger = logger;
    device->stats = (sp_frame_stats){0};
    return true;
}
