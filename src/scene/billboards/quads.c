// Billboards as vertices. Each is turned in the world, and then carried back into its object, so
// that any material's vertex shader puts it in its place.
#include "base/memory.h"
#include "scene/billboards/set.h"

#include <stdlib.h>

enum {
    BATCH_SIZE = 128 // Billboards that fit the first cache with room to spare.
};

// A billboard's unit axes, in the world.
typedef struct quad_axes {
    sp_vec3 right;
    sp_vec3 up;
    sp_vec3 look; // Into its front.
} quad_axes;

typedef struct quad_job {
    const sp_billboard_set *set;
    const sp_carriage *carriage;
    const sp_sort_entry *order; // NULL keeps the set's own.
    sp_vec3 upright;            // The object's Y, in the world.
    sp_mat4 normal_to_object;
    bool mirrored;
} quad_job;

static inline sp_vec3 carry(const sp_mat4 *matrix, sp_vec3 direction)
{
    return sp_narrow(sp_affine_direction(matrix, sp_widen(direction)));
}

static inline sp_vec3 world_position(const quad_job *job, const sp_billboard *item)
{
    return job->set->emitter ? item->position
                             : sp_affine_point(&job->carriage->world, item->position);
}

static inline sp_vec3 unit_or(sp_vec3 v, sp_vec3 fallback)
{
    float squared = sp_vec3_dot(v, v);
    return squared >= FLT_MIN && squared <= FLT_MAX ? sp_vec3_scale(v, 1 / sqrtf(squared))
                                                    : fallback;
}

// Trees that faced the plane of the screen would swivel whenever the camera turned its head.
static inline sp_vec3 line_of_sight(const quad_job *job, const sp_billboard *item)
{
    const sp_facing *facing = &job->set->facing;
    return facing->from_eye ? sp_vec3_subtract(world_position(job, item), facing->eye)
                            : facing->axes.look;
}

// --- Sorting ---

// Upright billboards touch cylinders around the eye, so it is the radius that orders them.
static inline float depth_of(const quad_job *job, const sp_billboard *item)
{
    const sp_facing *facing = &job->set->facing;
    sp_vec3 offset = sp_vec3_subtract(world_position(job, item), facing->eye);
    if (!job->set->upright) {
        return sp_vec3_dot(offset, facing->axes.look);
    }
    offset = sp_vec3_step(offset, job->upright, -sp_vec3_dot(offset, job->upright));
    return sp_vec3_dot(offset, facing->from_eye ? offset : facing->axes.look);
}

static bool sort_quads(sp_billboard_sets *sets, quad_job *job)
{
    const sp_billboard_set *set = job->set;
    if (!SP_RESERVE(sets->entries, sets->entry_capacity, set->capacity) ||
        !sp_sorter_reserve(&sets->sorter, set->capacity)) {
        return false;
    }
    for (size_t i = 0; i < set->count; i++) {
        // The bits of a float grow with its magnitude, and the negative ones come after the rest.
        float depth = depth_of(job, &set->items[i]);
        uint32_t bits;
        memcpy(&bits, &depth, sizeof bits);
        sets->entries[i] = (sp_sort_entry){bits >> 31 ? bits : INT32_MAX - bits, (uint32_t)i, 0};
    }
    job->order = sp_sort(&sets->sorter, sets->entries, set->count);
    return job->order != NULL;
}

static inline const sp_billboard *item_at(const quad_job *job, size_t place)
{
    return &job->set->items[job->order ? job->order[place].item : place];
}

// --- Turning ---

static inline quad_axes streak_axes(const quad_job *job, const sp_billboard *item, sp_vec3 stretch)
{
    const sp_axes *camera = &job->set->facing.axes;
    sp_vec3 look = unit_or(line_of_sight(job, item), camera->look);
    sp_vec3 right = unit_or(sp_vec3_cross(stretch, look), camera->right);
    return (quad_axes){right, sp_vec3_cross(look, right), look};
}

static inline quad_axes turned_axes(const quad_job *job, const sp_billboard *item)
{
    const sp_axes *camera = &job->set->facing.axes;
    quad_axes axes = {camera->right, camera->up, camera->look};
    if (job->set->upright) {
        axes.up = job->upright;
        axes.right = unit_or(sp_vec3_cross(axes.up, line_of_sight(job, item)), camera->right);
        axes.look = sp_vec3_cross(axes.right, axes.up);
    }
    if (item->rotation == 0) {
        return axes;
    }
    float sine = sp_sin(item->rotation);
    float cosine = sp_cos(item->rotation);
    return (quad_axes){sp_vec3_step(sp_vec3_scale(axes.right, cosine), axes.up, -sine),
                       sp_vec3_step(sp_vec3_scale(axes.up, cosine), axes.right, sine), axes.look};
}

static inline sp_vec3 local_normal(const quad_job *job, sp_vec3 look)
{
    const sp_billboard_set *set = job->set;
    if (sp_vec3_is_zero(set->normal)) {
        return carry(&job->normal_to_object, sp_vec3_scale(look, -1));
    }
    return set->emitter ? carry(&job->normal_to_object, set->normal) : set->normal;
}

static inline void write_quad(const quad_job *job, const sp_billboard *item,
                              sp_vertex *restrict vertices)
{
    const sp_carriage *carriage = job->carriage;
    bool in_world = job->set->emitter != NULL;
    bool streak = !sp_vec3_is_zero(item->stretch);
    sp_vec3 stretch = streak && !in_world ? carry(&carriage->world, item->stretch) : item->stretch;
    quad_axes axes = streak ? streak_axes(job, item, stretch) : turned_axes(job, item);

    sp_vec2 half = sp_vec2_scale(item->size, carriage->scale / 2);
    sp_vec3 right = carry(&carriage->inverse, sp_vec3_scale(axes.right, half.x));
    sp_vec3 up =
        carry(&carriage->inverse, sp_vec3_step(sp_vec3_scale(axes.up, half.y), stretch, 0.5f));
    sp_vec3 middle =
        in_world ? sp_affine_point(&carriage->inverse, item->position) : item->position;
    if (job->set->upright && !streak) {
        middle = sp_vec3_add(middle, up);
    }
    sp_vec3 top = sp_vec3_add(middle, up);
    sp_vec3 foot = sp_vec3_subtract(middle, up);
    sp_vec3 normal = local_normal(job, axes.look);
    sp_rect uv = item->uv;
    // A mirrored object's fronts are anticlockwise, but these were turned after the mirroring.
    size_t top_right = job->mirrored ? 2 : 1;
    vertices[0] = (sp_vertex){sp_vec3_subtract(top, right), normal, {uv.x, uv.y}};
    vertices[top_right] = (sp_vertex){sp_vec3_add(top, right), normal, {uv.x + uv.width, uv.y}};
    vertices[3 - top_right] =
        (sp_vertex){sp_vec3_subtract(foot, right), normal, {uv.x, uv.y + uv.height}};
    vertices[3] =
        (sp_vertex){sp_vec3_add(foot, right), normal, {uv.x + uv.width, uv.y + uv.height}};
}

// Sorted billboards lie scattered in memory. Fetching a batch first lets the cache's misses
// overlap.
static void fill_vertices(void *user, void *bytes)
{
    const quad_job *job = user;
    sp_vertex *vertices = bytes;
    sp_billboard batch[BATCH_SIZE];
    for (size_t first = 0; first < job->set->count; first += BATCH_SIZE) {
        size_t left = job->set->count - first;
        size_t count = left < BATCH_SIZE ? left : BATCH_SIZE;
        for (size_t i = 0; i < count; i++) {
            batch[i] = *item_at(job, first + i);
        }
        for (size_t i = 0; i < count; i++) {
            write_quad(job, &batch[i], &vertices[(first + i) * SP_QUAD_VERTICES]);
        }
    }
}

static void fill_colors(void *user, void *bytes)
{
    const quad_job *job = user;
    sp_color *colors = bytes;
    for (size_t i = 0; i < job->set->count; i++) {
        sp_color color = item_at(job, i)->color;
        for (int vertex = 0; vertex < SP_QUAD_VERTICES; vertex++) {
            *colors++ = color;
        }
    }
}

// --- Buffers ---

static bool make_indices(sp_device *device, sp_mesh_record *mesh, size_t quads)
{
    static const uint32_t CORNERS[SP_QUAD_CORNERS] = {0, 1, 2, 2, 1, 3};
    size_t count = quads * SP_QUAD_CORNERS;
    uint32_t *indices = sp_alloc(count, sizeof *indices);
    if (!indices) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        indices[i] =
            (uint32_t)(i / SP_QUAD_CORNERS * SP_QUAD_VERTICES) + CORNERS[i % SP_QUAD_CORNERS];
    }
    sp_buffer buffer = sp_buffer_create(device, &(sp_buffer_desc){.kind = SP_BUFFER_INDEX32,
                                                                  .size = count * sizeof *indices,
                                                                  .data = indices,
                                                                  .name = "billboards"});
    free(indices);
    if (buffer.id) {
        sp_buffer_destroy(device, mesh->indices);
        mesh->indices = buffer;
    }
    return buffer.id != 0;
}

// The buffers follow the set's capacity, so that a count that comes and goes allocates nothing.
static bool reserve_quads(sp_device *device, sp_billboard_set *set, sp_mesh_record *mesh)
{
    if (set->count <= set->indexed_quads) {
        return true;
    }
    size_t vertices = set->capacity * SP_QUAD_VERTICES;
    bool reserved =
        sp_stream_reserve(device, &set->vertices, vertices * sizeof(sp_vertex), "billboards") &&
        sp_stream_reserve(device, &set->colors, vertices * sizeof(sp_color), "billboards") &&
        make_indices(device, mesh, set->capacity);
    mesh->vertices = set->vertices.buffer;
    mesh->colors = set->colors.buffer;
    set->indexed_quads = reserved ? set->capacity : 0;
    return reserved;
}

bool sp_write_quads(sp_scene *scene, sp_billboard_set *set, const sp_carriage *carriage)
{
    sp_device *device = scene->device;
    sp_mesh_record *mesh = sp_set_mesh(scene, set);
    const sp_mat4 *world = &carriage->world;
    float shrink = 1 / sp_greatest_scale(world);
    quad_job job = {
        .set = set,
        .carriage = carriage,
        .upright = sp_vec3_normalize(sp_narrow(sp_row_of(world, 1))),
        .normal_to_object = sp_mat4_multiply(sp_mat4_transpose(*world),
                                             sp_mat4_scaling((sp_vec3){shrink, shrink, shrink})),
        .mirrored = sp_affine_mirrors(world),
    };
    size_t vertices = set->count * SP_QUAD_VERTICES;
    return reserve_quads(device, set, mesh) &&
           (!set->facing.sorted || sort_quads(sp_sets_of(scene), &job)) &&
           sp_buffer_fill(device, mesh->vertices, vertices * sizeof(sp_vertex), fill_vertices,
                          &job) &&
           sp_buffer_fill(device, mesh->colors, vertices * sizeof(sp_color), fill_colors, &job);
}
