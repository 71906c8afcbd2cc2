// Levels of detail. A level has none of its own, so there are no cycles and no chains.
#include "scene/meshes/levels.h"

#include "base/memory.h"

sp_mesh_record *sp_plain_mesh_find(const sp_scene *scene, sp_mesh mesh)
{
    sp_mesh_record *record =
        sp_scene_exists(scene) ? sp_shared_find(&scene->meshes, mesh.id, "mesh") : NULL;
    if (record && (record->deformer || !record->positions)) {
        sp_fail("the mesh %s",
                record->deformer ? "has influences or morph targets" : "is that of billboards");
        return NULL;
    }
    return record;
}

// Culling comes before the choice of a level, so the box must hold whichever is chosen.
static void cover_levels(const sp_scene *scene, sp_mesh_record *mesh)
{
    const sp_mesh_levels *levels = mesh->levels;
    sp_bounds own = sp_box_to_bounds(levels->own_box);
    sp_bounds bounds = mesh->corner_count ? own : sp_bounds_empty();
    bool any = false;
    mesh->convex = levels->own_convex;
    for (int i = 0; i < levels->count; i++) {
        const sp_mesh_record *level = sp_mesh_at(scene, levels->meshes[i]);
        if (level->corner_count) {
            bounds = sp_bounds_merge(bounds, sp_box_to_bounds(level->box));
            mesh->convex &= level->convex;
            any = true;
        }
    }
    mesh->box = any ? sp_box_from_bounds(bounds) : levels->own_box;
}

static void publish(sp_scene *scene, uint32_t slot)
{
    sp_mesh_record *mesh = sp_mesh_at(scene, slot);
    if (mesh->levels) {
        cover_levels(scene, mesh);
    }
    sp_mesh_moved(scene, slot);
    mesh->revision = scene->version;
}

static bool has_level(const sp_mesh_record *mesh, uint32_t level)
{
    for (int i = 0; mesh && mesh->levels && i < mesh->levels->count; i++) {
        if (mesh->levels->meshes[i] == level) {
            return true;
        }
    }
    return false;
}

void sp_mesh_changed(sp_scene *scene, uint32_t slot)
{
    sp_mesh_record *mesh = sp_mesh_at(scene, slot);
    sp_mesh_measure(mesh);
    if (mesh->levels) {
        mesh->levels->own_box = mesh->box;
        mesh->levels->own_convex = mesh->convex;
    }
    publish(scene, slot);
    for (uint32_t other = 1; mesh->level_users && other < scene->meshes.slot_count; other++) {
        if (has_level(sp_pool_at(&scene->meshes, other), slot)) {
            publish(scene, other);
        }
    }
}

static bool check_level(const sp_scene *scene, sp_mesh mesh, sp_mesh_level level, float nearer)
{
    if (!sp_check_amount("distance", level.distance)) {
        return false;
    }
    if (level.distance <= nearer) {
        return sp_fail("distance is %g, but must be more than %g", level.distance, nearer);
    }
    if (!level.mesh.id) {
        return true;
    }
    const sp_mesh_record *record = sp_plain_mesh_find(scene, level.mesh);
    return record && (level.mesh.id != mesh.id || sp_fail("a mesh cannot be its own level")) &&
           (!record->levels || sp_fail("the mesh has levels of its own"));
}

static bool check_levels(const sp_scene *scene, sp_mesh mesh, const sp_mesh_level *levels,
                         int count)
{
    if (count < 0 || count > SP_MAX_MESH_LEVELS) {
        return sp_fail("count is %d, but must be from 0 to %d", count, SP_MAX_MESH_LEVELS);
    }
    if (count && !levels) {
        return sp_fail("levels is NULL");
    }
    if (count && sp_mesh_at(scene, sp_slot_of(mesh.id))->level_users) {
        return sp_fail("the mesh is a level of another");
    }
    for (int i = 0; i < count; i++) {
        if (!check_level(scene, mesh, levels[i], i ? levels[i - 1].distance : 0)) {
            return sp_fail("level %d: %s", i, sp_error());
        }
    }
    return true;
}

static bool replace_levels(sp_scene *scene, uint32_t slot, const sp_mesh_level *levels, int count)
{
    sp_mesh_levels *fresh = count ? sp_alloc(1, sizeof *fresh) : NULL;
    if (count && !fresh) {
        return false;
    }
    sp_mesh_record *mesh = sp_mesh_at(scene, slot);
    if (mesh->levels) {
        mesh->box = mesh->levels->own_box;
        mesh->convex = mesh->levels->own_convex;
    }
    if (fresh) {
        scene->meshes_with_levels++;
        *fresh = (sp_mesh_levels){.count = count, .own_box = mesh->box, .own_convex = mesh->convex};
        for (int i = 0; i < count; i++) {
            fresh->meshes[i] = sp_slot_of(levels[i].mesh.id);
            fresh->squared_distances[i] = levels[i].distance * levels[i].distance;
            sp_mesh_at(scene, fresh->meshes[i])->level_users += fresh->meshes[i] != 0;
        }
    }
    sp_mesh_levels_destroy(scene, mesh->levels);
    mesh->levels = fresh;
    publish(scene, slot);
    return true;
}

bool sp_mesh_set_levels(sp_scene *scene, sp_mesh mesh, const sp_mesh_level *levels, int count)
{
    return (sp_plain_mesh_find(scene, mesh) && check_levels(scene, mesh, levels, count) &&
            replace_levels(scene, sp_slot_of(mesh.id), levels, count)) ||
           sp_fail("%s: %s", __func__, sp_error());
}
