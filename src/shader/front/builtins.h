// HLSL's intrinsic functions, and the methods of its objects. check/signatures.c reads the letters.
#ifndef SP_SHADER_FRONT_BUILTINS_H
#define SP_SHADER_FRONT_BUILTINS_H

#include "shader/front/types.h"
#include "shader/ir/functions.h"

enum {
    SP_MAX_BUILTIN_ARGUMENTS = 8
};

struct sp_builtin_call;

typedef struct sp_intrinsic {
    const char *name;

    // A letter for the result, and one for each parameter. The arguments for T and V meet in one
    // type, T, whose base the family then changes.
    //   T     that type            V     the same, but no matrix     O  an output of it
    //   s     one scalar of it     b I U F  its shape, of bools, ints, uints or floats
    //   1-4   so many floats       5 6 8  one, two or four uints     N  int4
    //   B     one bool             S     a sampler                   v  void
    //   m     as mul() has it      t     T transposed                D  T, a square matrix
    //   A     an atomic's destination, which is T    n  one number, of any base
    //   x-z w  an output of one to three floats, or of four
    //   *     any arguments
    const char *types;

    // f: floats. n: numbers, with bools as ints. i: only integers. u: uints. a: as they are.
    char family;

    // One of these three says what it does. With none, it is refused by name.
    void (*lower)(const struct sp_builtin_call *call);
    sp_ir_function *function; // For each component.
    sp_ir_op op;              // Likewise.
} sp_intrinsic;

typedef struct sp_method {
    const char *name;

    // A letter for the result, and one for each parameter. Those after a | may be left out.
    //   e  the element    g  four of its scalars    f  float    F  float2    1-4  uints    v  void
    //   S  a sampler      C  one that compares      c  coordinates    l  the same without a layer
    //   b  a level or bias    r  a reference    x y  gradients    m  the least level
    //   p  a texel and its level    q  a texel    i  a level or a sample
    //   o  an offset, which a cube lacks    n  one number, of any base    L  all the sizes
    // These are outputs. A texture takes only those of the sizes that it has.
    //   W H  the width and height    D  the depth or layers    M  the mips or samples
    //   u  a uint    t  a status
    const char *types;
    unsigned forms; // The sp_object_forms that have it.
    void (*lower)(const struct sp_builtin_call *call);
    sp_ir_method access;
    int component;
} sp_method;

// The first of its name that takes so many arguments, or else the first; NULL if there is none.
const sp_intrinsic *sp_find_intrinsic(const char *name, uint32_t argument_count);

// An object's next method of a name, after `previous`, which may be NULL.
const sp_method *sp_next_method(const sp_object_kind *kind, const char *name,
                                const sp_method *previous);

// Why a texture or a buffer cannot be used, or why memory cannot hold a type; or NULL.
const char *sp_obstacle_to_object(sp_types *types, const sp_type *object);
const char *sp_obstacle_to_memory(sp_types *types, const sp_type *type);

// Whether a letter of a method's types stands for a parameter, on this kind of object.
static inline bool sp_method_takes(const sp_object_kind *kind, char letter)
{
    bool is_cube = kind->traits & SP_OBJECT_CUBE;
    switch (letter) {
    case 'o':
        return !is_cube;
    case 'H':
        return kind->axes > 1;
    case 'D':
        return (kind->traits & SP_OBJECT_LAYERED) || (kind->axes == 3 && !is_cube);
    default:
        return letter != '|';
    }
}

#endif
