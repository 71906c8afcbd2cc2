// Taking a terrain's samples, and finding the ground between them.
#include "scene/meshes/field.h"

#include "base/memory.h"
#include "image/convert.h"
#include "image/image.h"

#include <stdlib.h>

// The tangent of the most that a terrain may lean and count as upright: rounding, and no more.
#define MOST_TILT 1e-6

// --- Samples ---

static double column_spacing(const sp_height_field *field)
{
    return (double)field->size.x / (field->columns - 1);
}

static double row_spacing(const sp_height_field *field)
{
    return (double)field->size.y / (field->rows - 1);
}

sp_vec3 sp_field_position(const sp_height_field *field, int column, int row)
{
    return (sp_vec3){(float)(column * column_spacing(field) - field->size.x / 2.0),
                     sp_field_height(field, column, row),
                     (float)(field->size.y / 2.0 - row * row_spacing(field))};
}

// The upward unit normal of ground that rises by this much for each unit along X and along Z.
static sp_vec3 normal_of_slope(double along_x, double along_z)
{
    double length = sqrt(along_x * along_x + 1 + along_z * along_z);
    return (sp_vec3){(float)(-along_x / length), (float)(1 / length), (float)(-along_z / length)};
}

sp_vec3 sp_field_normal(const sp_height_field *field, int column, int row)
{
    int left = column - (column > 0);
    int right = column + (column < field->columns - 1);
    int top = row - (row > 0);
    int bottom = row + (row < field->rows - 1);
    double across = (double)sp_field_height(field, right, row) - sp_field_height(field, left, row);
    double up =
        (double)sp_field_height(field, column, top) - sp_field_height(field, column, bottom);
    return normal_of_slope(across / ((right - left) * column_spacing(field)),
                           up / ((bottom - top) * row_spacing(field)));
}

static bool check_side(const char *name, int samples)
{
    return (samples >= 2 && samples <= SP_MAX_TERRAIN_SAMPLES) ||
           sp_fail("%s is %d, but must be from 2 to %d", name, samples, SP_MAX_TERRAIN_SAMPLES);
}

static bool check_image(const sp_terrain_desc *desc)
{
    sp_image image;
    if (!sp_image_check_colors(desc->image, &image)) {
        return sp_fail("image: %s", sp_error());
    }
    if (image.layers > 1 || image.depth) {
        return sp_fail("image is a cube, an array or a volume");
    }
    if ((desc->columns && desc->columns != image.width) ||
        (desc->rows && desc->rows != image.height)) {
        return sp_fail("columns and rows are %d and %d, but the image is %dx%d", desc->columns,
                       desc->rows, image.width, image.height);
    }
    return check_side("the image's width", image.width) &&
           check_side("the image's height", image.height);
}

static bool check_source(const sp_terrain_desc *desc)
{
    int sources = !!desc->image + !!desc->heights16 + !!desc->heights + !!desc->height;
    if (sources != 1) {
        return sp_fail("one of image, heights16, heights and height must be set, but %d are",
                       sources);
    }
    return desc->image ? check_image(desc)
                       : check_side("columns", desc->columns) && check_side("rows", desc->rows);
}

// An image's are already in the field.
static float given_height(const sp_height_field *field, const sp_terrain_desc *desc, int column,
                          int row)
{
    size_t index = sp_field_index(field, column, row);
    if (desc->height) {
        sp_vec3 place = sp_field_position(field, column, row);
        return desc->height(desc->user, place.x, place.z);
    }
    if (desc->heights16) {
        return (float)desc->heights16[index] / UINT16_MAX;
    }
    return desc->heights ? desc->heights[index] : field->heights[index];
}

static bool take_samples(sp_height_field *field, const sp_terrain_desc *desc)
{
    if (desc->image) {
        sp_image level = sp_image_level(desc->image, 0, 0);
        sp_image floats = {SP_FORMAT_R32F, level.width, level.height, .data = field->heights};
        sp_convert_level(&level, &floats);
    }
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            float height = given_height(field, desc, column, row) * sp_or(desc->size.y, 1);
            if (!isfinite(height)) {
                return sp_fail("the height at column %d of row %d is %g", column, row, height);
            }
            field->heights[sp_field_index(field, column, row)] = height;
        }
    }
    return true;
}

sp_height_field *sp_field_create(const sp_terrain_desc *desc)
{
    if (!check_source(desc) || !sp_check_amount("size.x", desc->size.x) ||
        !sp_check_amount("size.y", desc->size.y) || !sp_check_amount("size.z", desc->size.z)) {
        return NULL;
    }
    int columns = desc->image ? desc->image->width : desc->columns;
    int rows = desc->image ? desc->image->height : desc->rows;
    sp_height_field *field =
        sp_alloc(1, sizeof *field + (size_t)columns * (size_t)rows * sizeof(float));
    if (!field) {
        return NULL;
    }
    field->users = 1;
    field->columns = columns;
    field->rows = rows;
    field->size.x = sp_or(desc->size.x, (float)(columns - 1));
    field->size.y = sp_or(desc->size.z, (float)(rows - 1));
    if (!take_samples(field, desc)) {
        free(field);
        return NULL;
    }
    return field;
}

// --- The ground ---

typedef struct ground {
    double height;
    double along_x; // How much it rises for each unit.
    double along_z;
} ground;

// Within the terrain. A cell is split from its first sample to its last, as in piece.c.
static ground ground_within(const sp_height_field *field, double x, double z)
{
    double across = (x + field->size.x / 2.0) / column_spacing(field);
    double down = (field->size.y / 2.0 - z) / row_spacing(field);
    across = fmin(fmax(across, 0), field->columns - 1);
    down = fmin(fmax(down, 0), field->rows - 1);
    int column = (int)fmin(across, field->columns - 2);
    int row = (int)fmin(down, field->rows - 2);
    across -= column;
    down -= row;

    bool upper = across >= down;
    double first = sp_field_height(field, column, row);
    double middle = sp_field_height(field, column + upper, row + !upper);
    double last = sp_field_height(field, column + 1, row + 1);
    double rise_across = upper ? middle - first : last - middle;
    double rise_down = upper ? last - middle : middle - first;
    return (ground){first + across * rise_across + down * rise_down,
                    rise_across / column_spacing(field), -rise_down / row_spacing(field)};
}

static bool ground_in_world(const sp_height_field *field, const sp_mat4 *world, double x, double z,
                            ground *found)
{
    const float(*m)[4] = world->m;
    double area = (double)m[0][0] * m[2][2] - (double)m[0][2] * m[2][0];
    if (!(fabsf(m[1][0]) + fabsf(m[1][2]) <= MOST_TILT * fabsf(m[1][1])) || area == 0) {
        return sp_fail("the terrain is tilted, or has been scaled to nothing");
    }
    x -= m[3][0];
    z -= m[3][2];
    double own_x = (x * m[2][2] - z * m[2][0]) / area;
    double own_z = (z * m[0][0] - x * m[0][2]) / area;
    ground own = ground_within(field, own_x, own_z);
    double rise_x = own.along_x * m[1][1] + m[0][1];
    double rise_z = own.along_z * m[1][1] + m[2][1];
    own_x = fmin(fmax(own_x, -field->size.x / 2.0), field->size.x / 2.0);
    own_z = fmin(fmax(own_z, -field->size.y / 2.0), field->size.y / 2.0);
    *found = (ground){own_x * m[0][1] + own.height * m[1][1] + own_z * m[2][1] + m[3][1],
                      (rise_x * m[2][2] - rise_z * m[0][2]) / area,
                      (rise_z * m[0][0] - rise_x * m[2][0]) / area};
    return true;
}

// The samples belong to the pieces' meshes, so that they follow a clone and go with the last piece.
static const sp_height_field *field_below(const sp_scene *scene, const sp_object_record *terrain)
{
    for (uint32_t slot = terrain->first_child; slot;) {
        const sp_object_record *child = sp_object_at(scene, slot);
        if (sp_mesh_at(scene, child->mesh)->field) {
            return sp_mesh_at(scene, child->mesh)->field;
        }
        slot = child->next_sibling;
    }
    sp_fail("the object is not a terrain");
    return NULL;
}

static bool find_ground(sp_scene *scene, sp_object terrain, float x, float z, ground *found)
{
    const sp_object_record *record = sp_object_find(scene, terrain);
    const sp_height_field *field = record ? field_below(scene, record) : NULL;
    if (!field) {
        return false;
    }
    if (!isfinite(x) || !isfinite(z)) {
        return sp_fail("the place is (%g, %g)", x, z);
    }
    sp_object_place(scene, sp_slot_of(terrain.id));
    return ground_in_world(field, &record->world, x, z, found);
}

float sp_terrain_height(sp_scene *scene, sp_object terrain, float x, float z)
{
    ground found = {0};
    if (!find_ground(scene, terrain, x, z, &found)) {
        sp_fail("%s: %s", __func__, sp_error());
    }
    return (float)found.height;
}

sp_vec3 sp_terrain_normal(sp_scene *scene, sp_object terrain, float x, float z)
{
    ground found = {0};
    if (!find_ground(scene, terrain, x, z, &found)) {
        sp_fail("%s: %s", __func__, sp_error());
        return (sp_vec3){0};
    }
    return normal_of_slope(found.along_x, found.along_z);
}
