// Joins an atlas's JSON file to the image that it names.
#include "sprite/atlas.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const char *file_name_in(const char *path)
{
    const char *name = path;
    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

// An absolute path is one on the artist's machine, so only its file name is of use.
static char *find_image(const char *json_path, const char *name)
{
    if (name[0] == '/' || name[0] == '\\' || name[1] == ':') {
        name = file_name_in(name);
    }
    size_t folder = (size_t)(file_name_in(json_path) - json_path);
    char *path = sp_alloc(folder + strlen(name) + 1, 1);
    if (path) {
        memcpy(path, json_path, folder);
        for (size_t i = 0; name[i]; i++) {
            path[folder + i] = name[i] == '\\' ? '/' : name[i];
        }
    }
    return path;
}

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

static bool load_image(sp_atlas *atlas, const char *json_path)
{
    char *path = find_image(json_path, atlas->image_name);
    sp_image *image = path ? sp_image_load(path) : NULL;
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
    free(path);
    return texture.id != 0;
}

sp_atlas *sp_atlas_load(sp_device *device, const char *path)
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
    if (!atlas || !load_image(atlas, path)) {
        sp_fail("%s: %s", path, sp_error());
        sp_atlas_destroy(atlas);
        return NULL;
    }
    return atlas;
}
