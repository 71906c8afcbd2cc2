// The public calls on a set's billboards.
#include "base/memory.h"
#include "scene/billboards/set.h"

static bool check_billboard(const sp_billboard *item)
{
    sp_rect uv = item->uv;
    sp_vec2 size = item->size;
    return sp_check_vec3("position", item->position) && sp_check_amount("size.x", size.x) &&
           sp_check_amount("size.y", size.y) &&
           (isfinite(2 * sp_vec2_dot(size, size)) || sp_fail("size is too great")) &&
           (isfinite(item->rotation) || sp_fail("rotation is %g", item->rotation)) &&
           sp_check_color("color", item->color) &&
           (isfinite(uv.x + uv.y + uv.width + uv.height) || sp_fail("uv is not finite")) &&
           sp_check_vec3("stretch", item->stretch);
}

static bool check_array(const sp_billboard *items, const char *field, int count)
{
    return (count >= 0 || sp_fail("%s is %d", field, count)) &&
           (items || !count || sp_fail("billboards is NULL"));
}

static bool check_billboards(const sp_billboard *items, int count)
{
    if (count > SP_MAX_BILLBOARDS) {
        return sp_fail("count is %d, but the most is %d", count, SP_MAX_BILLBOARDS);
    }
    if (!check_array(items, "count", count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!check_billboard(&items[i])) {
            return sp_fail("billboard %d: %s", i, sp_error());
        }
    }
    return true;
}

static sp_billboard complete(sp_billboard item)
{
    item.size.x = sp_or(item.size.x, 1);
    item.size.y = sp_or(item.size.y, item.size.x);
    item.color = sp_color_or(item.color, SP_WHITE);
    if (item.uv.x == 0 && item.uv.y == 0 && item.uv.width == 0 && item.uv.height == 0) {
        item.uv = (sp_rect){0, 0, 1, 1};
    }
    return item;
}

static bool replace_items(sp_scene *scene, sp_billboard_set *set, const sp_billboard *items,
                          int count)
{
    if (set->emitter) {
        return sp_fail("it is an emitter, which makes its own billboards");
    }
    if (!check_billboards(items, count) || !SP_RESERVE(set->items, set->capacity, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        set->items[i] = complete(items[i]);
    }
    set->count = (size_t)count;
    sp_set_changed(scene, set);
    return true;
}

sp_object sp_billboards_create(sp_scene *scene, const sp_billboards_desc *desc)
{
    sp_billboards_desc given = desc ? *desc : (sp_billboards_desc){0};
    sp_billboard_set *set = sp_set_create(scene, &given);
    if (set && replace_items(scene, set, given.billboards, given.count)) {
        return set->object;
    }
    if (set) {
        sp_object_destroy(scene, set->object);
    }
    sp_fail("billboards: %s", sp_error());
    return (sp_object){0};
}

bool sp_billboards_set(sp_scene *scene, sp_object set, const sp_billboard *billboards, int count)
{
    sp_billboard_set *found = sp_set_find(scene, set);
    return found && (replace_items(scene, found, billboards, count) ||
                     sp_fail_in_object(sp_set_object(scene, found)->name));
}

int sp_billboards_count(sp_scene *scene, sp_object set)
{
    const sp_billboard_set *found = sp_set_find(scene, set);
    return found ? (int)found->count : 0;
}

int sp_billboards_read(sp_scene *scene, sp_object set, sp_billboard *billboards, int capacity)
{
    const sp_billboard_set *found = sp_set_find(scene, set);
    if (!found || !check_array(billboards, "capacity", capacity)) {
        return 0;
    }
    int count = (int)found->count < capacity ? (int)found->count : capacity;
    for (int i = 0; i < count; i++) {
        billboards[i] = found->items[i];
    }
    return count;
}
