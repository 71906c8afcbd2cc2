// Cutting a terrain into pieces, and giving each its meshes.
#include "base/memory.h"
#include "scene/meshes/piece.h"

#include <stdlib.h>

enum {
    DEFAULT_PIECE_SIZE = 32,
    LEAST_PIECE_SIZE = 8,
    MOST_PIECE_SIZE = 128,
    // With fewer cells along a side, a level is nearly all border, and saves little.
    LEAST_CELLS = 3
};

// A level takes over at this many times its error, which is then two pixels of a picture that is
// 1080 high and takes in 60 degrees.
#define ERRORS_AWAY 500.0f

// Flat ground has no error, but its colours and normals blur. So it also waits for this many cells.
#define CELLS_AWAY 24.0f

// Each level lasts for at least a quarter of the distance at which it began.
#define LEAST_GROWTH 1.25f

typedef struct builder {
    sp_scene *scene;
    sp_terrain_desc desc; // With its defaults.
    sp_height_field *field;
    sp_piece_maker maker;
    sp_object root;
} builder;

static bool check_desc(const sp_terrain_desc *desc)
{
    if (desc->piece_size < LEAST_PIECE_SIZE || desc->piece_size > MOST_PIECE_SIZE) {
        return sp_fail("piece_size is %d, but must be from %d to %d", desc->piece_size,
                       LEAST_PIECE_SIZE, MOST_PIECE_SIZE);
    }
    return sp_check_amount("detail", desc->detail) &&
           (isfinite(desc->repeat.x + desc->repeat.y) ||
            sp_fail("repeat is (%g, %g)", desc->repeat.x, desc->repeat.y));
}

// Pieces share samples, which must look the same in each even if the function rolls dice.
static sp_color *paint(const sp_height_field *field, const sp_terrain_desc *desc)
{
    sp_color *colors = sp_alloc((size_t)field->columns * (size_t)field->rows, sizeof *colors);
    for (int row = 0; colors && row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            sp_color color = desc->color(desc->user, sp_field_position(field, column, row),
                                         sp_field_normal(field, column, row));
            if (!sp_check_color("the colour", color)) {
                sp_fail("at column %d of row %d, %s", column, row, sp_error());
                free(colors);
                return NULL;
            }
            colors[sp_field_index(field, column, row)] = color;
        }
    }
    return colors;
}

static bool add_levels(builder *job, sp_mesh mesh, sp_piece piece)
{
    const sp_height_field *field = job->field;
    float spacing = fmaxf(field->size.x / (float)(field->columns - 1),
                          field->size.y / (float)(field->rows - 1));
    int width = piece.right - piece.left;
    int depth = piece.bottom - piece.top;
    int side = width < depth ? width : depth;
    sp_mesh_level levels[SP_MAX_MESH_LEVELS];
    int count = 0;
    bool made = true;
    float nearer = 0;
    for (int step = 2; made && step * LEAST_CELLS <= side; step *= 2) {
        sp_make_piece(&job->maker, piece, step);
        float distance = fmaxf(job->maker.error * ERRORS_AWAY, (float)step * spacing * CELLS_AWAY);
        distance = fmaxf(distance * job->desc.detail, nearer * LEAST_GROWTH);
        if (distance > nearer && isfinite(distance)) {
            levels[count] =
                (sp_mesh_level){sp_mesh_create(job->scene, &job->maker.geometry), distance};
            made = levels[count++].mesh.id != 0;
            nearer = distance;
        }
    }
    made = made && sp_mesh_set_levels(job->scene, mesh, levels, count);
    for (int i = 0; i < count; i++) {
        sp_mesh_destroy(job->scene, levels[i].mesh);
    }
    return made;
}

// The piece's object keeps its mesh, and no handle is left by which that could part from the field.
static bool add_piece(builder *job, sp_piece piece)
{
    sp_scene *scene = job->scene;
    sp_make_piece(&job->maker, piece, 1);
    sp_mesh mesh = sp_mesh_create(scene, &job->maker.geometry);
    if (!mesh.id) {
        return false;
    }
    sp_mesh_at(scene, sp_slot_of(mesh.id))->field = job->field;
    job->field->users++;
    bool added = (job->desc.no_levels || add_levels(job, mesh, piece)) &&
                 sp_object_create(scene, &(sp_object_desc){mesh, job->desc.material, job->root}).id;
    sp_mesh_destroy(scene, mesh);
    return added;
}

// The cells are shared out evenly, so that no piece is a sliver.
static bool add_pieces(builder *job)
{
    int size = job->desc.piece_size;
    int width = job->field->columns - 1;
    int depth = job->field->rows - 1;
    int columns = (width + size - 1) / size;
    int rows = (depth + size - 1) / size;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            sp_piece piece = {column * width / columns, row * depth / rows,
                              (column + 1) * width / columns, (row + 1) * depth / rows};
            if (!add_piece(job, piece)) {
                return false;
            }
        }
    }
    return true;
}

static bool build(builder *job)
{
    const sp_terrain_desc *desc = &job->desc;
    sp_color *colors = desc->color ? paint(job->field, desc) : NULL;
    job->maker = (sp_piece_maker){job->field, colors, desc->repeat};
    if ((colors || !desc->color) && sp_piece_maker_reserve(&job->maker, desc->piece_size)) {
        job->root = sp_object_create(job->scene, NULL);
    }
    bool built = job->root.id && add_pieces(job);
    sp_piece_maker_free(&job->maker);
    free(colors);
    return built;
}

static sp_object create(sp_scene *scene, sp_terrain_desc desc)
{
    desc.piece_size = desc.piece_size ? desc.piece_size : DEFAULT_PIECE_SIZE;
    desc.detail = sp_or(desc.detail, 1);
    desc.repeat = (sp_vec2){sp_or(desc.repeat.x, 1), sp_or(desc.repeat.y, 1)};
    bool valid =
        sp_scene_exists(scene) && check_desc(&desc) &&
        (!desc.material.id || sp_shared_find(&scene->materials, desc.material.id, "material"));
    builder job = {scene, desc, valid ? sp_field_create(&desc) : NULL};
    if (!job.field) {
        return (sp_object){0};
    }
    if (!build(&job)) {
        sp_object_destroy(scene, job.root);
        job.root = (sp_object){0};
    }
    sp_field_release(job.field);
    return job.root;
}

sp_object sp_terrain_create(sp_scene *scene, const sp_terrain_desc *desc)
{
    sp_object terrain = create(scene, desc ? *desc : (sp_terrain_desc){0});
    if (!terrain.id) {
        sp_fail("terrain: %s", sp_error());
    }
    return terrain;
}
