// What a program can ask of a model.
#include "base/memory.h"
#include "base/text.h"
#include "model/record.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LISTED_NAMES = 16
};

static const char *const ITEM_WORDS[] = {
    [SP_MODEL_CLIPS] = "clip",   [SP_MODEL_CAMERAS] = "camera",   [SP_MODEL_LIGHTS] = "light",
    [SP_MODEL_SCENES] = "scene", [SP_MODEL_VARIANTS] = "variant", [SP_MODEL_PARTS] = "part",
};

sp_model_info sp_model_describe(const sp_model *model)
{
    return model ? model->info : (sp_model_info){0};
}

int sp_model_count(const sp_model *model, sp_model_list list)
{
    if (!model || (size_t)list >= SP_COUNT_OF(ITEM_WORDS)) {
        return 0;
    }
    const int counts[] = {
        [SP_MODEL_CLIPS] = model->file.clip_count,
        [SP_MODEL_CAMERAS] = model->camera_count,
        [SP_MODEL_LIGHTS] = model->light_count,
        [SP_MODEL_SCENES] = model->file.scene_count,
        [SP_MODEL_VARIANTS] = model->file.variant_count,
        [SP_MODEL_PARTS] = model->part_count,
    };
    return counts[list];
}

static bool check_list(const sp_model *model, sp_model_list list)
{
    return model && ((size_t)list < SP_COUNT_OF(ITEM_WORDS) ||
                     sp_fail("%s: %d is not an sp_model_list", model->path, (int)list));
}

static bool check_item(const sp_model *model, sp_model_list list, int index)
{
    if (!check_list(model, list)) {
        return false;
    }
    int count = sp_model_count(model, list);
    return (index >= 0 && index < count) || sp_fail("%s: there is no %s %d among its %d",
                                                    model->path, ITEM_WORDS[list], index, count);
}

const char *sp_model_name(const sp_model *model, sp_model_list list, int index)
{
    if (!model || !check_item(model, list, index)) {
        return NULL;
    }
    const sp_model_description *file = &model->file;
    switch (list) {
    case SP_MODEL_CLIPS:
        return file->clips[index].name;
    case SP_MODEL_CAMERAS:
        return file->nodes[model->cameras[index]].name;
    case SP_MODEL_LIGHTS:
        return file->nodes[model->lights[index]].name;
    case SP_MODEL_SCENES:
        return file->scenes[index];
    case SP_MODEL_VARIANTS:
        return file->variants[index];
    default:
        return file->nodes[model->parts[index].node].name;
    }
}

static void report_absence(const sp_model *model, sp_model_list list, const char *name)
{
    int count = sp_model_count(model, list);
    sp_text names = {0};
    for (int i = 0; i < count && i < MAX_LISTED_NAMES; i++) {
        sp_text_print(&names, "%s%d \"%s\"", i ? ", " : "", i, sp_model_name(model, list, i));
    }
    if (count > MAX_LISTED_NAMES) {
        sp_text_print(&names, " and %d more", count - MAX_LISTED_NAMES);
    }
    sp_fail("%s: there is no %s \"%s\"; it has %s", model->path, ITEM_WORDS[list], name,
            count ? sp_text_string(&names) : "none");
    sp_text_free(&names);
}

int sp_model_find(const sp_model *model, sp_model_list list, const char *name)
{
    if (!model || !check_list(model, list)) {
        return -1;
    }
    if (!name) {
        sp_fail("%s: the name of a %s is NULL", model->path, ITEM_WORDS[list]);
        return -1;
    }
    int count = sp_model_count(model, list);
    for (int i = 0; i < count; i++) {
        const char *known = sp_model_name(model, list, i);
        if (known && strcmp(known, name) == 0) {
            return i;
        }
    }
    long number = *name && !name[strspn(name, "0123456789")] ? strtol(name, NULL, 10) : count;
    if (number < count) {
        return (int)number;
    }
    report_absence(model, list, name);
    return -1;
}

float sp_model_clip_duration(const sp_model *model, int clip)
{
    if (!model || !check_item(model, SP_MODEL_CLIPS, clip)) {
        return 0;
    }
    float duration = 0;
    for (int i = 0; i < model->file.clips[clip].track_count; i++) {
        const sp_track *track = &model->file.clips[clip].tracks[i];
        duration = fmaxf(duration, track->times[track->key_count - 1]);
    }
    return duration;
}

sp_model_part sp_model_part_at(const sp_model *model, int part)
{
    if (!model || !check_item(model, SP_MODEL_PARTS, part)) {
        return (sp_model_part){0};
    }
    const sp_shown_surface *shown = &model->parts[part];
    int material = shown->surface->material;
    return (sp_model_part){
        &shown->surface->geometry,
        sp_part_is_skinned(model, shown) ? sp_mat4_identity() : model->worlds[shown->node],
        material == SP_NONE ? "" : model->file.materials[material].name,
    };
}

bool sp_model_part_positions(const sp_model *model, int part, sp_vec3 *positions)
{
    if (!model || !check_item(model, SP_MODEL_PARTS, part)) {
        return false;
    }
    if (!positions) {
        return sp_fail("sp_model_part_positions: positions is NULL");
    }
    sp_model_pose_part(model, &model->parts[part], positions);
    return true;
}
