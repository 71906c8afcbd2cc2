// Generated shapes. Each is made of grids, with u to the right and v down as seen from outside.
#include "base/memory.h"
#include "scene/geometry.h"
#include "scene/values.h"

// One row of a surface of revolution: a circle about Y.
typedef struct ring {
    float radius;
    float y;
    sp_vec2 normal; // Outward, and up.
    float v;
} ring;

// Gives row `row` of a profile that has `rows` cells.
typedef ring profile(const sp_shape *shape, int row, int rows);

// The cosine and sine of step / steps of a turn, exact at each quarter so that seams and poles
// close.
static sp_vec2 turn(int step, int steps)
{
    int quarters = 4 * step / steps;
    float angle = (float)(4 * step % steps) / (float)steps * (SP_PI / 2);
    sp_vec2 point = {sp_cos(angle), sp_sin(angle)};
    for (int i = 0; i < quarters; i++) {
        point = (sp_vec2){-point.y, point.x};
    }
    return point;
}

static void add_vertex(sp_geometry *geometry, const sp_shape *shape, sp_vec3 position,
                       sp_vec3 normal, sp_vec2 uv)
{
    geometry->vertices[geometry->vertex_count++] =
        (sp_vertex){position, normal, {uv.x * shape->repeat.x, uv.y * shape->repeat.y}};
}

// Leaves out the triangles that collapse at a pole, a tip or the middle of a cap.
static void add_triangle(sp_geometry *geometry, int a, int b, int c)
{
    const sp_vertex *vertices = geometry->vertices;
    const int corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        if (sp_vec3_is_zero(sp_vec3_subtract(vertices[corners[i]].position,
                                             vertices[corners[(i + 1) % 3]].position))) {
            return;
        }
    }
    for (int i = 0; i < 3; i++) {
        geometry->indices[geometry->index_count++] = (uint32_t)corners[i];
    }
}

// Joins the last (rows + 1) * (columns + 1) vertices.
static void join_grid(sp_geometry *geometry, int columns, int rows)
{
    int stride = columns + 1;
    int first = geometry->vertex_count - stride * (rows + 1);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            int corner = first + row * stride + column;
            add_triangle(geometry, corner, corner + 1, corner + stride);
            add_triangle(geometry, corner + stride, corner + 1, corner + stride + 1);
        }
    }
}

// A face of a box, `lift` times its size from the centre.
static void add_face(sp_geometry *geometry, const sp_shape *shape, sp_vec3 along_u, sp_vec3 along_v,
                     float lift)
{
    sp_vec3 normal = sp_vec3_cross(along_u, along_v);
    for (int row = 0; row <= shape->rows; row++) {
        for (int column = 0; column <= shape->columns; column++) {
            sp_vec2 uv = {(float)column / (float)shape->columns, (float)row / (float)shape->rows};
            // Faces that count a shared edge from opposite ends get the same positions this way.
            float x = (float)(2 * column - shape->columns) / (float)(2 * shape->columns);
            float y = (float)(2 * row - shape->rows) / (float)(2 * shape->rows);
            sp_vec3 unit =
                sp_vec3_step(sp_vec3_step(sp_vec3_scale(normal, lift), along_u, x), along_v, y);
            add_vertex(geometry, shape, sp_vec3_multiply(unit, shape->size), normal, uv);
        }
    }
    join_grid(geometry, shape->columns, shape->rows);
}

static void add_box(sp_geometry *geometry, const sp_shape *shape)
{
    static const sp_vec3 FACES[6][2] = {
        {{1, 0, 0}, {0, -1, 0}},  {{0, 0, 1}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}},
        {{0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},
    };
    for (int i = 0; i < 6; i++) {
        add_face(geometry, shape, FACES[i][0], FACES[i][1], 0.5f);
    }
}

static void revolve(sp_geometry *geometry, const sp_shape *shape, profile *ring_at, int rows)
{
    for (int row = 0; row <= rows; row++) {
        ring circle = ring_at(shape, row, rows);
        for (int column = 0; column <= shape->columns; column++) {
            // The point of a pole serves one triangle, so it takes the middle of that triangle's
            // normals and texture: to its left at the top, and to its right at the bottom.
            int half_steps = 2 * column + (circle.radius != 0 ? 0 : row == 0 ? -1 : 1);
            sp_vec2 around = turn(half_steps + 2 * shape->columns, 2 * shape->columns);
            sp_vec3 outward = {-around.y, 0, around.x};
            sp_vec3 position = sp_vec3_step((sp_vec3){0, circle.y, 0}, outward, circle.radius);
            sp_vec3 normal =
                sp_vec3_step((sp_vec3){0, circle.normal.y, 0}, outward, circle.normal.x);
            float u = sp_clamp((float)half_steps / (float)(2 * shape->columns), 0, 1);
            add_vertex(geometry, shape, position, normal, (sp_vec2){u, circle.v});
        }
    }
    join_grid(geometry, shape->columns, rows);
}

// The top (side 1) or bottom (side -1) of a cylinder, mapped as that of a box.
static void add_cap(sp_geometry *geometry, const sp_shape *shape, float side)
{
    sp_vec3 normal = {0, side, 0};
    sp_vec3 middle = sp_vec3_scale(normal, shape->height / 2);
    int center = geometry->vertex_count;
    add_vertex(geometry, shape, middle, normal, (sp_vec2){0.5f, 0.5f});
    for (int column = 0; column < shape->columns; column++) {
        sp_vec2 around = turn(2 * column, 2 * shape->columns);
        sp_vec3 outward = {-around.y, 0, around.x};
        add_vertex(geometry, shape, sp_vec3_step(middle, outward, shape->radius), normal,
                   (sp_vec2){(1 + outward.x) / 2, (1 - side * outward.z) / 2});
    }
    for (int column = 0; column < shape->columns; column++) {
        int here = center + 1 + column;
        int next = center + 1 + (column + 1) % shape->columns;
        add_triangle(geometry, center, side > 0 ? next : here, side > 0 ? here : next);
    }
}

static ring sphere_ring(const sp_shape *shape, int row, int rows)
{
    sp_vec2 down = turn(row, 2 * rows);
    return (ring){
        shape->radius * down.y, shape->radius * down.x, {down.y, down.x}, (float)row / (float)rows};
}

static ring cylinder_ring(const sp_shape *shape, int row, int rows)
{
    float v = (float)row / (float)rows;
    return (ring){shape->radius, shape->height * (0.5f - v), {1, 0}, v};
}

static ring cone_ring(const sp_shape *shape, int row, int rows)
{
    ring circle = cylinder_ring(shape, row, rows);
    circle.radius *= circle.v;
    circle.normal = sp_vec2_normalize((sp_vec2){shape->height, shape->radius});
    return circle;
}

// Two halves of a sphere with one row between them. v follows the length along the surface.
static ring capsule_ring(const sp_shape *shape, int row, int rows)
{
    bool lower = row > rows / 2;
    ring circle = sphere_ring(shape, row - lower, rows - 1);
    float arc = SP_PI * shape->radius;
    circle.y += lower ? -shape->height / 2 : shape->height / 2;
    circle.v = (circle.v * arc + (lower ? shape->height : 0)) / (arc + shape->height);
    return circle;
}

// The seam is on the inside, so the middle of the texture faces outward.
static ring torus_ring(const sp_shape *shape, int row, int rows)
{
    sp_vec2 around = turn(row, rows);
    sp_vec2 normal = {-around.x, around.y};
    return (ring){shape->radius + shape->tube_radius * normal.x, shape->tube_radius * normal.y,
                  normal, (float)row / (float)rows};
}

typedef struct shape_kind {
    profile *ring_at; // NULL if the shape is made of faces.
    int default_rows;
    int least_rows;
} shape_kind;

static const shape_kind KINDS[] = {
    [SP_SHAPE_BOX] = {NULL, 1, 1},
    [SP_SHAPE_PLANE] = {NULL, 1, 1},
    [SP_SHAPE_SPHERE] = {sphere_ring, 16, 2},
    [SP_SHAPE_CYLINDER] = {cylinder_ring, 1, 1},
    [SP_SHAPE_CONE] = {cone_ring, 8, 1},
    [SP_SHAPE_CAPSULE] = {capsule_ring, 8, 1},
    [SP_SHAPE_TORUS] = {torus_ring, 16, 3},
};

static bool check_cells(const char *field, int cells, int least)
{
    return (cells >= least && cells < SP_MAX_GEOMETRY_VERTICES) ||
           sp_fail("%s is %d, but must be from %d to %d", field, cells, least,
                   SP_MAX_GEOMETRY_VERTICES - 1);
}

static bool complete_shape(sp_shape *shape)
{
    if (!sp_check_choice("kind", (int)shape->kind, SP_SHAPE_TORUS)) {
        return false;
    }
    const shape_kind *kind = &KINDS[shape->kind];
    shape->size =
        (sp_vec3){sp_or(shape->size.x, 1), sp_or(shape->size.y, 1), sp_or(shape->size.z, 1)};
    shape->radius = sp_or(shape->radius, 0.5f);
    shape->height = sp_or(shape->height, 1);
    shape->tube_radius = sp_or(shape->tube_radius, shape->radius / 3);
    shape->columns = shape->columns ? shape->columns : kind->ring_at ? 32 : 1;
    shape->rows = shape->rows ? shape->rows : kind->default_rows;
    shape->repeat = (sp_vec2){sp_or(shape->repeat.x, 1), sp_or(shape->repeat.y, 1)};
    return sp_check_amount("size.x", shape->size.x) && sp_check_amount("size.y", shape->size.y) &&
           sp_check_amount("size.z", shape->size.z) && sp_check_amount("radius", shape->radius) &&
           sp_check_amount("height", shape->height) &&
           sp_check_amount("tube_radius", shape->tube_radius) &&
           (shape->kind != SP_SHAPE_TORUS || shape->tube_radius <= shape->radius ||
            sp_fail("tube_radius is %g, which is more than the radius", shape->tube_radius)) &&
           (isfinite(shape->repeat.x + shape->repeat.y) || sp_fail("repeat is not finite")) &&
           check_cells("columns", shape->columns, kind->ring_at ? 3 : 1) &&
           check_cells("rows", shape->rows, kind->least_rows);
}

static int grid_rows(const sp_shape *shape)
{
    return shape->kind == SP_SHAPE_CAPSULE ? 2 * shape->rows + 1 : shape->rows;
}

static int cap_count(const sp_shape *shape)
{
    return shape->kind == SP_SHAPE_CYLINDER ? 2 : shape->kind == SP_SHAPE_CONE;
}

static sp_geometry *allocate_for(const sp_shape *shape)
{
    int64_t grids = shape->kind == SP_SHAPE_BOX ? 6 : 1;
    int64_t vertices = (grids * (grid_rows(shape) + 1) + cap_count(shape)) * (shape->columns + 1);
    int64_t indices = (6 * grids * grid_rows(shape) + 3 * cap_count(shape)) * shape->columns;
    if (vertices > SP_MAX_GEOMETRY_VERTICES) {
        sp_fail("%d columns and %d rows make %.0f vertices, but the limit is %d", shape->columns,
                shape->rows, (double)vertices, SP_MAX_GEOMETRY_VERTICES);
        return NULL;
    }
    sp_geometry *geometry = sp_alloc(1, sizeof *geometry);
    if (geometry) {
        geometry->vertices = sp_alloc((size_t)vertices, sizeof *geometry->vertices);
        geometry->indices = sp_alloc((size_t)indices, sizeof *geometry->indices);
        if (geometry->vertices && geometry->indices) {
            return geometry;
        }
    }
    sp_geometry_destroy(geometry);
    return NULL;
}

sp_geometry *sp_geometry_create(const sp_shape *desc)
{
    sp_shape shape = desc ? *desc : (sp_shape){0};
    sp_geometry *geometry = complete_shape(&shape) ? allocate_for(&shape) : NULL;
    if (!geometry) {
        sp_fail("shape: %s", sp_error());
        return NULL;
    }
    if (shape.kind == SP_SHAPE_BOX) {
        add_box(geometry, &shape);
    } else if (shape.kind == SP_SHAPE_PLANE) {
        add_face(geometry, &shape, (sp_vec3){1, 0, 0}, (sp_vec3){0, 0, -1}, 0);
    } else {
        revolve(geometry, &shape, KINDS[shape.kind].ring_at, grid_rows(&shape));
    }
    for (int cap = 0; cap < cap_count(&shape); cap++) {
        add_cap(geometry, &shape, cap == 0 ? -1.0f : 1.0f);
    }
    return geometry;
}
