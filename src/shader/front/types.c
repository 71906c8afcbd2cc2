#include "shader/front/types.h"

#include "base/memory.h"
#include "shader/front/syntax.h"

const sp_type sp_void_type = {SP_TYPE_VOID};

static const struct {
    const char *name;
    sp_base base;
} base_names[] = {
    {"bool", SP_BASE_BOOL},
    {"min12int", SP_BASE_MIN12INT},
    {"min16int", SP_BASE_MIN16INT},
    {"int", SP_BASE_INT},
    {"min16uint", SP_BASE_MIN16UINT},
    {"uint", SP_BASE_UINT},
    {"min10float", SP_BASE_MIN10FLOAT},
    {"min16float", SP_BASE_MIN16FLOAT},
    {"half", SP_BASE_HALF},
    {"float", SP_BASE_FLOAT},
    {"double", SP_BASE_DOUBLE},
    {"dword", SP_BASE_UINT},
};

// The traits, in short.
enum {
    LAYERED = SP_OBJECT_LAYERED,
    CUBE = SP_OBJECT_CUBE,
    MULTISAMPLED = SP_OBJECT_MULTISAMPLED,
    WRITABLE = SP_OBJECT_WRITABLE,
    BUFFER = SP_OBJECT_BUFFER,
    ORDERED = SP_OBJECT_ORDERED | WRITABLE,
};

static const sp_object_kind object_kinds[] = {
    {"Texture1D", SP_OBJECT_TEXTURE, 1, 0, SP_FORM_LINE},
    {"Texture1DArray", SP_OBJECT_TEXTURE, 1, LAYERED, SP_FORM_LINE},
    {"Texture2D", SP_OBJECT_TEXTURE, 2, 0, SP_FORM_FLAT},
    {"Texture2DArray", SP_OBJECT_TEXTURE, 2, LAYERED, SP_FORM_FLAT},
    {"Texture2DMS", SP_OBJECT_TEXTURE, 2, MULTISAMPLED, SP_FORM_MULTISAMPLED},
    {"Texture2DMSArray", SP_OBJECT_TEXTURE, 2, MULTISAMPLED | LAYERED, SP_FORM_MULTISAMPLED},
    {"Texture3D", SP_OBJECT_TEXTURE, 3, 0, SP_FORM_VOLUME},
    {"TextureCube", SP_OBJECT_TEXTURE, 3, CUBE, SP_FORM_CUBE},
    {"TextureCubeArray", SP_OBJECT_TEXTURE, 3, CUBE | LAYERED, SP_FORM_CUBE},
    {"Buffer", SP_OBJECT_TEXTURE, 1, BUFFER, SP_FORM_TYPED},
    {"RWBuffer", SP_OBJECT_TEXTURE, 1, WRITABLE | BUFFER, SP_FORM_RW_TEXELS},
    {"RWTexture1D", SP_OBJECT_TEXTURE, 1, WRITABLE, SP_FORM_RW_TEXELS},
    {"RWTexture1DArray", SP_OBJECT_TEXTURE, 1, WRITABLE | LAYERED, SP_FORM_RW_TEXELS},
    {"RWTexture2D", SP_OBJECT_TEXTURE, 2, WRITABLE, SP_FORM_RW_TEXELS},
    {"RWTexture2DArray", SP_OBJECT_TEXTURE, 2, WRITABLE | LAYERED, SP_FORM_RW_TEXELS},
    {"RWTexture3D", SP_OBJECT_TEXTURE, 3, WRITABLE, SP_FORM_RW_TEXELS},
    {"RasterizerOrderedBuffer", SP_OBJECT_TEXTURE, 1, ORDERED | BUFFER, SP_FORM_RW_TEXELS},
    {"RasterizerOrderedTexture1D", SP_OBJECT_TEXTURE, 1, ORDERED, SP_FORM_RW_TEXELS},
    {"RasterizerOrderedTexture1DArray", SP_OBJECT_TEXTURE, 1, ORDERED | LAYERED, SP_FORM_RW_TEXELS},
    {"RasterizerOrderedTexture2D", SP_OBJECT_TEXTURE, 2, ORDERED, SP_FORM_RW_TEXELS},
    {"RasterizerOrderedTexture2DArray", SP_OBJECT_TEXTURE, 2, ORDERED | LAYERED, SP_FORM_RW_TEXELS},
    {"RasterizerOrderedTexture3D", SP_OBJECT_TEXTURE, 3, ORDERED, SP_FORM_RW_TEXELS},
    {"StructuredBuffer", SP_OBJECT_STRUCTURED_BUFFER, 1, 0, SP_FORM_STRUCTURED},
    {"RWStructuredBuffer", SP_OBJECT_STRUCTURED_BUFFER, 1, WRITABLE, SP_FORM_RW_STRUCTURED},
    {"RasterizerOrderedStructuredBuffer", SP_OBJECT_STRUCTURED_BUFFER, 1, ORDERED,
     SP_FORM_RW_STRUCTURED},
    {"AppendStructuredBuffer", SP_OBJECT_STRUCTURED_BUFFER, 1, WRITABLE, SP_FORM_APPEND},
    {"ConsumeStructuredBuffer", SP_OBJECT_STRUCTURED_BUFFER, 1, WRITABLE, SP_FORM_CONSUME},
    {"ByteAddressBuffer", SP_OBJECT_RAW_BUFFER, 1, 0, SP_FORM_RAW},
    {"RWByteAddressBuffer", SP_OBJECT_RAW_BUFFER, 1, WRITABLE, SP_FORM_RW_RAW},
    {"RasterizerOrderedByteAddressBuffer", SP_OBJECT_RAW_BUFFER, 1, ORDERED, SP_FORM_RW_RAW},
    {"SamplerState", SP_OBJECT_SAMPLER},
    {"SamplerComparisonState", SP_OBJECT_SAMPLER, 0, SP_OBJECT_COMPARES},
    {"sampler", SP_OBJECT_SAMPLER},
    {"sampler1D", SP_OBJECT_SAMPLER, 1},
    {"sampler2D", SP_OBJECT_SAMPLER, 2},
    {"sampler3D", SP_OBJECT_SAMPLER, 3},
    {"samplerCUBE", SP_OBJECT_SAMPLER, 3, CUBE},
    {"PointStream", SP_OBJECT_STREAM},
    {"LineStream", SP_OBJECT_STREAM},
    {"TriangleStream", SP_OBJECT_STREAM},
    {"InputPatch", SP_OBJECT_PATCH, 1},
    {"OutputPatch", SP_OBJECT_PATCH, 1},
    {"texture", SP_OBJECT_UNTYPED_TEXTURE},
    {"BlendState", SP_OBJECT_EFFECT},
    {"DepthStencilState", SP_OBJECT_EFFECT},
    {"RasterizerState", SP_OBJECT_EFFECT},
    {"DepthStencilView", SP_OBJECT_EFFECT},
    {"RenderTargetView", SP_OBJECT_EFFECT},
    {"VertexShader", SP_OBJECT_EFFECT},
    {"PixelShader", SP_OBJECT_EFFECT},
    {"GeometryShader", SP_OBJECT_EFFECT},
    {"HullShader", SP_OBJECT_EFFECT},
    {"DomainShader", SP_OBJECT_EFFECT},
    {"ComputeShader", SP_OBJECT_EFFECT},
    {"string", SP_OBJECT_EFFECT},
};

// --- Making types ---

static sp_type *keep(sp_types *types, sp_type type)
{
    sp_type *kept = sp_take(types->compilation, 1, sizeof *kept);
    *kept = type;
    return kept;
}

static void check_size(sp_types *types, uint64_t scalars, int depth, sp_position at)
{
    if (scalars > SP_MAX_TYPE_SCALARS) {
        sp_refuse(types->compilation, at, "this type passes the limit of %d scalars",
                  SP_MAX_TYPE_SCALARS);
    }
    if (depth > SP_MAX_TYPE_DEPTH) {
        sp_refuse(types->compilation, at, "arrays and structs are nested more than %d deep",
                  SP_MAX_TYPE_DEPTH);
    }
}

const sp_type *sp_numeric_type(sp_types *types, sp_base base, sp_type_kind kind, int rows,
                               int columns)
{
    const sp_type **known = &types->numeric[base][kind][rows - 1][columns - 1];
    if (!*known) {
        *known = keep(types, (sp_type){kind, base, rows, columns, .scalars = rows * columns,
                                       .leaves = 1, .has_numbers = true});
    }
    return *known;
}

sp_type *sp_array_type(sp_types *types, const sp_type *element, uint32_t length, sp_position at)
{
    // An empty struct counts as a scalar here, to bound the work on an array of them.
    check_size(types, (uint64_t)length * (element->scalars ? element->scalars : 1),
               element->depth + 1, at);
    sp_type array = *element;
    array.kind = SP_TYPE_ARRAY;
    array.element = element;
    array.length = length;
    array.scalars *= length;
    array.depth++;
    array.has_arrays = true;
    array.lacks_size = false;
    return keep(types, array);
}

sp_type *sp_object_type(sp_types *types, const sp_object_kind *kind, const sp_type *element)
{
    return keep(types, (sp_type){SP_TYPE_OBJECT, SP_BASE_HANDLE, 1, 1, .element = element,
                                 .object = kind, .scalars = 1, .leaves = 1, .has_objects = true,
                                 .depth = element ? element->depth + 1 : 0});
}

sp_type *sp_struct_type(sp_types *types, const char *name)
{
    sp_structure *structure = sp_take(types->compilation, 1, sizeof *structure);
    structure->name = name;
    return keep(types, (sp_type){SP_TYPE_STRUCT, .structure = structure, .depth = 1});
}

void sp_add_field(sp_types *types, sp_type *type, const sp_variable *variable)
{
    const sp_type *added = variable->type;
    SP_APPEND(types->compilation, type->structure->fields,
              (sp_field){variable, type->scalars, type->leaves, type->structure->fields.count});
    type->scalars += added->scalars;
    type->leaves += added->leaves;
    type->depth = added->depth >= type->depth ? added->depth + 1 : type->depth;
    type->has_numbers |= added->has_numbers;
    type->has_objects |= added->has_objects;
    type->has_arrays |= added->has_arrays;
    check_size(types, type->scalars, type->depth, variable->position);
}

const sp_type *sp_packed_type(sp_types *types, const sp_type *type, sp_packing packing,
                              bool overrides)
{
    const sp_type *inner = type;
    while (inner->kind == SP_TYPE_ARRAY) {
        inner = inner->element;
    }
    if (inner->kind != SP_TYPE_MATRIX || !packing || (inner->packing && !overrides)) {
        return type;
    }
    sp_type *packed = keep(types, *type);
    packed->packing = packing;
    packed->element = type == inner ? NULL : sp_packed_type(types, type->element, packing, true);
    return packed;
}

// --- Names ---

static bool is_size(char letter)
{
    return letter >= '1' && letter <= '4';
}

const sp_type *sp_find_numeric_type(sp_types *types, const char *word)
{
    if (sp_is_among_any_case(word, "vector matrix")) {
        bool is_matrix = sp_lower_case(word[0]) == 'm';
        return sp_numeric_type(types, SP_BASE_FLOAT, is_matrix ? SP_TYPE_MATRIX : SP_TYPE_VECTOR,
                               is_matrix ? 4 : 1, 4);
    }
    // Direct3D 9's compiler took these two in any letter case.
    word = sp_is_among_any_case(word, "float") ? "float" : word;
    word = sp_is_among_any_case(word, "dword") ? "dword" : word;
    for (size_t i = 0; i < SP_COUNT_OF(base_names); i++) {
        size_t length = strlen(base_names[i].name);
        if (strncmp(word, base_names[i].name, length) != 0) {
            continue;
        }
        const char *size = word + length;
        sp_base base = base_names[i].base;
        if (!size[0] || (is_size(size[0]) && !size[1])) {
            return sp_numeric_type(types, base, size[0] ? SP_TYPE_VECTOR : SP_TYPE_SCALAR, 1,
                                   size[0] ? size[0] - '0' : 1);
        }
        if (is_size(size[0]) && size[1] == 'x' && is_size(size[2]) && !size[3]) {
            return sp_numeric_type(types, base, SP_TYPE_MATRIX, size[0] - '0', size[2] - '0');
        }
    }
    return NULL;
}

const sp_object_kind *sp_find_object_kind(const char *word)
{
    bool in_any_case = sp_is_among_any_case(
        word, "texture texture1D texture2D texture3D textureCUBE pixelshader vertexshader string");
    for (size_t i = 0; i < SP_COUNT_OF(object_kinds); i++) {
        const char *name = object_kinds[i].name;
        if (in_any_case ? sp_is_among_any_case(word, name) : strcmp(word, name) == 0) {
            return &object_kinds[i];
        }
    }
    return NULL;
}

const char *sp_type_name(sp_types *types, const sp_type *type)
{
    sp_compilation *compilation = types->compilation;
    const char *sizes = "";
    for (; type->kind == SP_TYPE_ARRAY; type = type->element) {
        sizes = sp_take_printed(compilation, "%s[%u]", sizes, type->length);
    }
    const char *name = type->kind == SP_TYPE_VOID     ? "void"
                       : type->kind == SP_TYPE_STRUCT ? type->structure->name
                       : type->kind == SP_TYPE_OBJECT ? type->object->name
                                                      : base_names[type->base].name;
    if (type->kind == SP_TYPE_MATRIX) {
        return sp_take_printed(compilation, "%s%dx%d%s", name, type->rows, type->columns, sizes);
    }
    if (type->kind == SP_TYPE_VECTOR) {
        return sp_take_printed(compilation, "%s%d%s", name, type->columns, sizes);
    }
    if (type->kind == SP_TYPE_OBJECT && type->element) {
        return sp_take_printed(compilation, "%s<%s>%s", name, sp_type_name(types, type->element),
                               sizes);
    }
    return sp_take_printed(compilation, "%s%s", *name ? name : "an unnamed struct", sizes);
}

static void list_bases(const sp_type *type, uint8_t *bases)
{
    if (type->scalars == 0) {
        return;
    }
    if (type->kind == SP_TYPE_ARRAY) {
        uint32_t each = type->element->scalars;
        list_bases(type->element, bases);
        for (uint32_t i = each; i < type->scalars; i++) {
            bases[i] = bases[i - each];
        }
    } else if (type->kind == SP_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            const sp_field *field = &type->structure->fields.items[i];
            list_bases(field->variable->type, bases + field->first_scalar);
        }
    } else {
        memset(bases, (int)type->base, type->scalars);
    }
}

const uint8_t *sp_bases_of(sp_types *types, const sp_type *type)
{
    uint8_t *bases = sp_take(types->compilation, type->scalars, 1);
    sp_charge(types->compilation, 0, type->scalars);
    list_bases(type, bases);
    return bases;
}
