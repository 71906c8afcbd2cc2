#include "southpaw/scenes.h"

#include <string.h>

bench_renderer *bench_start(const bench_options *options)
{
    bench_renderer *renderer = bench_alloc(1, sizeof *renderer);
    renderer->device = sp_device_create(&(sp_device_desc){
        .backend = options->backend,
        .width = options->width,
        .height = options->height,
        .samples = strcmp(options->scenes[0], "model") == 0 ? 4 : 1,
        .threads = options->threads,
    });
    bench_check(renderer->device);
    renderer->fence = sp_texture_create(
        renderer->device, &(sp_texture_desc){.width = 1, .height = 1, .render_target = true});
    bench_check(renderer->fence.id);
    return renderer;
}

const char *bench_renderer_name(const bench_renderer *renderer)
{
    return sp_device_describe(renderer->device).name;
}

static sp_image *read_texture(sp_device *device, sp_texture texture)
{
    sp_image *image = sp_texture_read(device, texture, 0, 0);
    bench_check(image);
    return image;
}

// Reading a texture waits for all drawing, as glFinish() does.
void bench_finish_frame(bench_renderer *renderer)
{
    bench_check(sp_device_present(renderer->device));
    sp_image_destroy(read_texture(renderer->device, renderer->fence));
}

sp_image *bench_read_frame(bench_renderer *renderer)
{
    return read_texture(renderer->device, sp_device_screen(renderer->device));
}
