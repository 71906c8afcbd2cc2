// HLSL's types, and the conversions between them.
#ifndef SP_SHADER_FRONT_TYPES_H
#define SP_SHADER_FRONT_TYPES_H

#include "shader/front/tokens.h"
#include "shader/ir/ir.h"

// docs/limits.md states these.
enum {
    SP_MAX_TYPE_SCALARS = 1 << 18,
    SP_MAX_TYPE_DEPTH = 32,
};

// What one scalar is. Where two meet in an operation, the later wins.
typedef enum sp_base {
    SP_BASE_BOOL,
    SP_BASE_MIN12INT,
    SP_BASE_MIN16INT,
    SP_BASE_INT,
    SP_BASE_MIN16UINT,
    SP_BASE_UINT,
    SP_BASE_MIN10FLOAT,
    SP_BASE_MIN16FLOAT,
    SP_BASE_HALF,
    SP_BASE_FLOAT,
    SP_BASE_DOUBLE,
    SP_BASE_HANDLE, // An object, as one more than its index among the IR's resources.
} sp_base;

typedef enum sp_type_kind {
    SP_TYPE_SCALAR,
    SP_TYPE_VECTOR,
    SP_TYPE_MATRIX,
    SP_TYPE_OBJECT,
    SP_TYPE_ARRAY,
    SP_TYPE_STRUCT,
    SP_TYPE_VOID,
} sp_type_kind;

typedef enum sp_object_class {
    SP_OBJECT_TEXTURE, // Typed buffers too.
    SP_OBJECT_STRUCTURED_BUFFER,
    SP_OBJECT_RAW_BUFFER,
    SP_OBJECT_SAMPLER,
    SP_OBJECT_STREAM,
    SP_OBJECT_PATCH,           // Only a name, for it is an array.
    SP_OBJECT_UNTYPED_TEXTURE, // Direct3D 9's, which only a sampler's state can name.
    SP_OBJECT_EFFECT,          // A string, a state or a shader, which is read and left out.
} sp_object_class;

typedef enum sp_object_trait {
    SP_OBJECT_LAYERED = 1,
    SP_OBJECT_CUBE = 2,
    SP_OBJECT_MULTISAMPLED = 4,
    SP_OBJECT_WRITABLE = 8,
    SP_OBJECT_COMPARES = 16,
    SP_OBJECT_BUFFER = 32,  // Of texels.
    SP_OBJECT_ORDERED = 64, // RasterizerOrdered, which is refused by name.
} sp_object_trait;

// Which methods an object has.
typedef enum sp_object_form {
    SP_FORM_LINE = 1 << 0,
    SP_FORM_FLAT = 1 << 1,
    SP_FORM_VOLUME = 1 << 2,
    SP_FORM_CUBE = 1 << 3,
    SP_FORM_MULTISAMPLED = 1 << 4,
    SP_FORM_TYPED = 1 << 5,
    SP_FORM_RW_TEXELS = 1 << 6,
    SP_FORM_STRUCTURED = 1 << 7,
    SP_FORM_RW_STRUCTURED = 1 << 8,
    SP_FORM_APPEND = 1 << 9,
    SP_FORM_CONSUME = 1 << 10,
    SP_FORM_RAW = 1 << 11,
    SP_FORM_RW_RAW = 1 << 12,
} sp_object_form;

typedef struct sp_object_kind {
    const char *name;
    sp_object_class class;
    int axes; // Of a texture's coordinates, without any layer.
    unsigned traits;
    sp_object_form form;
} sp_object_kind;

typedef struct sp_field {
    const struct sp_variable *variable;
    uint32_t first_scalar;
    uint32_t first_leaf;
    uint32_t index;
    uint32_t offset; // In bytes, in a cbuffer.
} sp_field;

typedef struct sp_structure {
    const char *name;
    SP_LIST(sp_field) fields; // Those that it inherits come first.
    const struct sp_type *base;
    struct sp_scope *scope;
    bool is_complete;
    // In a cbuffer, once one has used it: where matrices are by default in rows, and in columns.
    const struct sp_type *stored[2];
    uint32_t size; // In bytes, in a cbuffer.
    // Among the unit's members, once a cbuffer has used it, and a structured buffer; otherwise 0.
    int first_members[2];
} sp_structure;

// A value is a list of scalars: a matrix by rows, an array by elements, a struct by fields. A leaf
// is a number or an object within a type, counted once however many elements an array gives it.
typedef struct sp_type {
    sp_type_kind kind;
    sp_base base;
    int rows; // 1 unless it is a matrix.
    int columns;
    sp_packing packing;
    const struct sp_type *element; // Of an array, or what an object holds.
    uint32_t length;               // Of an array.
    sp_structure *structure;
    const sp_object_kind *object;
    const sp_object_kind *patch; // Of an array that is an InputPatch or an OutputPatch.
    uint32_t scalars;
    uint32_t leaves;
    int depth;
    bool has_numbers;
    bool has_objects;
    bool has_arrays;
    bool has_one_sample; // A multisampled texture that is declared so.
    bool lacks_size;     // An array that takes one from an initializer, after a typedef.
} sp_type;

// The numeric types that have been made.
typedef struct sp_types {
    sp_compilation *compilation;
    const sp_type *numeric[SP_BASE_HANDLE][SP_TYPE_OBJECT][4][4];
} sp_types;

extern const sp_type sp_void_type;

const sp_type *sp_numeric_type(sp_types *types, sp_base base, sp_type_kind kind, int rows,
                               int columns);
sp_type *sp_array_type(sp_types *types, const sp_type *element, uint32_t length, sp_position at);
sp_type *sp_object_type(sp_types *types, const sp_object_kind *kind, const sp_type *element);

// Makes an empty struct, and then adds its fields one by one.
sp_type *sp_struct_type(sp_types *types, const char *name);
void sp_add_field(sp_types *types, sp_type *type, const struct sp_variable *variable);

// The type with its matrices packed so. Unless `overrides`, one that has a packing keeps it.
const sp_type *sp_packed_type(sp_types *types, const sp_type *type, sp_packing packing,
                              bool overrides);

// What a word such as "float3x3" or "Texture2D" names, or NULL.
const sp_type *sp_find_numeric_type(sp_types *types, const char *word);
const sp_object_kind *sp_find_object_kind(const char *word);

const char *sp_type_name(sp_types *types, const sp_type *type);

// The base of each of a type's scalars.
const uint8_t *sp_bases_of(sp_types *types, const sp_type *type);

static inline bool sp_is_numeric(const sp_type *type)
{
    return type->kind <= SP_TYPE_MATRIX;
}

static inline bool sp_is_float(sp_base base)
{
    return base >= SP_BASE_MIN10FLOAT && base <= SP_BASE_DOUBLE;
}

static inline bool sp_is_signed(sp_base base)
{
    return base >= SP_BASE_MIN12INT && base <= SP_BASE_INT;
}

static inline sp_ir_type sp_ir_type_of(sp_base base)
{
    return base == SP_BASE_BOOL ? SP_IR_BOOL : sp_is_float(base) ? SP_IR_FLOAT : SP_IR_WORD;
}

static inline sp_scalar_type sp_scalar_type_of(sp_base base)
{
    return base == SP_BASE_BOOL ? SP_SCALAR_BOOL
           : sp_is_float(base)  ? SP_SCALAR_FLOAT
           : sp_is_signed(base) ? SP_SCALAR_INT
                                : SP_SCALAR_UINT;
}

// A scalar if `count` is 1.
static inline const sp_type *sp_vector_type(sp_types *types, sp_base base, int count)
{
    return sp_numeric_type(types, base, count == 1 ? SP_TYPE_SCALAR : SP_TYPE_VECTOR, 1, count);
}

// What [] counts and gives, for an array, a matrix or a vector.
static inline uint32_t sp_element_count(const sp_type *type)
{
    return type->kind == SP_TYPE_ARRAY
               ? type->length
               : (uint32_t)(type->kind == SP_TYPE_MATRIX ? type->rows : type->columns);
}

static inline const sp_type *sp_element_type(sp_types *types, const sp_type *type)
{
    return type->kind == SP_TYPE_ARRAY ? type->element
           : type->kind == SP_TYPE_MATRIX
               ? sp_numeric_type(types, type->base, SP_TYPE_VECTOR, 1, type->columns)
               : sp_vector_type(types, type->base, 1);
}

static inline const sp_type *sp_with_base(sp_types *types, const sp_type *shape, sp_base base)
{
    return sp_numeric_type(types, base, shape->kind, shape->rows, shape->columns);
}

// conversions.c

// Packing makes no difference, except to what a buffer holds.
bool sp_types_equal(const sp_type *a, const sp_type *b);

// The element or field of an array or a struct that has a scalar, and that part's `first` scalar.
const sp_type *sp_part_with_scalar(const sp_type *type, uint32_t scalar, uint32_t *first);

// The type of one scalar, which may be an object.
const sp_type *sp_scalar_at(sp_types *types, const sp_type *type, uint32_t scalar);

// What a texture of this type holds: floats, ints or uints.
sp_base sp_texel_base(sp_types *types, const sp_type *element);

bool sp_converts_implicitly(sp_types *types, const sp_type *from, const sp_type *to);
bool sp_converts_explicitly(sp_types *types, const sp_type *from, const sp_type *to);

// Which scalar of `from` becomes scalar `index` of `to`.
uint32_t sp_source_scalar(const sp_type *from, const sp_type *to, uint32_t index);

// The shape in which two numeric types meet, with the later base; NULL if they cannot. Matrices
// meet in the rows and columns that both have.
const sp_type *sp_common_type(sp_types *types, const sp_type *a, const sp_type *b);

enum {
    SP_SHAPE_COST_BITS = 10 // The lowest of a cost, which count only changes of shape.
};

// How poorly an argument suits a parameter that it converts to. Sums of these compare as
// Microsoft's compiler ranks overloads.
uint64_t sp_conversion_cost(const sp_type *from, const sp_type *to);

#endif
