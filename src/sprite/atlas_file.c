// Joins an atlas's JSON file to the image that it names.
#include "sprite/atlas.h"

#include "base/error.h"
#include "base/file.h"

#include <stdlib.h>

static bool check_frames(const sp_atlas *atlas, const sp_image *image)
{
    for (int i = 0; i < atlas->frame_count; i++) {
        sp_rect source = atlas->frames[i].source;
        if (source.x + source.width > image->width || source.y + source.height > image->height) {
            return sp_fail("frame %d (\"%.200s\"), %gx%g at (%g, %g), lies outside the %dx%d "
                           "image %s",
                           i, atlas->frames[i].name, source.width, source.height, source.x,
                           source.y, image->width, image->height, atlas->image_name);
        }
    }
    return true;
}

// An absolute path is one on the artist's machine, so only its file name is of use.
static bool find_image(const char *json_path, const char *name, bool confined,
                       char path[SP_PATH_SIZE])
{
    name = sp_path_is_absolute(name) ? sp_path_name(name) : name;
    return sp_file_find_named(json_path, name, confined ? json_path : NULL, path) ||
           sp_fail("its image %s", sp_error());
}

static bool load_image(sp_atlas *atlas, const char *json_path, bool confined)
{
    char path[SP_PATH_SIZE];
    bool found = find_image(json_path, atlas->image_name, confined, path);
    sp_image *image = found ? sp_image_load(path) : NULL;
    sp_texture texture = {0};
    if (image && check_frames(atlas, image)) {
        texture = sp_atlas_add_texture(atlas, image, path);
    }
    for (int i = 0; i < atlas->frame_count; i++) {
        atlas->frames[i].texture = texture;
    }
    for (int i = 0; i < atlas->copy_count; i++) {
        atlas->copies[i].texture = texture;
    }
    sp_image_destroy(image);
    return texture.id != 0;
}

static sp_atlas *load(sp_device *device, const char *path, bool confined)
{
    size_t size;
    char *json = sp_file_read(path, SP_MAX_ATLAS_FILE_SIZE, &size);
    if (!json) {
        return NULL;
    }
    sp_atlas *atlas = sp_atlas_parse(json, size);
    free(json);
    if (atlas) {
        atlas->device = device;
    }
    if (!atlas || !load_image(atlas, path, confined)) {
        sp_fail("%s: %s", path, sp_error());
        sp_atlas_destroy(atlas);
        return NULL;
    }
    return atlas;
}

sp_atlas *sp_atlas_load(sp_device *device, const char *path)
{
    return load(device, path, false);
}

sp_atlas *sp_atlas_load_confined(sp_device *device, const char *path)
{
    return load(device, path, true);
}
