#include "gfx/quad.h"

#include "quad.hlsl.h"

const sp_shader *const quad_shadow_shader = &quad_ShadowPS;
const sp_shader *const quad_unlinkable_shader = &quad_NormalPS;

sp_pipeline_desc quad_pipeline_desc(void)
{
    return (sp_pipeline_desc){
        .vertex_shader = &quad_VS,
        .pixel_shader = &quad_PS,
        .layout.elements = {{"POSITION", SP_VERTEX_FLOAT2}, {"TEXCOORD", SP_VERTEX_FLOAT2}},
        .depth.compare = SP_COMPARE_LESS_EQUAL,
        .name = "quad",
    };
}

static bool create_buffer(sp_device *device, sp_buffer_desc desc, sp_buffer *buffer)
{
    *buffer = sp_buffer_create(device, &desc);
    return buffer->id != 0;
}

static bool create_buffers(sp_device *device, test_quad *quad)
{
    static const float vertices[] = {-1, 1, 0, 0, 1, 1, 1, 0, -1, -1, 0, 1, 1, -1, 1, 1};
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    static const quad_constants constants = {.tint = {1, 1, 1, 1}};
    return create_buffer(
               device,
               (sp_buffer_desc){SP_BUFFER_VERTEX, sizeof vertices, vertices, .name = "corners"},
               &quad->vertices) &&
           create_buffer(
               device,
               (sp_buffer_desc){SP_BUFFER_INDEX16, sizeof indices, indices, .name = "order"},
               &quad->indices) &&
           create_buffer(device,
                         (sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof constants, &constants,
                                          .dynamic = true, .name = "tint"},
                         &quad->constants);
}

bool quad_create(sp_device *device, test_quad *quad)
{
    uint32_t texels[4] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    sp_image white = {.width = 2, .height = 2, .data = texels};
    sp_pipeline_desc pipeline = quad_pipeline_desc();
    *quad = (test_quad){.pipeline = sp_pipeline_create(device, &pipeline)};
    if (!quad->pipeline.id || !create_buffers(device, quad)) {
        return false;
    }
    quad->texture = sp_texture_create(device, &(sp_texture_desc){.image = &white, .name = "white"});
    return quad->texture.id != 0;
}

void quad_destroy(sp_device *device, const test_quad *quad)
{
    sp_pipeline_destroy(device, quad->pipeline);
    sp_buffer_destroy(device, quad->vertices);
    sp_buffer_destroy(device, quad->indices);
    sp_buffer_destroy(device, quad->constants);
    sp_texture_destroy(device, quad->texture);
}

bool quad_bind(sp_device *device, const test_quad *quad)
{
    return sp_set_pipeline(device, quad->pipeline) &&
           sp_set_vertices(device, 0, quad->vertices, 0) &&
           sp_set_constants(device, SP_STAGE_PIXEL, QUAD_CONSTANT_SLOT, quad->constants) &&
           sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, quad->texture);
}

bool quad_draw(sp_device *device, const test_quad *quad)
{
    return sp_draw(device, &(sp_draw_desc){.count = 6, .indices = quad->indices});
}
