// Every level of a piece keeps all the samples of its border. So any two neighbours meet edge for
// edge, whichever levels they show, and neither has to know of the other or hang a skirt.
#include "scene/meshes/piece.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct sample {
    int column;
    int row;
} sample;

bool sp_piece_maker_reserve(sp_piece_maker *maker, int side)
{
    size_t samples = (size_t)(side + 1) * (size_t)(side + 1);
    sp_geometry *geometry = &maker->geometry;
    geometry->vertices = sp_alloc(samples, sizeof *geometry->vertices);
    geometry->indices = sp_alloc(6 * samples, sizeof *geometry->indices);
    geometry->colors = maker->colors ? sp_alloc(samples, sizeof *geometry->colors) : NULL;
    maker->numbers = sp_alloc(samples, sizeof *maker->numbers);
    return geometry->vertices && geometry->indices && (geometry->colors || !maker->colors) &&
           maker->numbers;
}

void sp_piece_maker_free(sp_piece_maker *maker)
{
    free(maker->geometry.vertices);
    free(maker->geometry.indices);
    free(maker->geometry.colors);
    free(maker->numbers);
}

static uint32_t vertex_at(sp_piece_maker *maker, sample at)
{
    const sp_height_field *field = maker->field;
    sp_piece piece = maker->piece;
    sp_geometry *geometry = &maker->geometry;
    int place = (at.row - piece.top) * (piece.right - piece.left + 1) + at.column - piece.left;
    if (!maker->numbers[place]) {
        int vertex = geometry->vertex_count++;
        maker->numbers[place] = (uint32_t)vertex + 1;
        geometry->vertices[vertex] = (sp_vertex){
            sp_field_position(field, at.column, at.row),
            sp_field_normal(field, at.column, at.row),
            {(float)at.column / (float)(field->columns - 1) * maker->repeat.x,
             (float)at.row / (float)(field->rows - 1) * maker->repeat.y},
        };
        if (maker->colors) {
            geometry->colors[vertex] = maker->colors[sp_field_index(field, at.column, at.row)];
        }
    }
    return maker->numbers[place] - 1;
}

// Positive if they go clockwise.
static int twice_area(sample a, sample b, sample c)
{
    return (b.column - a.column) * (c.row - a.row) - (b.row - a.row) * (c.column - a.column);
}

// The most that a sample within a triangle of a cell lies off it.
static float error_of(const sp_height_field *field, sp_piece cell, const sample corners[3])
{
    double area = twice_area(corners[0], corners[1], corners[2]);
    double most = 0;
    for (int row = cell.top; row <= cell.bottom; row++) {
        for (int column = cell.left; column <= cell.right; column++) {
            double sum = 0;
            bool within = true;
            for (int i = 0; within && i < 3; i++) {
                int weight =
                    twice_area(corners[(i + 1) % 3], corners[(i + 2) % 3], (sample){column, row});
                sum += (double)weight * sp_field_height(field, corners[i].column, corners[i].row);
                within = weight >= 0;
            }
            if (within) {
                most = fmax(most, fabs(sum / area - sp_field_height(field, column, row)));
            }
        }
    }
    return (float)fmin(most, FLT_MAX);
}

static void add_triangle(sp_piece_maker *maker, sp_piece cell, sample a, sample b, sample c)
{
    const sample corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        maker->geometry.indices[maker->geometry.index_count++] = vertex_at(maker, corners[i]);
    }
    if (cell.right - cell.left > 1) {
        maker->error = fmaxf(maker->error, error_of(maker->field, cell, corners));
    }
}

// Joins one side of a cell to its middle: by one triangle, or by one for each step along a border.
static void add_fan(sp_piece_maker *maker, sp_piece cell, sample from, sample to, bool border)
{
    sample middle = {(cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2};
    int steps = border ? abs(to.column - from.column) + abs(to.row - from.row) : 1;
    sample stride = {(to.column - from.column) / steps, (to.row - from.row) / steps};
    for (int i = 0; i < steps; i++) {
        sample next = {from.column + stride.column, from.row + stride.row};
        add_triangle(maker, cell, middle, from, next);
        from = next;
    }
}

static void add_cell(sp_piece_maker *maker, sp_piece cell)
{
    sp_piece piece = maker->piece;
    const sample corners[4] = {{cell.left, cell.top},
                               {cell.right, cell.top},
                               {cell.right, cell.bottom},
                               {cell.left, cell.bottom}};
    const bool borders[4] = {cell.top == piece.top, cell.right == piece.right,
                             cell.bottom == piece.bottom, cell.left == piece.left};
    if (cell.right - cell.left == 1 || !(borders[0] || borders[1] || borders[2] || borders[3])) {
        add_triangle(maker, cell, corners[0], corners[1], corners[2]);
        add_triangle(maker, cell, corners[0], corners[2], corners[3]);
        return;
    }
    for (int side = 0; side < 4; side++) {
        add_fan(maker, cell, corners[side], corners[(side + 1) % 4], borders[side]);
    }
}

void sp_make_piece(sp_piece_maker *maker, sp_piece piece, int step)
{
    int width = piece.right - piece.left;
    int depth = piece.bottom - piece.top;
    maker->piece = piece;
    maker->geometry.vertex_count = 0;
    maker->geometry.index_count = 0;
    maker->error = 0;
    memset(maker->numbers, 0, (size_t)(width + 1) * (size_t)(depth + 1) * sizeof *maker->numbers);
    int columns = width / step;
    int rows = depth / step;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            add_cell(maker, (sp_piece){piece.left + column * width / columns,
                                       piece.top + row * depth / rows,
                                       piece.left + (column + 1) * width / columns,
                                       piece.top + (row + 1) * depth / rows});
        }
    }
}
