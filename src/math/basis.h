// The three axes of a rotation, shared by quaternions and matrices.
#ifndef SP_MATH_BASIS_H
#define SP_MATH_BASIS_H

#include <southpaw/math.h>

typedef struct sp_basis {
    sp_vec3 right, up, forward;
} sp_basis;

// An orthonormal basis, whatever the arguments.
sp_basis sp_basis_look(sp_vec3 forward, sp_vec3 up);

#endif
