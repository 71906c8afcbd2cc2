// One shadow map, and which patches of it are out of date.
#include "scene/shadows/shadows.h"

// Half the width of an edge whose softness is 1, in texels: that of SceneFilterShadow().
#define REACH 1.5f

// Rounding may move a caster's outline, or a patch's, but by less than this many texels.
#define SLACK 1.0f

sp_shadow_filter sp_shadow_filter_for(const sp_light_desc *light, int default_size)
{
    sp_shadow_filter filter = {light->shadow_size ? light->shadow_size : default_size};
    // Even the smallest map keeps some texels within its border.
    filter.reach =
        sp_clamp(REACH * sp_or(light->shadow_softness, 1), 0.01f, (float)filter.size / 8);
    // With the casters' bias for their slope, this keeps the filter's corners off any plane.
    filter.offset = 1.1f * filter.reach + 0.1f;
    filter.border = ceilf(filter.reach + filter.offset) + 1;
    return filter;
}

bool sp_upload_records(sp_device *device, sp_buffer *buffer, const void *records, size_t size,
                       int stride)
{
    if (!buffer->id) {
        sp_buffer_desc desc = {SP_BUFFER_STORAGE, size, .name = "shadows", .stride = stride};
        *buffer = sp_buffer_create(device, &desc);
    }
    return buffer->id && sp_buffer_update(device, *buffer, records, size);
}

void sp_map_touch_all(sp_shadow_map *map)
{
    map->patches[0] = (sp_irect){0, 0, map->tile.width, map->tile.height};
    map->patch_count = 1;
}

static int area_of(sp_irect patch)
{
    return patch.width * patch.height;
}

bool sp_map_is_all_stale(const sp_shadow_map *map)
{
    return map->patch_count && area_of(map->patches[0]) == area_of(map->tile);
}

void sp_map_aim(sp_shadow_map *map, const sp_camera *camera)
{
    sp_vec2 size = {(float)map->tile.width, (float)map->tile.height};
    sp_mat4 matrix = sp_camera_view_projection(camera, size);
    if (camera->projection == SP_PROJECTION_ORTHOGRAPHIC && !map->fitted) {
        // A cascade's place was rounded on its way through the world. Far from the origin, that is
        // enough to change which texels a caster covers.
        for (int axis = 0; axis < 2; axis++) {
            matrix.m[3][axis] = roundf(matrix.m[3][axis] * size.x / 2) * 2 / size.x;
        }
    }
    bool same = true;
    for (int i = 0; i < 16; i++) {
        same &= matrix.m[i / 4][i % 4] == map->matrix.m[i / 4][i % 4];
    }
    if (!same) {
        map->camera = *camera;
        map->matrix = matrix;
        sp_map_touch_all(map);
        map->frustum = sp_map_frustum_of(map, map->patches[0]);
    }
}

sp_frustum sp_map_frustum_of(const sp_shadow_map *map, sp_irect patch)
{
    float size = (float)map->tile.width;
    sp_vec2 span = {(float)patch.width + 2 * SLACK, (float)patch.height + 2 * SLACK};
    sp_vec3 shift = {(size - (float)(2 * patch.x + patch.width)) / span.x,
                     ((float)(2 * patch.y + patch.height) - size) / span.y, 0};
    sp_mat4 crop =
        sp_mat4_compose((sp_vec3){size / span.x, size / span.y, 1}, sp_quat_identity(), shift);
    return sp_culling_frustum(sp_mat4_multiply(map->matrix, crop));
}

// The texels that a box covers. False if that cannot be told, as when it reaches behind the light.
static bool find_outline(const sp_shadow_map *map, const sp_box *box, sp_irect *outline)
{
    float size = (float)map->tile.width;
    sp_bounds texels = sp_bounds_empty();
    for (int i = 0; i < 8; i++) {
        sp_vec4 corner = {box->center.x + (i & 1 ? box->extent.x : -box->extent.x),
                          box->center.y + (i & 2 ? box->extent.y : -box->extent.y),
                          box->center.z + (i & 4 ? box->extent.z : -box->extent.z), 1};
        sp_vec4 clip = sp_vec4_transform(corner, map->matrix);
        sp_vec3 texel = {(1 + clip.x / clip.w) * size / 2, (1 - clip.y / clip.w) * size / 2, 0};
        if (!(clip.w > 0) || !sp_vec3_is_finite(texel)) {
            return false;
        }
        texels = sp_bounds_add(texels, texel);
    }
    int left = (int)sp_clamp(texels.min.x - SLACK, 0, size);
    int top = (int)sp_clamp(texels.min.y - SLACK, 0, size);
    *outline = (sp_irect){left, top, (int)sp_clamp(texels.max.x + 1 + SLACK, 0, size) - left,
                          (int)sp_clamp(texels.max.y + 1 + SLACK, 0, size) - top};
    return true;
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

static sp_irect around(sp_irect a, sp_irect b)
{
    int left = least(a.x, b.x);
    int top = least(a.y, b.y);
    return (sp_irect){left, top, -least(-a.x - a.width, -b.x - b.width) - left,
                      -least(-a.y - a.height, -b.y - b.height) - top};
}

// A new patch joins the one with which it wastes least, if that wastes nothing or there is no room.
static void add_patch(sp_shadow_map *map, sp_irect added)
{
    int best = map->patch_count;
    int least_waste = map->patch_count < SP_MAX_PATCHES ? 1 : INT32_MAX;
    for (int i = 0; i < map->patch_count; i++) {
        sp_irect patch = map->patches[i];
        int waste = area_of(around(patch, added)) - area_of(patch) - area_of(added);
        if (waste < least_waste) {
            best = i;
            least_waste = waste;
        }
    }
    if (best == map->patch_count) {
        map->patches[map->patch_count++] = added;
    } else {
        map->patches[best] = around(map->patches[best], added);
    }
    int total = 0;
    for (int i = 0; i < map->patch_count; i++) {
        total += area_of(map->patches[i]);
    }
    // By then, most casters would be drawn, and some of them twice.
    if (total > area_of(map->tile) / 2) {
        sp_map_touch_all(map);
    }
}

void sp_map_touch(sp_shadow_map *map, const sp_caster *caster)
{
    if (sp_map_is_all_stale(map) || !sp_caster_is_in(caster, map, &map->frustum)) {
        return;
    }
    sp_irect outline;
    // One that moves has two outlines.
    map->outlines = map->patch_count ? map->outlines + 1 : 1;
    if (caster->deformed || map->outlines > 2 * SP_CROWD ||
        !find_outline(map, &caster->box, &outline)) {
        sp_map_touch_all(map);
    } else if (area_of(outline)) {
        add_patch(map, outline);
    }
}
