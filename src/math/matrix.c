#include "math/basis.h"

static sp_vec3 row_of(const sp_mat4 *m, int row)
{
    return (sp_vec3){m->m[row][0], m->m[row][1], m->m[row][2]};
}

static sp_mat4 from_rows(sp_vec3 x, sp_vec3 y, sp_vec3 z, sp_vec3 translation)
{
    return (sp_mat4){{
        {x.x, x.y, x.z, 0},
        {y.x, y.y, y.z, 0},
        {z.x, z.y, z.z, 0},
        {translation.x, translation.y, translation.z, 1},
    }};
}

sp_mat4 sp_mat4_identity(void)
{
    return sp_mat4_scaling((sp_vec3){1, 1, 1});
}

sp_mat4 sp_mat4_translation(sp_vec3 offset)
{
    return from_rows((sp_vec3){1, 0, 0}, (sp_vec3){0, 1, 0}, (sp_vec3){0, 0, 1}, offset);
}

sp_mat4 sp_mat4_scaling(sp_vec3 scale)
{
    return (sp_mat4){{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {0, 0, 0, 1}}};
}

sp_mat4 sp_mat4_rotation(sp_quat rotation)
{
    return sp_mat4_compose((sp_vec3){1, 1, 1}, rotation, (sp_vec3){0});
}

static sp_mat4 turn_towards(int from, int to, float angle)
{
    sp_mat4 m = sp_mat4_identity();
    m.m[from][from] = m.m[to][to] = sp_cos(angle);
    m.m[from][to] = sp_sin(angle);
    m.m[to][from] = -m.m[from][to];
    return m;
}

sp_mat4 sp_mat4_rotation_x(float angle)
{
    return turn_towards(1, 2, angle);
}

sp_mat4 sp_mat4_rotation_y(float angle)
{
    return turn_towards(2, 0, angle);
}

sp_mat4 sp_mat4_rotation_z(float angle)
{
    return turn_towards(0, 1, angle);
}

sp_mat4 sp_mat4_compose(sp_vec3 scale, sp_quat rotation, sp_vec3 translation)
{
    sp_quat q = rotation;
    sp_vec3 twice = {2 * q.x, 2 * q.y, 2 * q.z};
    float xx = twice.x * q.x, xy = twice.x * q.y, xw = twice.x * q.w;
    float yy = twice.y * q.y, yz = twice.y * q.z, yw = twice.y * q.w;
    float zz = twice.z * q.z, zx = twice.z * q.x, zw = twice.z * q.w;
    return from_rows(sp_vec3_scale((sp_vec3){1 - yy - zz, xy + zw, zx - yw}, scale.x),
                     sp_vec3_scale((sp_vec3){xy - zw, 1 - zz - xx, yz + xw}, scale.y),
                     sp_vec3_scale((sp_vec3){zx + yw, yz - xw, 1 - xx - yy}, scale.z), translation);
}

void sp_mat4_decompose(sp_mat4 m, sp_vec3 *scale, sp_quat *rotation, sp_vec3 *translation)
{
    sp_vec3 x = row_of(&m, 0);
    sp_vec3 y = row_of(&m, 1);
    sp_vec3 z = row_of(&m, 2);
    *scale = (sp_vec3){sp_vec3_length(x), sp_vec3_length(y), sp_vec3_length(z)};
    if (sp_vec3_dot(sp_vec3_cross(x, y), z) < 0) {
        scale->x = -scale->x;
    }
    // An axis that is scaled to nothing follows from the other two, or is any at right angles.
    sp_vec3 forward = scale->z != 0 ? z : sp_vec3_cross(x, y);
    if (scale->z == 0 && (scale->x == 0) != (scale->y == 0)) {
        forward = sp_basis_look(sp_vec3_add(x, y), (sp_vec3){0}).right;
    }
    sp_vec3 up = scale->y != 0 ? y : sp_vec3_cross(forward, x);
    *rotation = sp_quat_look(forward, up);
    *translation = row_of(&m, 3);
}

sp_mat4 sp_mat4_multiply(sp_mat4 a, sp_mat4 b)
{
    sp_mat4 product;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            product.m[row][column] = a.m[row][0] * b.m[0][column] + a.m[row][1] * b.m[1][column] +
                                     a.m[row][2] * b.m[2][column] + a.m[row][3] * b.m[3][column];
        }
    }
    return product;
}

sp_mat4 sp_mat4_transpose(sp_mat4 m)
{
    sp_mat4 transposed;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            transposed.m[row][column] = m.m[column][row];
        }
    }
    return transposed;
}

// In double precision, as a projection's cofactors are small differences of large products.
static double cofactor(const sp_mat4 *m, int row, int column)
{
    const float *a = m->m[(row + 1) % 4];
    const float *b = m->m[(row + 2) % 4];
    const float *c = m->m[(row + 3) % 4];
    int x = (column + 1) % 4;
    int y = (column + 2) % 4;
    int z = (column + 3) % 4;
    double minor = a[x] * ((double)b[y] * c[z] - (double)b[z] * c[y]) +
                   a[y] * ((double)b[z] * c[x] - (double)b[x] * c[z]) +
                   a[z] * ((double)b[x] * c[y] - (double)b[y] * c[x]);
    return (row + column) % 2 ? -minor : minor;
}

static double determinant(const sp_mat4 *m)
{
    double sum = 0;
    for (int row = 0; row < 4; row++) {
        sum += m->m[row][3] * cofactor(m, row, 3);
    }
    return sum;
}

float sp_mat4_determinant(sp_mat4 m)
{
    return (float)determinant(&m);
}

sp_mat4 sp_mat4_inverse(sp_mat4 m)
{
    sp_mat4 inverse = {0};
    double divisor = determinant(&m);
    if (divisor == 0 || !isfinite(divisor)) {
        return inverse;
    }
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            inverse.m[column][row] = (float)(cofactor(&m, row, column) / divisor);
        }
    }
    return inverse;
}

// The cofactors are the inverse transpose times the determinant, so only its sign is needed.
sp_mat4 sp_mat4_normal(sp_mat4 world)
{
    sp_vec3 x = row_of(&world, 0);
    sp_vec3 y = row_of(&world, 1);
    sp_vec3 z = row_of(&world, 2);
    sp_vec3 across = sp_vec3_cross(y, z);
    float sign = sp_vec3_dot(x, across) < 0 ? -1.0f : 1.0f;
    return from_rows(sp_vec3_scale(across, sign), sp_vec3_scale(sp_vec3_cross(z, x), sign),
                     sp_vec3_scale(sp_vec3_cross(x, y), sign), (sp_vec3){0});
}
