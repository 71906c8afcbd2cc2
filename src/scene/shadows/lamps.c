// The maps of spot and point lights, which share one texture.
#include "scene/light.h"
#include "scene/shadows/shadows.h"

enum {
    DEFAULT_SIZE = 512,
    CUBE_COLUMNS = 3, // As SceneLocalPlace() has them.
};

// Past this angle from its axis, one map is too coarse in its middle, and a spot light takes a
// cube.
#define WIDEST_CONE (65 * SP_PI / 180)

// A cone with an exponent has no rim, so its map ends where this much of its light is left.
#define FAINTEST (1.0f / 512)

// Narrower cones take this angle, which keeps the projection finite.
#define NARROWEST_CONE 0.001f

// Of the range to the near plane. With more, the casters' bias would pass half a default texel.
#define DEPTH_RATIO 4096

// The near plane of a light that has no range.
#define UNRANGED_NEAR 0.05f

static bool has_range(const sp_light_desc *light)
{
    return light->range > 0 && isfinite(light->range);
}

// From its axis to its rim.
static float cone_of(const sp_light_desc *light)
{
    if (light->kind != SP_LIGHT_SPOT) {
        return SP_PI;
    }
    float angle = light->outer_angle > 0 ? light->outer_angle
                                         : sp_acos(sp_pow(FAINTEST, 1 / light->exponent));
    return fmaxf(angle, NARROWEST_CONE);
}

// --- Choosing ---

static bool is_in_sight(const sp_light_desc *light, const sp_frustum *frustum)
{
    if (!has_range(light)) {
        return true;
    }
    float cone = cone_of(light);
    if (cone > WIDEST_CONE) {
        return sp_frustum_overlaps_sphere(*frustum, light->position, light->range);
    }
    // The least ball around the cone passes through its rim, and through its tip if it is narrow.
    bool narrow = cone < SP_PI / 4;
    float along = light->range * (narrow ? 0.5f / sp_cos(cone) : sp_cos(cone));
    sp_vec3 center = sp_vec3_step(light->position, sp_vec3_normalize(light->direction), along);
    return sp_frustum_overlaps_sphere(*frustum, center,
                                      narrow ? along : light->range * sp_sin(cone));
}

static float strength_of(const sp_lamp *lamp)
{
    float limit = lamp->light.shadow_distance;
    return limit > 0 ? sp_clamp((1 - lamp->distance / limit) / SP_SHADOW_FADE, 0, 1) : 1;
}

static bool shines(const sp_light_desc *light)
{
    return !sp_vec3_is_zero(sp_color_rgb(light->diffuse)) ||
           !sp_vec3_is_zero(sp_color_rgb(light->specular));
}

static void offer(sp_lamp_choice *choice, const sp_lamp *lamp)
{
    int place = choice->count;
    if (choice->count < SP_MAX_SHADOWED_LAMPS) {
        choice->count++;
    } else {
        choice->left_out++;
    }
    for (; place > 0 && lamp->distance < choice->lamps[place - 1].distance; place--) {
        if (place < SP_MAX_SHADOWED_LAMPS) {
            choice->lamps[place] = choice->lamps[place - 1];
        }
    }
    if (place < SP_MAX_SHADOWED_LAMPS) {
        choice->lamps[place] = *lamp;
    }
}

void sp_choose_lamps(sp_scene *scene, const sp_shot *shot, sp_lamp_choice *choice)
{
    sp_frustum frustum = sp_culling_frustum(sp_camera_view_projection(&shot->camera, shot->size));
    choice->count = 0;
    choice->left_out = 0;
    for (uint32_t slot = 0; slot < scene->lights.slot_count; slot++) {
        const sp_light_desc *light = sp_pool_at(&scene->lights, slot);
        if (!light || !light->shadows || light->kind == SP_LIGHT_DIRECTIONAL || !shines(light)) {
            continue;
        }
        sp_lamp lamp = {scene->lights.slots[slot].id};
        if (sp_placed_light(scene, slot, &lamp.light) && is_in_sight(&lamp.light, &frustum)) {
            lamp.distance = sp_vec3_distance(lamp.light.position, shot->camera.position);
            if (isfinite(lamp.distance) && strength_of(&lamp) > 0) {
                offer(choice, &lamp);
            }
        }
    }
}

// --- Room in the atlas ---

static int place_of(const sp_shadows *shadows, uint64_t light)
{
    for (int i = 0; i < SP_MAX_SHADOWED_LAMPS; i++) {
        if (shadows->lamps[i].light == light) {
            return i;
        }
    }
    return -1;
}

// A free place, or else that of a light that is not shown. There is always one of those.
static int vacancy(const sp_scene *scene, const sp_view_parts *parts)
{
    int unshown = 0;
    for (int i = 0; i < SP_MAX_SHADOWED_LAMPS; i++) {
        uint64_t light = parts->shadows->lamps[i].light;
        if (!light || !sp_pool_get(&scene->lights, light)) {
            return i;
        }
        unshown = parts->shown.lamps[i] ? unshown : i;
    }
    return unshown;
}

// Those that have a place keep it, before any is given to the rest.
static void seat(const sp_scene *scene, sp_view_parts *parts, const sp_lamp_choice *choice)
{
    for (int i = 0; i < choice->count; i++) {
        int place = place_of(parts->shadows, choice->lamps[i].id);
        if (place >= 0) {
            parts->shown.lamps[place] = choice->lamps[i].id;
        }
    }
    for (int i = 0; i < choice->count; i++) {
        const sp_lamp *lamp = &choice->lamps[i];
        int place = place_of(parts->shadows, lamp->id);
        place = place < 0 ? vacancy(scene, parts) : place;
        sp_lamp_maps *maps = &parts->shadows->lamps[place];
        int size = sp_shadow_filter_for(&lamp->light, DEFAULT_SIZE).size;
        bool cube = cone_of(&lamp->light) > WIDEST_CONE;
        if (maps->light != lamp->id || maps->size != size || maps->cube != cube) {
            sp_irect block = {0, 0, cube ? CUBE_COLUMNS * size : size, cube ? 2 * size : size};
            *maps = (sp_lamp_maps){lamp->id, size, cube, block};
        }
        parts->shown.lamps[place] = lamp->id;
    }
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

// Lays the blocks out in order, two to a row, so that a newcomer moves none of the others. Returns
// what they cover. The maps of one that has to move are forgotten.
static sp_irect lay_out(sp_shadows *shadows)
{
    sp_irect all = {0};
    sp_irect last = {0};
    for (int i = 0; i < SP_MAX_SHADOWED_LAMPS; i++) {
        sp_lamp_maps *maps = &shadows->lamps[i];
        sp_irect block = maps->block;
        block.x = i % 2 ? last.width : 0;
        block.y = i % 2 ? last.y : all.height;
        if (block.x != maps->block.x || block.y != maps->block.y) {
            *maps = (sp_lamp_maps){maps->light, maps->size, maps->cube, block};
        }
        all.width = most(all.width, block.x + block.width);
        all.height = most(all.height, block.y + block.height);
        last = block;
    }
    return all;
}

// The atlas only grows, so that lights that come and go cost no allocation.
static bool reserve_atlas(sp_device *device, sp_shadows *shadows, sp_irect needed)
{
    sp_texture_info info =
        shadows->atlas.id ? sp_texture_describe(device, shadows->atlas) : (sp_texture_info){0};
    if (needed.width <= info.width && needed.height <= info.height) {
        return true;
    }
    for (int i = 0; i < SP_MAX_SHADOWED_LAMPS; i++) {
        memset(shadows->lamps[i].maps, 0, sizeof shadows->lamps[i].maps);
    }
    sp_texture_destroy(device, shadows->atlas);
    sp_texture_desc desc = {.kind = SP_TEXTURE_2D_ARRAY,
                            .format = SP_FORMAT_D32F,
                            .width = most(needed.width, info.width),
                            .height = most(needed.height, info.height),
                            .name = "shadow maps of spot and point lights"};
    shadows->atlas = sp_texture_create(device, &desc);
    return shadows->atlas.id != 0;
}

// --- Aiming ---

// The axes of a face are those that SceneLocalPlace() takes.
static sp_quat face_rotation(int face)
{
    static const sp_vec3 AXES[CUBE_COLUMNS] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int axis = face % CUBE_COLUMNS;
    return sp_quat_look(sp_vec3_scale(AXES[axis], face < CUBE_COLUMNS ? 1 : -1),
                        AXES[(axis + 2) % CUBE_COLUMNS]);
}

// Each map sees a border more than its share, so that the filter never crosses a seam.
static sp_surface_SceneLocalMap aim(sp_lamp_maps *maps, const sp_lamp *lamp, sp_texture atlas,
                                    sp_map_list *needed)
{
    const sp_light_desc *light = &lamp->light;
    sp_shadow_filter filter = sp_shadow_filter_for(light, DEFAULT_SIZE);
    float half = (float)maps->size / 2;
    float limit = half - ceilf(filter.reach) - 1;
    float scale = maps->cube ? limit : (half - filter.border) / sp_tan(cone_of(light));
    sp_camera camera = {
        .position = light->position,
        .fov = 2 * sp_atan2(half, scale),
        .near_z = has_range(light) ? light->range / DEPTH_RATIO : UNRANGED_NEAR,
        .far_z = has_range(light) ? light->range : INFINITY,
    };
    sp_camera_look_to(&camera, light->direction, (sp_vec3){0});
    sp_axes axes = sp_camera_axes(&camera);
    for (int i = 0; i < (maps->cube ? SP_CUBE_MAPS : 1); i++) {
        sp_shadow_map *map = &maps->maps[i];
        map->texture = atlas;
        map->tile =
            (sp_irect){maps->block.x + i % CUBE_COLUMNS * maps->size,
                       maps->block.y + i / CUBE_COLUMNS * maps->size, maps->size, maps->size};
        camera.rotation = maps->cube ? face_rotation(i) : camera.rotation;
        sp_map_aim(map, &camera);
        needed->maps[needed->count++] = map;
    }
    sp_mat4 projection = sp_camera_projection(&camera, (sp_vec2){1, 1});
    return (sp_surface_SceneLocalMap){
        .position = light->position,
        .strength = strength_of(lamp),
        .right = axes.right,
        .up = axes.up,
        .look = axes.look,
        .scale = scale,
        .reach = filter.reach,
        .offset = filter.offset / scale,
        .middle = {(float)maps->block.x + half, (float)maps->block.y + half},
        .depth = {projection.m[2][2], projection.m[3][2]},
        .size = (float)maps->size,
        .limit = limit,
        .cube = maps->cube,
    };
}

bool sp_aim_lamps(sp_scene *scene, const sp_lamp_choice *choice, sp_map_list *needed)
{
    sp_view_parts *parts = scene->renderer->view;
    sp_shadows *shadows = parts->shadows;
    if (choice->left_out && !shadows->warned_of_lamps) {
        shadows->warned_of_lamps = true;
        sp_log(&scene->logger, SP_LOG_WARNING,
               "%d spot and point lights with shadows are in sight, but only the nearest %d cast "
               "them: give them a shorter range or shadow_distance",
               choice->count + choice->left_out, SP_MAX_SHADOWED_LAMPS);
    }
    seat(scene, parts, choice);
    if (!reserve_atlas(scene->device, shadows, lay_out(shadows))) {
        return false;
    }
    sp_texture_info atlas = sp_texture_describe(scene->device, shadows->atlas);
    sp_surface_SceneLocalMap records[SP_MAX_SHADOWED_LAMPS] = {0};
    for (int i = 0; i < choice->count; i++) {
        int place = place_of(shadows, choice->lamps[i].id);
        records[place] = aim(&shadows->lamps[place], &choice->lamps[i], shadows->atlas, needed);
        records[place].texel = (sp_vec2){1 / (float)atlas.width, 1 / (float)atlas.height};
    }
    bool uploaded = sp_upload_records(scene->device, &shadows->local_maps, records, sizeof records,
                                      sizeof *records);
    parts->shown.atlas = shadows->atlas;
    parts->shown.local_maps = shadows->local_maps;
    return uploaded;
}
