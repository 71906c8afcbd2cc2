// The sky, or the background of a viewport that the pass cannot clear.
#include "scene/renderer.h"

#include "backdrop.hlsl.h"

static bool create_parts(sp_renderer *renderer)
{
    sp_device *device = renderer->device;
    if (!renderer->backdrop_pipeline.id) {
        sp_pipeline_desc desc = {
            .vertex_shader = &sp_backdrop_VS,
            .pixel_shader = &sp_backdrop_PS,
            .depth = {.compare = SP_COMPARE_LESS_EQUAL, .read_only = true},
            .name = "backdrop",
        };
        renderer->backdrop_pipeline = sp_pipeline_create(device, &desc);
    }
    if (!renderer->sky_sampler.id) {
        sp_sampler_desc desc = {
            .address_u = SP_ADDRESS_CLAMP, .address_v = SP_ADDRESS_CLAMP, .name = "sky"};
        renderer->sky_sampler = sp_sampler_create(device, &desc);
    }
    return renderer->backdrop_pipeline.id && renderer->sky_sampler.id &&
           (renderer->backdrop_constants.id ||
            sp_create_constants(device, &renderer->backdrop_constants,
                                sizeof(sp_backdrop_Constants), "backdrop"));
}

// It is premultiplied, as everything in a target is.
sp_color sp_clear_color(const sp_view_desc *view)
{
    sp_color color = view->background;
    if (!view->hdr) {
        return color;
    }
    float cover = color.a > 0 && color.a < 1 ? color.a : 1;
    sp_color light =
        sp_color_to_linear((sp_color){color.r / cover, color.g / cover, color.b / cover, 1});
    return (sp_color){light.r * cover, light.g * cover, light.b * cover, color.a};
}

static sp_backdrop_Constants constants_of(const sp_device *device, sp_camera camera,
                                          const sp_view_desc *view)
{
    // Parallel rays would all see one texel, so an orthographic camera sees the sky by its `fov`.
    if (camera.projection == SP_PROJECTION_ORTHOGRAPHIC) {
        camera.projection = SP_PROJECTION_PERSPECTIVE;
    }
    sp_pass_info pass = sp_pass_describe(device);
    sp_vec2 extent = sp_camera_extent(&camera, (sp_vec2){(float)pass.width, (float)pass.height}, 1);
    sp_axes axes = sp_camera_axes(&camera);
    sp_color color = sp_clear_color(view);
    bool linear_sky = sp_format_is_linear(sp_texture_describe(device, view->sky).format);
    return (sp_backdrop_Constants){
        .Look = axes.look,
        .Right = sp_vec3_scale(axes.right, extent.x / 2),
        .Up = sp_vec3_scale(axes.up, extent.y / 2),
        .HasSky = view->sky.id != 0,
        .Encode = linear_sky && !sp_format_is_linear(pass.color_formats[0]),
        .Decode = !linear_sky && view->hdr,
        .Background = {color.r, color.g, color.b, color.a},
    };
}

bool sp_draw_backdrop(sp_renderer *renderer, const sp_camera *camera, const sp_view_desc *view)
{
    sp_device *device = renderer->device;
    sp_backdrop_Constants constants = constants_of(device, *camera, view);
    return create_parts(renderer) &&
           sp_buffer_update(device, renderer->backdrop_constants, &constants, sizeof constants) &&
           sp_set_pipeline(device, renderer->backdrop_pipeline) &&
           sp_set_constants(device, SP_STAGE_BOTH, sp_backdrop_Constants_slot,
                            renderer->backdrop_constants) &&
           sp_set_texture(device, SP_STAGE_PIXEL, sp_backdrop_Sky_slot, view->sky) &&
           sp_set_sampler(device, SP_STAGE_PIXEL, sp_backdrop_SkySampler_slot,
                          renderer->sky_sampler) &&
           sp_draw(device, &(sp_draw_desc){.count = 3});
}
