// The triangles of one piece of a terrain, at any level of detail.
#ifndef SP_SCENE_MESHES_PIECE_H
#define SP_SCENE_MESHES_PIECE_H

#include "scene/meshes/field.h"

// A rectangle of cells, from one sample to another.
typedef struct sp_piece {
    int left;
    int top;
    int right;
    int bottom;
} sp_piece;

// What makes one piece after another. The owner sets the first three.
typedef struct sp_piece_maker {
    const sp_height_field *field;
    const sp_color *colors; // Of each sample, or NULL.
    sp_vec2 repeat;

    // These two are of the last piece that was made.
    sp_geometry geometry;
    float error; // The most that a sample lies above or below it.

    sp_piece piece;
    uint32_t *numbers; // For each of the piece's samples: its vertex plus one, or 0.
} sp_piece_maker;

// Makes room for pieces of up to `side` cells each way. Free it even if this fails.
bool sp_piece_maker_reserve(sp_piece_maker *maker, int side);
void sp_piece_maker_free(sp_piece_maker *maker);

// Makes a piece from cells that are about `step` samples wide, which neither side is shorter than.
void sp_make_piece(sp_piece_maker *maker, sp_piece piece, int step);

#endif
