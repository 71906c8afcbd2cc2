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
    //   p  a texel and its level    q  a texel    i  a level    o  an offset, which a cube lacks
    //   d  an output of a size      D  the same, if it has layers    t  an output of a status
    //   L  the sizes, with any layers
    //   *  any arguments, for a method that is refused by name
    const char *types;
    sp_ir_method access;
    int component;
} sp_method;

// The first of its name that takes so many arguments, or else the first; NULL if there is none.
const sp_intrinsic *sp_find_intrinsic(const char *name, uint32_t argument_count);

// The next of its name after `previous`, which may be NULL.
const sp_method *sp_next_method(const char *name, const sp_method *previous);

// Whether the back ends have this kind of object.
bool sp_is_supported_texture(sp_types *types, const sp_type *object);

// Whether a letter of a method's types stands for a parameter, on this kind of object.
static inline bool sp_method_takes(const sp_object_kind *kind, char letter)
{
    return letter != '|' && !(letter == 'o' && (kind->traits & SP_OBJECT_CUBE)) &&
           !(letter == 'D' && !(kind->traits & SP_OBJECT_LAYERED));
}

#endif
