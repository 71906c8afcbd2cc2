#include "jobs/jobs.h"

#include "screens.hlsl.h"

#include <southpaw/random.h>

sp_pipeline bench_make_pipeline(sp_device *device, const sp_pipeline_desc *desc)
{
    sp_pipeline pipeline = sp_pipeline_create(device, desc);
    bench_check(pipeline.id);
    return pipeline;
}

sp_texture bench_create_texture(sp_device *device, const sp_texture_desc *desc)
{
    sp_texture texture = sp_texture_create(device, desc);
    bench_check(texture.id);
    return texture;
}

sp_sampler bench_make_sampler(sp_device *device, const sp_sampler_desc *desc)
{
    sp_sampler sampler = sp_sampler_create(device, desc);
    bench_check(sampler.id);
    return sampler;
}

sp_buffer bench_make_constants(sp_device *device, size_t size)
{
    sp_buffer buffer =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, size, .dynamic = true});
    bench_check(buffer.id);
    return buffer;
}

sp_image *bench_make_pattern(int size, sp_format format, uint32_t seed)
{
    sp_image *floats = sp_image_create(&(sp_image){SP_FORMAT_RGBA32F, size, size});
    bench_check(floats);
    sp_color *texel = floats->data;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            sp_vec2 at = {((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size};
            float grain = 0.15f * sp_noise((sp_vec3){24 * at.x, 24 * at.y, 0}, 1, seed);
            float checker = (8 * x / size + 8 * y / size) % 2 ? 0.7f : 0.4f;
            float radius = sp_vec2_length((sp_vec2){at.x - 0.5f, at.y - 0.5f});
            *texel++ = (sp_color){checker + grain, 0.2f + 0.6f * at.x + grain, 0.8f - 0.6f * at.y,
                                  sp_clamp(5 * (0.55f - radius), 0, 1)};
        }
    }
    sp_image *chain = sp_image_generate_mips(floats);
    sp_image *image = chain ? sp_image_convert(chain, format) : NULL;
    bench_check(image);
    sp_image_destroy(chain);
    sp_image_destroy(floats);
    return image;
}

sp_texture bench_upload_pattern(sp_device *device, int size, sp_format format)
{
    sp_image *image = bench_make_pattern(size, format, 1);
    sp_texture texture = bench_create_texture(device, &(sp_texture_desc){.image = image});
    sp_image_destroy(image);
    return texture;
}

void bench_copy(sp_device *device, sp_texture from, sp_texture to)
{
    sp_pipeline pipeline =
        bench_make_pipeline(device, &(sp_pipeline_desc){&screens_Cover, &screens_Copy});
    sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = to});
    sp_set_pipeline(device, pipeline);
    sp_set_texture(device, SP_STAGE_PIXEL, screens_Image_slot, from);
    sp_draw(device, &(sp_draw_desc){.count = 3});
    bench_check(sp_pass_end(device));
    sp_pipeline_destroy(device, pipeline);
}

bench_scene bench_load_scene(bench_renderer *renderer, const bench_options *options)
{
    static bench_scene (*const loaders[])(sp_device *, const bench_options *) = {
        bench_load_screen_job, bench_load_quad_job, bench_load_compute_job, bench_load_pbr_job};
    bench_scene scene = {0};
    for (size_t i = 0; !scene.draw && i < sizeof loaders / sizeof *loaders; i++) {
        scene = loaders[i](renderer->device, options);
    }
    bench_require(scene.draw, "there is no scene \"%s\" here", options->scenes[0]);
    return scene;
}
