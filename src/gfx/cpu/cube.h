// The faces of a cube map, in Direct3D's order.
#ifndef SP_GFX_CPU_CUBE_H
#define SP_GFX_CPU_CUBE_H

// Face f looks along axis f / 2, negated if f is odd. u and v run along these axes.
typedef struct sp_cube_face {
    int u_axis;
    int u_sign;
    int v_axis;
    int v_sign;
} sp_cube_face;

static const sp_cube_face sp_cube_faces[6] = {
    {2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1},
};

#endif
