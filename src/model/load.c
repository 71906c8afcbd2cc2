// Choosing a file's reader, and the life of a model.
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "model/record.h"

#ifdef SP_HAS_ASSIMP
#include "model/assimp/claims.h"
#endif

#include <stdlib.h>
#include <string.h>

static bool is_gltf(const sp_model_source *source)
{
    const char *text = source->bytes + strspn(source->bytes, " \t\r\n");
    return strncmp(source->bytes, "glTF", 4) == 0 || sp_path_ends_with(source->path, ".gltf") ||
           sp_path_ends_with(source->path, ".glb") || (*text == '{' && strstr(text, "\"asset\""));
}

static bool read_description(const sp_model_source *source, sp_model_description *file)
{
    if (source->size == 0) {
        return sp_fail("the file is empty");
    }
    if (is_gltf(source)) {
        bool read = sp_read_gltf(source, file);
#ifdef SP_HAS_ASSIMP
        if (!read && sp_is_first_gltf(source->bytes, source->size)) {
            sp_arena_free(&file->arena);
            *file = (sp_model_description){0};
            read = sp_read_with_assimp(source, file);
        }
#endif
        return read;
    }
    if (sp_path_ends_with(source->path, ".obj")) {
        return sp_read_obj(source, file);
    }
#ifdef SP_HAS_ASSIMP
    return sp_read_with_assimp(source, file);
#else
    return sp_fail("not a kind of model that this build reads: without assimp, those are glTF, "
                   "GLB and OBJ");
#endif
}

static bool fill_model(sp_model *model, const sp_model_source *source)
{
    const sp_model_desc *desc = &source->desc;
    if (desc->anisotropy < 0 || desc->anisotropy > 16) {
        return sp_fail("an anisotropy of %d is not from 1 to 16", desc->anisotropy);
    }
    if (!read_description(source, &model->file)) {
        return false;
    }
    if (desc->scene && model->file.scene_count == 0) {
        return sp_fail("it has no scenes to choose \"%s\" from", desc->scene);
    }
    model->z_up = desc->z_up;
    model->places_lights = desc->lights;
    model->path = sp_arena_copy(&model->file.arena, source->path, strlen(source->path));
    if (!model->path || !sp_model_survey(model)) {
        return false;
    }
    if (desc->lights && model->light_count > SP_MAX_LIGHTS) {
        sp_model_warn(source, "only the first %d of its %d lights are placed", SP_MAX_LIGHTS,
                      model->light_count);
    }
    return !model->scene || sp_model_build(model, source);
}

// The readers rely on a zero byte at the end, which a program's own bytes may lack.
static char *fetch_bytes(const char *path, const sp_model_desc *desc, size_t *size)
{
    if (!desc->data && !desc->size) {
        return sp_file_read(path, SP_MAX_MODEL_FILE_SIZE, size);
    }
    char *bytes = NULL;
    if (!desc->data) {
        sp_fail("its data is NULL");
    } else if (desc->size > SP_MAX_MODEL_FILE_SIZE) {
        sp_fail("its size is beyond the limit of %u bytes", SP_MAX_MODEL_FILE_SIZE);
    } else {
        bytes = sp_alloc(desc->size + 1, 1);
    }
    if (!bytes) {
        sp_fail("%s: %s", path, sp_error());
        return NULL;
    }
    *size = desc->size;
    return memcpy(bytes, desc->data, desc->size);
}

static sp_model *open_model(sp_scene *scene, const char *path, const sp_model_desc *desc)
{
    sp_model_source source = {.path = path, .desc = desc ? *desc : (sp_model_desc){0}};
    if (!path) {
        sp_fail("a model's path is NULL; even one in memory needs a name, such as \"model.glb\"");
        return NULL;
    }
    char *bytes = fetch_bytes(path, &source.desc, &source.size);
    if (!bytes) {
        return NULL;
    }
    size_t byte_order_mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    source.bytes = bytes + byte_order_mark;
    source.size -= byte_order_mark;
    sp_model *model = sp_alloc(1, sizeof *model);
    if (model) {
        model->scene = scene;
    }
    if (!model || !fill_model(model, &source)) {
        sp_fail("%s: %s", path, sp_error());
        sp_model_destroy(model);
        model = NULL;
    }
    free(bytes);
    return model;
}

sp_model *sp_model_load(sp_scene *scene, const char *path, const sp_model_desc *desc)
{
    if (!scene) {
        sp_fail("%s: the scene is NULL", path ? path : "sp_model_load");
        return NULL;
    }
    return open_model(scene, path, desc);
}

sp_model *sp_model_read(const char *path, const sp_model_desc *desc)
{
    return open_model(NULL, path, desc);
}

bool sp_model_inspect(const char *path, const sp_model_desc *desc, sp_model_info *info)
{
    if (!info) {
        return sp_fail("sp_model_inspect: info is NULL");
    }
    sp_model *model = sp_model_read(path, desc);
    bool read = model != NULL;
    *info = sp_model_describe(model);
    sp_model_destroy(model);
    return read;
}

void sp_model_destroy(sp_model *model)
{
    if (!model) {
        return;
    }
    if (model->scene) {
        sp_model_remove_copies(model);
        sp_model_unbuild(model);
    }
    sp_arena_free(&model->file.arena);
    free(model);
}
