// An object's sort key depends on nothing but itself and the view, and the sort is stable, so
// culling some objects never changes the order of the rest.
#include "scene/queue.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

enum {
    // Opaque objects go roughly near to far: by a distance's exponent and five more bits.
    DEPTH_BITS = 13,
    // The frustum's six, and two again, since they are tested four at a time.
    PLANES = 8,
    NEAR_PLANE = 4
};

typedef struct culler {
    float normal[3][PLANES];
    float absolute[3][PLANES];
    float d[PLANES];
} culler;

// The entries of the objects in sight: opaque ones from the front of the array, and blended ones
// backwards from its end.
typedef struct selection {
    sp_sort_entry *opaque_end;
    sp_sort_entry *blended_start;
    uint32_t *shown; // These three are as in sp_queue.
    int culled;
    bool follows_camera;
} selection;

// The loop over the objects is compiled once for each of these, so that a view that needs no layers
// and no levels pays nothing for them.
typedef enum selection_kind {
    SELECT_ANY,
    SELECT_PLAIN,
    SELECT_PLAIN_CASTERS,
} selection_kind;

// What holds for a whole selection. These are copies, so that the compiler can tell that writing an
// entry changes none of them.
typedef struct selector {
    sp_scene scene;
    sp_queue_view view;
    culler frustum;
    // From the top, an opaque object's key holds the shading, the material, the mirroring, the mesh
    // and the depth.
    int state_shift;
    int shading_shift;
} selector;

sp_frustum sp_culling_frustum(sp_mat4 view_projection)
{
    static const sp_mat4 SHRINK = {
        {{0.999f, 0, 0, 0}, {0, 0.999f, 0, 0}, {0, 0, 1 - 2e-5f, 0}, {0, 0, 1e-5f, 1}}};
    return sp_frustum_from_matrix(sp_mat4_multiply(view_projection, SHRINK));
}

static culler make_culler(sp_mat4 view_projection)
{
    sp_frustum frustum = sp_culling_frustum(view_projection);
    culler made;
    for (int i = 0; i < PLANES; i++) {
        sp_plane plane = frustum.planes[i % SP_COUNT_OF(frustum.planes)];
        const float parts[3] = {plane.normal.x, plane.normal.y, plane.normal.z};
        for (int axis = 0; axis < 3; axis++) {
            made.normal[axis][i] = parts[axis];
            made.absolute[axis][i] = fabsf(parts[axis]);
        }
        made.d[i] = plane.d;
    }
    return made;
}

// Also gives how far the box's centre is beyond the near plane.
static inline bool out_of_sight(const culler *frustum, const sp_box *box, float *depth)
{
    float distances[PLANES];
    int32_t outside[PLANES];
    // Unrolled in full, it may no longer be seen as SIMD, and then costs twice as much.
#pragma GCC unroll 2
    for (int i = 0; i < PLANES; i++) {
        distances[i] = frustum->normal[0][i] * box->center.x +
                       frustum->normal[1][i] * box->center.y +
                       frustum->normal[2][i] * box->center.z + frustum->d[i];
        float reach = frustum->absolute[0][i] * box->extent.x +
                      frustum->absolute[1][i] * box->extent.y +
                      frustum->absolute[2][i] * box->extent.z;
        outside[i] = -(distances[i] + reach < 0);
    }
    *depth = distances[NEAR_PLANE];
    uint64_t pairs[PLANES / 2];
    memcpy(pairs, outside, sizeof pairs);
    return pairs[0] | pairs[1] | pairs[2] | pairs[3];
}

static inline uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint32_t near_to_far(float depth)
{
    return depth > 0 ? bits_of(depth) >> (31 - DEPTH_BITS) : 0;
}

static inline uint32_t far_to_near(float depth)
{
    uint32_t bits = bits_of(depth);
    return bits >> 31 ? bits : INT32_MAX - bits;
}

// Most materials cast the same shadow as the plain one, so their objects share a draw.
static inline bool shapes_shadow(const sp_material_record *material)
{
    return material->shading == SP_SHADING_MASKED || material->desc.shaders.vertex;
}

// The slot breaks ties, since these are stored backwards.
static inline uint64_t blended_key(const sp_material_record *material, float depth, uint32_t slot)
{
    uint64_t order = (uint64_t)(material->desc.order - INT8_MIN);
    return (order << 32 | far_to_near(depth)) << SP_POOL_SLOT_BITS | slot;
}

static ALWAYS_INLINE void consider(selection *chosen, const selector *rules, uint32_t slot,
                                   selection_kind kind)
{
    const sp_scene *scene = &rules->scene;
    const sp_queue_view *view = &rules->view;
    const sp_object_record *object = sp_object_at(scene, slot);
    bool plain = kind != SELECT_ANY;
    bool shadows = plain ? kind == SELECT_PLAIN_CASTERS : view->shadows;
    if (!sp_object_takes_part(object, shadows ? SP_OBJECT_NO_SHADOW : 0) ||
        !(plain || object->inherited_layers & view->layers)) {
        return;
    }
    const sp_material_record *material = sp_material_at(scene, object->material);
    if (shadows && material->blended) {
        return;
    }
    float depth;
    if (out_of_sight(&rules->frustum, &object->box, &depth) && !view->no_culling &&
        !material->desc.shaders.vertex) {
        chosen->culled++;
        return;
    }
    uint32_t mesh = object->mesh;
    if (!plain && sp_mesh_at(scene, mesh)->levels) {
        chosen->follows_camera = true;
        mesh = sp_shown_mesh(scene, object, view->camera);
        if (!mesh) {
            chosen->culled++;
            return;
        }
    }
    chosen->shown[slot] = mesh;
    uint32_t state = object->material << 1 | object->mirrored;
    uint64_t rank = (uint64_t)material->shading << rules->shading_shift | state;
    if (shadows && !shapes_shadow(material)) {
        rank = state = 0;
    }
    if (material->blended) {
        *--chosen->blended_start = (sp_sort_entry){blended_key(material, depth, slot), slot, state};
    } else {
        uint64_t key = rank << rules->state_shift | (uint64_t)mesh << DEPTH_BITS;
        *chosen->opaque_end++ = (sp_sort_entry){key | near_to_far(depth), slot, state};
    }
}

static ALWAYS_INLINE void consider_all(selection *chosen, const selector *rules,
                                       selection_kind kind)
{
    for (uint32_t slot = 1; slot < rules->scene.objects.slot_count; slot++) {
        consider(chosen, rules, slot, kind);
    }
}

static selection select_objects(sp_queue *queue, const sp_scene *scene, sp_queue_view view)
{
    view.layers = view.layers ? view.layers : UINT32_MAX;
    const selector rules = {
        .scene = *scene,
        .view = view,
        .frustum = make_culler(view.view_projection),
        .state_shift = DEPTH_BITS + sp_bit_length(scene->meshes.slot_count - 1),
        .shading_shift = 1 + sp_bit_length(scene->materials.slot_count - 1),
    };
    const uint32_t count = scene->objects.slot_count;
    selection chosen = {queue->entries, queue->entries + count, queue->shown};
    if (view.only) {
        for (size_t i = 0; i < view.only_count; i++) {
            consider(&chosen, &rules, view.only[i], SELECT_ANY);
        }
    } else if (view.layers != UINT32_MAX || scene->meshes_with_levels) {
        consider_all(&chosen, &rules, SELECT_ANY);
    } else if (view.shadows) {
        consider_all(&chosen, &rules, SELECT_PLAIN_CASTERS);
    } else {
        consider_all(&chosen, &rules, SELECT_PLAIN);
    }
    return chosen;
}

static inline void write_instance(sp_instance *restrict instance, const sp_object_record *object)
{
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 4; row++) {
            instance->columns[column][row] = object->world.m[row][column];
        }
    }
    instance->tint = object->tint;
    instance->pose = object->pose;
}

// Billboards have no corners of their own, and may gain some while the queue stays as it is.
static bool draws_nothing(const sp_mesh_record *mesh, bool shadows)
{
    return shadows ? !mesh->triangle_count : mesh->positions && !mesh->corner_count;
}

// Sorts entries, writes their instances from `first_instance` on, and appends their runs.
static bool append(sp_queue *queue, const sp_scene *scene, sp_sort_entry *entries, int count,
                   sp_instance *instances, int first_instance)
{
    const sp_sort_entry *sorted = count ? sp_sort(&queue->sorter, entries, (size_t)count) : entries;
    if (!sorted) {
        return false;
    }
    const sp_object_record *objects = sp_object_at(scene, 0);
    const uint32_t *shown = queue->shown;
    instances += first_instance;
    for (int i = 0; i < count;) {
        int first = i;
        uint32_t state = sorted[i].group;
        uint32_t mesh = shown[sorted[i].item];
        for (; i < count && sorted[i].group == state && shown[sorted[i].item] == mesh; i++) {
            write_instance(&instances[i], &objects[sorted[i].item]);
        }
        if (draws_nothing(sp_mesh_at(scene, mesh), queue->view.shadows)) {
            continue;
        }
        if (!SP_RESERVE(queue->runs, queue->run_capacity, queue->run_count + 1)) {
            return false;
        }
        queue->runs[queue->run_count++] =
            (sp_run){mesh, state >> 1, state & 1, first_instance + first, i - first};
    }
    return true;
}

typedef struct queue_filling {
    sp_queue *queue;
    const sp_scene *scene;
    int opaque;
    int blended;
    sp_sort_entry *blended_entries;
    bool failed;
} queue_filling;

static void fill(void *user, void *instances)
{
    queue_filling *job = user;
    sp_queue *queue = job->queue;
    job->failed = !append(queue, job->scene, queue->entries, job->opaque, instances, 0);
    queue->opaque_run_count = queue->run_count;
    job->failed = job->failed || !append(queue, job->scene, job->blended_entries, job->blended,
                                         instances, job->opaque);
}

static bool build(sp_queue *queue, sp_scene *scene, const sp_queue_view *view)
{
    size_t slots = scene->objects.slot_count;
    if (!SP_RESERVE(queue->entries, queue->entry_capacity, slots) ||
        !SP_RESERVE(queue->shown, queue->shown_capacity, slots)) {
        return false;
    }
    sp_scene_place(scene);
    if (scene->pose_hooks && !scene->pose_hooks->upload(scene)) {
        return false;
    }
    selection chosen = select_objects(queue, scene, *view);
    queue_filling job = {
        .queue = queue,
        .scene = scene,
        .opaque = (int)(chosen.opaque_end - queue->entries),
        .blended = (int)(queue->entries + slots - chosen.blended_start),
        .blended_entries = chosen.blended_start,
    };
    queue->culled = chosen.culled;
    queue->follows_camera = chosen.follows_camera;
    queue->objects = job.opaque + job.blended + queue->culled;
    queue->run_count = 0;
    queue->opaque_run_count = 0;
    size_t size = (size_t)(job.opaque + job.blended) * sizeof(sp_instance);
    return sp_stream_reserve(scene->device, &queue->stream, size, "instances") &&
           sp_buffer_fill(scene->device, queue->stream.buffer, size, fill, &job) && !job.failed;
}

static bool serves_view(const sp_queue *queue, const sp_queue_view *b)
{
    const sp_queue_view *a = &queue->view;
    bool same = a->no_culling == b->no_culling && a->shadows == b->shadows &&
                a->layers == b->layers && !a->only && !b->only &&
                (!queue->follows_camera || sp_vec3_is_zero(sp_vec3_subtract(a->camera, b->camera)));
    for (int i = 0; i < 16; i++) {
        same &= a->view_projection.m[i / 4][i % 4] == b->view_projection.m[i / 4][i % 4];
    }
    return same;
}

bool sp_queue_update(sp_queue *queue, sp_scene *scene, const sp_queue_view *view)
{
    if (queue->scene_version == scene->version && serves_view(queue, view)) {
        return true;
    }
    queue->view = *view;
    bool built = build(queue, scene, view);
    queue->scene_version = built ? scene->version : 0;
    queue->builds++;
    return built;
}

void sp_queue_free(sp_queue *queue, sp_device *device)
{
    sp_buffer_destroy(device, queue->stream.buffer);
    sp_sorter_free(&queue->sorter);
    free(queue->runs);
    free(queue->entries);
    free(queue->shown);
}
