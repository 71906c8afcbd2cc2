// A cluster's lights are cut into equal shares, each time across the axis on which they are most
// spread out. With the depth fixed, the work is a bounded number of passes over the lights.
#include "scene/lights/grouping.h"

// A large light would stretch every cluster that it is in, so those that differ by more than this
// in size never share one.
#define MOST_SIZE_RATIO 8

// Of a range, for rounding. Most of it is for the sine of a narrow cone, found from its cosine.
#define RANGE_MARGIN 0.002f

// --- Where a light reaches ---

// The cosine of the angle beyond which a light gives nothing.
static float widest_cosine(const sp_surface_SceneLight *light)
{
    if (light->kind != SP_LIGHT_SPOT) {
        return -1;
    }
    return light->coneScale > 0 ? -light->coneOffset / light->coneScale : 0;
}

// How much of its range a cone covers along an axis, whose cosine with its direction is `along`.
static float share_along(float along, float cosine)
{
    if (along >= cosine) {
        return 1;
    }
    float sines = sqrtf(fmaxf((1 - along * along) * (1 - cosine * cosine), 0));
    return fmaxf(along * cosine + sines, 0);
}

static sp_vec3 furthest(const sp_surface_SceneLight *light, float sign)
{
    float cosine = widest_cosine(light);
    sp_vec3 shares = {share_along(light->direction.x * sign, cosine) + RANGE_MARGIN,
                      share_along(light->direction.y * sign, cosine) + RANGE_MARGIN,
                      share_along(light->direction.z * sign, cosine) + RANGE_MARGIN};
    return sp_vec3_step(light->position, shares, sqrtf(light->rangeSquared) * sign);
}

static sp_light_reach reach_of(const sp_surface_SceneLight *light, int index)
{
    if (!sp_light_is_bounded(light) || !sp_vec3_is_finite(light->position)) {
        sp_bounds everywhere = {{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};
        return (sp_light_reach){everywhere, .size = INFINITY, .light = index};
    }
    sp_bounds box = {furthest(light, -1), furthest(light, 1)};
    sp_vec3 sides = sp_vec3_subtract(box.max, box.min);
    sp_vec3 center = sp_vec3_step(box.min, sides, 0.5f);
    return (sp_light_reach){
        box, {center.x, center.y, center.z}, fmaxf(fmaxf(sides.x, sides.y), sides.z), index};
}

// --- Cutting ---

static void swap(sp_light_reach *a, sp_light_reach *b)
{
    sp_light_reach kept = *a;
    *a = *b;
    *b = kept;
}

static int widest_axis(const sp_light_reach *reaches, int count)
{
    int widest = 0;
    float widest_spread = 0;
    for (int axis = 0; axis < 3; axis++) {
        float low = reaches[0].center[axis];
        float high = low;
        for (int i = 1; i < count; i++) {
            float at = reaches[i].center[axis];
            low = at < low ? at : low;
            high = at > high ? at : high;
        }
        if (high - low > widest_spread) {
            widest = axis;
            widest_spread = high - low;
        }
    }
    return widest;
}

// Moves the `wanted` lowest on an axis to the front, by Hoare's selection.
static void select_lowest(sp_light_reach *reaches, int count, int wanted, int axis)
{
    int first = 0;
    int last = count - 1;
    while (first < last) {
        float pivot = reaches[wanted].center[axis];
        int up = first;
        int down = last;
        while (up <= down) {
            while (reaches[up].center[axis] < pivot) {
                up++;
            }
            while (reaches[down].center[axis] > pivot) {
                down--;
            }
            if (up <= down) {
                swap(&reaches[up++], &reaches[down--]);
            }
        }
        first = down < wanted ? up : first;
        last = wanted < up ? down : last;
    }
}

static void add_cluster(sp_light_grouping *grouping, int first, int end)
{
    sp_bounds box = grouping->reaches[first].box;
    for (int i = first + 1; i < end; i++) {
        box = sp_bounds_merge(box, grouping->reaches[i].box);
    }
    grouping->clusters[grouping->cluster_count++] =
        (sp_surface_SceneCluster){.low = box.min, .high = box.max, .first = first, .end = end};
}

// Adds `parts` clusters, whose own parts are still lights. There are at least as many lights.
static void cut(sp_light_grouping *grouping, int first, int end, int parts)
{
    if (parts == 1) {
        add_cluster(grouping, first, end);
        return;
    }
    sp_light_reach *reaches = grouping->reaches + first;
    int count = end - first;
    int lower = count * (parts / 2) / parts;
    select_lowest(reaches, count, lower, widest_axis(reaches, count));
    cut(grouping, first, first + lower, parts / 2);
    cut(grouping, first + lower, end, parts - parts / 2);
}

// A point makes the fewest tests if every loop is as long as the others: this root of the count.
static int parts_for(int count, int loops)
{
    for (int parts = 1;; parts++) {
        int held = 1;
        for (int i = 0; i < loops; i++) {
            held *= parts;
        }
        if (held >= count) {
            return parts;
        }
    }
}

// Moves the largest lights, and those near them in size, to the front. Returns how many they are.
static int select_largest(sp_light_reach *reaches, int count)
{
    float largest = 0;
    for (int i = 0; i < count; i++) {
        largest = reaches[i].size > largest ? reaches[i].size : largest;
    }
    int selected = 0;
    for (int i = 0; i < count; i++) {
        if (reaches[i].size >= largest / MOST_SIZE_RATIO) {
            swap(&reaches[selected++], &reaches[i]);
        }
    }
    return selected;
}

void sp_group_lights(sp_light_grouping *grouping, const sp_shot_light *lights, int count)
{
    for (int i = 0; i < count; i++) {
        grouping->reaches[i] = reach_of(&lights[i].light, i);
    }
    grouping->cluster_count = 0;
    for (int first = 0; first < count;) {
        int alike = select_largest(grouping->reaches + first, count - first);
        cut(grouping, first, first + alike, parts_for(alike, SP_CLUSTER_DEPTHS + 1));
        first += alike;
    }
    grouping->outermost_count = grouping->cluster_count;

    int next = 0;
    for (int loops = SP_CLUSTER_DEPTHS; loops > 1; loops--) {
        for (int depth_end = grouping->cluster_count; next < depth_end; next++) {
            sp_surface_SceneCluster *cluster = &grouping->clusters[next];
            int first_part = grouping->cluster_count;
            cut(grouping, cluster->first, cluster->end,
                parts_for(cluster->end - cluster->first, loops));
            cluster->first = first_part;
            cluster->end = grouping->cluster_count;
        }
    }
}
