#include "southpaw/scenes.h"

#include <string.h>

sp_texture bench_upload_texture(sp_device *device, int index)
{
    sp_image *image = bench_make_texture(index);
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){.image = image});
    bench_check(texture.id);
    sp_image_destroy(image);
    return texture;
}

bench_scene bench_load_scene(bench_renderer *renderer, const bench_options *options)
{
    if (strcmp(options->scenes[0], "sprites") == 0 || strcmp(options->scenes[0], "sorted") == 0) {
        return bench_load_sprites(renderer->device, options);
    }
    if (strcmp(options->scenes[0], "overdraw") == 0) {
        return bench_load_overdraw(renderer->device, options);
    }
    if (strcmp(options->scenes[0], "crowd") == 0 ||
        strcmp(options->scenes[0], "crowd-blended") == 0) {
        return bench_load_crowd(renderer->device, options);
    }
    return bench_load_objects(renderer->device, options);
}
