// The frame of one texel around each level of a texture.
#include "gfx/cpu/cube.h"
#include "gfx/cpu/texture.h"

#include <stdlib.h>
#include <string.h>

static void frame_wrapped(sp_cpu_texture *texture, int mip, int layer)
{
    int width = texture->widths[mip];
    int height = texture->heights[mip];
    size_t texel = (size_t)texture->texel_bytes;
    for (int y = 0; y < height; y++) {
        uint8_t *row = sp_cpu_texel(texture, mip, layer, 0, y);
        memcpy(row - texel, row + (size_t)(width - 1) * texel, texel);
        memcpy(row + (size_t)width * texel, row, texel);
    }
    size_t row_bytes = (size_t)(width + 2) * texel;
    memcpy(sp_cpu_texel(texture, mip, layer, -1, -1),
           sp_cpu_texel(texture, mip, layer, -1, height - 1), row_bytes);
    memcpy(sp_cpu_texel(texture, mip, layer, -1, height), sp_cpu_texel(texture, mip, layer, -1, 0),
           row_bytes);
}

// From half texels about the face's centre to a texel.
static int texel_along(int halves, int size)
{
    int texel = (halves + size) / 2;
    return texel < size ? texel : size - 1;
}

// Directions are in half texels, so the cube's faces lie at plus and minus its size.
static void copy_from_neighbour(sp_cpu_texture *texture, int mip, int layer, int x, int y)
{
    int face = layer % 6;
    int size = texture->widths[mip];
    const sp_cube_face *own = &sp_cube_faces[face];
    int direction[3];
    direction[face / 2] = face % 2 ? -size : size;
    direction[own->u_axis] = own->u_sign * (2 * x + 1 - size);
    direction[own->v_axis] = own->v_sign * (2 * y + 1 - size);

    int axis = abs(direction[own->u_axis]) > size ? own->u_axis : own->v_axis;
    int neighbour = axis * 2 + (direction[axis] < 0);
    const sp_cube_face *other = &sp_cube_faces[neighbour];
    memcpy(sp_cpu_texel(texture, mip, layer, x, y),
           sp_cpu_texel(texture, mip, layer - face + neighbour,
                        texel_along(other->u_sign * direction[other->u_axis], size),
                        texel_along(other->v_sign * direction[other->v_axis], size)),
           (size_t)texture->texel_bytes);
}

static void frame_cube(sp_cpu_texture *texture, int mip, int first)
{
    int size = texture->widths[mip];
    for (int face = first; face < first + 6; face++) {
        for (int i = -1; i < size; i++) {
            copy_from_neighbour(texture, mip, face, i, -1);
            copy_from_neighbour(texture, mip, face, size, i);
            copy_from_neighbour(texture, mip, face, i + 1, size);
            copy_from_neighbour(texture, mip, face, -1, i + 1);
        }
    }
}

void sp_cpu_texture_frame(sp_cpu_texture *texture, int mip, int layer)
{
    if (texture->cube) {
        frame_cube(texture, mip, layer - layer % 6);
    } else {
        frame_wrapped(texture, mip, layer);
    }
}

void sp_cpu_texture_written(const sp_cpu_texture *texture)
{
    sp_cpu_texture *owner = texture->owner;
    for (int i = 0; i < texture->extent.layers; i++) {
        int layer = texture->first_layer + i;
        if (!owner->cube || i == 0 || layer % 6 == 0) {
            sp_cpu_texture_frame(owner, texture->first_mip, layer);
        }
    }
    owner->resolution = 0;
}
