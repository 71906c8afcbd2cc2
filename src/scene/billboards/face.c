// Which sets must be turned for a camera, and the boxes by which they are culled. A box holds its
// set however that is turned, so a camera changes nothing that the rest of the scene can notice.
#include "scene/billboards/set.h"

sp_mat4 sp_set_world(sp_scene *scene, const sp_billboard_set *set)
{
    return sp_object_describe(scene, set->object).world;
}

float sp_greatest_scale(const sp_mat4 *world)
{
    float greatest = 0;
    for (int axis = 0; axis < 3; axis++) {
        sp_vec3 along = sp_narrow(sp_row_of(world, axis));
        float squared = sp_vec3_dot(along, along);
        greatest = squared > greatest ? squared : greatest;
    }
    return sqrtf(greatest);
}

static sp_carriage carriage_of(sp_scene *scene, const sp_billboard_set *set)
{
    sp_mat4 world = sp_set_world(scene, set);
    return (sp_carriage){world, sp_mat4_inverse(world),
                         set->emitter ? 1 : sp_greatest_scale(&world)};
}

static sp_spread measure(const sp_billboard_set *set)
{
    sp_spread spread = {.bounds = sp_bounds_empty()};
    float reach_squared = 0;
    for (size_t i = 0; i < set->count; i++) {
        const sp_billboard *item = &set->items[i];
        sp_vec2 corner = {item->size.x / 2, set->upright ? item->size.y : item->size.y / 2};
        float squared = sp_vec2_dot(corner, corner);
        reach_squared = squared > reach_squared ? squared : reach_squared;
        spread.bounds =
            sp_bounds_add(spread.bounds, sp_vec3_step(item->position, item->stretch, 0.5f));
        if (!sp_vec3_is_zero(item->stretch)) {
            spread.streaks = true;
            spread.bounds =
                sp_bounds_add(spread.bounds, sp_vec3_step(item->position, item->stretch, -0.5f));
        }
    }
    spread.reach = sqrtf(reach_squared);
    return spread;
}

// A corner stays within a ball in the world, which is an ellipsoid within the object.
static sp_box local_box(const sp_billboard_set *set, const sp_carriage *carriage)
{
    sp_box box = sp_box_from_bounds(set->spread.bounds);
    if (set->emitter) {
        box = sp_affine_box(&carriage->inverse, &box);
    }
    sp_mat4 columns = sp_mat4_transpose(carriage->inverse);
    sp_vec4 ellipsoid = {sp_vec3_length(sp_narrow(sp_row_of(&columns, 0))),
                         sp_vec3_length(sp_narrow(sp_row_of(&columns, 1))),
                         sp_vec3_length(sp_narrow(sp_row_of(&columns, 2))), 0};
    box.extent =
        sp_vec4_add(box.extent, sp_vec4_scale(ellipsoid, set->spread.reach * carriage->scale));
    return box;
}

static bool same_point(sp_vec3 a, sp_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Returns false if there is nothing to draw: the set is empty, or its object is flat.
static bool fit_box(sp_scene *scene, const sp_billboard_set *set, const sp_carriage *carriage)
{
    if (!set->count || carriage->inverse.m[3][3] == 0) {
        return false;
    }
    sp_box box = local_box(set, carriage);
    sp_vec3 center = sp_narrow(box.center);
    sp_vec3 extent = sp_narrow(box.extent);
    if (!sp_vec3_is_finite(center) || !sp_vec3_is_finite(extent)) {
        return false;
    }
    sp_mesh_record *mesh = sp_set_mesh(scene, set);
    if (!same_point(center, sp_narrow(mesh->box.center)) ||
        !same_point(extent, sp_narrow(mesh->box.extent))) {
        mesh->box = box;
        sp_mesh_moved(scene, sp_slot_of(set->mesh.id));
    }
    return true;
}

void sp_set_changed(sp_scene *scene, sp_billboard_set *set)
{
    set->spread = measure(set);
    set->faced = false;
    sp_carriage carriage = carriage_of(scene, set);
    fit_box(scene, set, &carriage);
}

static bool same_facing(const sp_facing *a, const sp_facing *b)
{
    bool same = a->from_eye == b->from_eye && a->sorted == b->sorted &&
                same_point(a->eye, b->eye) && same_point(a->axes.look, b->axes.look) &&
                same_point(a->axes.right, b->axes.right);
    for (int row = 0; same && row < 4; row++) {
        same =
            same_point(sp_narrow(sp_row_of(&a->world, row)), sp_narrow(sp_row_of(&b->world, row)));
    }
    return same;
}

static bool face(sp_scene *scene, sp_billboard_set *set, const sp_shot *shot,
                 const sp_frustum *frustum)
{
    sp_carriage carriage = carriage_of(scene, set);
    const sp_object_record *object = sp_set_object(scene, set);
    uint32_t layers = shot->view.layers;
    if (!sp_object_takes_part(object, 0) || (layers && !(layers & object->inherited_layers))) {
        return true;
    }
    sp_mesh_record *mesh = sp_set_mesh(scene, set);
    mesh->faced_corners = 0;
    if (!fit_box(scene, set, &carriage)) {
        return true;
    }
    const sp_material_desc *material = &sp_material_at(scene, object->material)->desc;
    sp_bounds bounds = sp_box_to_bounds(sp_affine_box(&carriage.world, &mesh->box));
    if (!shot->view.no_culling && !material->shaders.vertex &&
        !sp_frustum_overlaps_bounds(*frustum, bounds)) {
        return true;
    }
    bool from_eye = shot->camera.projection != SP_PROJECTION_ORTHOGRAPHIC &&
                    (set->upright || set->spread.streaks);
    sp_facing facing = {
        .world = carriage.world,
        .axes = sp_camera_axes(&shot->camera),
        .eye = from_eye ? shot->camera.position : (sp_vec3){0},
        .from_eye = from_eye,
        .sorted = material->alpha_mode == SP_ALPHA_BLEND,
    };
    if (!set->faced || !same_facing(&set->facing, &facing)) {
        set->facing = facing;
        set->faced = sp_write_quads(scene, set, &carriage);
    }
    mesh->faced_corners = set->faced ? (int)set->count * SP_QUAD_CORNERS : 0;
    return set->faced || sp_fail_in_object(object->name);
}

bool sp_face_sets(sp_scene *scene, const sp_shot *shot)
{
    sp_frustum frustum = sp_culling_frustum(sp_camera_view_projection(&shot->camera, shot->size));
    sp_scene_place(scene);
    bool faced = true;
    for (size_t slot = 0; faced && slot < sp_sets_of(scene)->slot_count; slot++) {
        sp_billboard_set *set = sp_set_at(scene, slot);
        faced = !set || face(scene, set, shot, &frustum);
    }
    return faced;
}
