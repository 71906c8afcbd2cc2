// The table of methods, and the uses of textures: Direct3D 11's and Direct3D 9's.
#include "shader/front/lower/lowering.h"

#include "base/memory.h"
#include "shader/ir/simplify.h"

#define GATHERS(name, component)                                                                   \
    {name, "gSc|ot", SP_IR_GATHER, component},                                                     \
    {                                                                                              \
        name, "gScoooo|t", SP_IR_GATHER, component                                                 \
    }

static const sp_method methods[] = {
    {"Sample", "eSc|omt", SP_IR_SAMPLE},
    {"SampleBias", "eScb|omt", SP_IR_SAMPLE},
    {"SampleLevel", "eScb|ot", SP_IR_SAMPLE_LEVEL},
    {"SampleGrad", "eScxy|omt", SP_IR_SAMPLE_GRADIENT},
    {"SampleCmp", "fCcr|omt", SP_IR_SAMPLE},
    {"SampleCmpLevelZero", "fCcr|ot", SP_IR_SAMPLE_LEVEL},
    {"Load", "ep|ot", SP_IR_FETCH},
    {"[]", "eq|i", SP_IR_FETCH},
    {"Gather", "gSc|ot", SP_IR_GATHER},
    GATHERS("GatherRed", 0),
    GATHERS("GatherGreen", 1),
    GATHERS("GatherBlue", 2),
    GATHERS("GatherAlpha", 3),
    {"CalculateLevelOfDetail", "fSl", SP_IR_LEVEL_OF_DETAIL, 0},
    {"CalculateLevelOfDetailUnclamped", "fSl", SP_IR_LEVEL_OF_DETAIL, 1},
    {".Length", "L", SP_IR_SIZE},
    {"GetDimensions", "vddD", SP_IR_SIZE},
    {"GetDimensions", "viddDd", SP_IR_SIZE},

    {"GatherCmp", "g*"},
    {"GatherCmpRed", "g*"},
    {"GatherCmpGreen", "g*"},
    {"GatherCmpBlue", "g*"},
    {"GatherCmpAlpha", "g*"},
    {"GetSamplePosition", "F*"},
    {"Load2", "2*"},
    {"Load3", "3*"},
    {"Load4", "4*"},
    {"Store", "v*"},
    {"Store2", "v*"},
    {"Store3", "v*"},
    {"Store4", "v*"},
    {"Append", "v*"},
    {"Consume", "e*"},
    {"RestartStrip", "v*"},
    {"IncrementCounter", "1*"},
    {"DecrementCounter", "1*"},
    {"InterlockedAdd", "v*"},
    {"InterlockedAnd", "v*"},
    {"InterlockedCompareExchange", "v*"},
    {"InterlockedCompareStore", "v*"},
    {"InterlockedExchange", "v*"},
    {"InterlockedMax", "v*"},
    {"InterlockedMin", "v*"},
    {"InterlockedOr", "v*"},
    {"InterlockedXor", "v*"},
};

const sp_method *sp_next_method(const char *name, const sp_method *previous)
{
    const sp_method *end = methods + SP_COUNT_OF(methods);
    const sp_method *next = previous ? previous + 1 : methods;
    while (next < end && strcmp(next->name, name) != 0) {
        next++;
    }
    return next < end ? next : NULL;
}

bool sp_is_supported_texture(sp_types *types, const sp_type *object)
{
    bool supported = object->object->traits & SP_OBJECT_SUPPORTED;
    for (uint32_t i = 0; supported && i < object->element->scalars; i++) {
        sp_base base = sp_scalar_at(types, object->element, i)->base;
        supported = sp_is_float(base) && base != SP_BASE_DOUBLE;
    }
    return supported;
}

static void refuse_result(const sp_builtin_call *call, const char *cause)
{
    sp_value refused = sp_refused_value(call->lowering, call->expression->type, cause);
    memcpy(call->out, refused.scalars, refused.type->scalars * sizeof *call->out);
}

void sp_require_quad(const sp_builtin_call *call)
{
    if (call->module->stage != SP_STAGE_PIXEL) {
        refuse_result(call, sp_take_printed(call->lowering->compilation,
                                            "%s needs derivatives, which only a pixel shader has",
                                            call->expression->token->name->text));
    }
}

// Adds an access whose results are the call's, from component `first` on.
static void take_results(const sp_builtin_call *call, sp_ir_access access, int first)
{
    sp_ir_module *module = call->module;
    if (access.method == SP_IR_SAMPLE && module->stage != SP_STAGE_PIXEL) {
        SP_TOLERATE(module->compilation, module->position,
                    "%s outside a pixel shader; it reads level 0",
                    call->expression->token->name->text);
        access.method = SP_IR_SAMPLE_LEVEL;
        access.operands[SP_IR_LEVEL] = sp_ir_float(module, 0);
    }
    sp_ir_value used = sp_ir_use(module, &access);
    sp_ir_type type = access.method == SP_IR_SIZE ? SP_IR_WORD : SP_IR_FLOAT;
    for (uint32_t i = 0; i < call->expression->type->scalars; i++) {
        call->out[i] = sp_ir_result(module, used, type, first + (int)i);
    }
}

// --- Methods ---

// A method's arguments, sorted by their letters.
typedef struct request {
    sp_ir_access access;
    const sp_ir_value *offsets[4];
    int offset_count;
    sp_ir_value least_level;
    sp_ir_value *sizes[4];
    int size_count;
} request;

static void sort_argument(const sp_builtin_call *call, uint32_t index, char letter, request *made)
{
    static const char letters[] = "SCclpqbirxy";
    static const sp_ir_access_operand places[] = {
        SP_IR_SAMPLER,     SP_IR_SAMPLER,     SP_IR_COORDINATES, SP_IR_COORDINATES,
        SP_IR_COORDINATES, SP_IR_COORDINATES, SP_IR_LEVEL,       SP_IR_LEVEL,
        SP_IR_REFERENCE,   SP_IR_DDX,         SP_IR_DDY};
    const sp_type *type = call->expression->parameters[index];
    sp_ir_value *in = call->in[index];
    if (strchr(letters, letter)) {
        uint32_t count = type->scalars - (letter == 'p');
        memcpy(&made->access.operands[places[strchr(letters, letter) - letters]], in,
               count * sizeof *in);
        if (letter == 'p') {
            made->access.operands[SP_IR_LEVEL] = in[count];
        }
    } else if (letter == 'o') {
        made->offsets[made->offset_count++] = in;
    } else if (letter == 'm') {
        made->least_level = *in;
    } else if (letter == 't') {
        *in = *sp_refused_value(call->lowering, type, "tiled resources are not supported").scalars;
    } else {
        made->sizes[made->size_count++] = in;
    }
}

// The last output of the longer form is the number of mips.
static void lower_size(const sp_builtin_call *call, const request *made)
{
    bool gives_mips = call->expression->method->types[1] == 'i';
    sp_ir_value used = sp_ir_use(call->module, &made->access);
    for (int i = 0; i < made->size_count; i++) {
        int component = gives_mips && i == made->size_count - 1 ? 3 : i;
        *made->sizes[i] = sp_ir_result(call->module, used, SP_IR_WORD, component);
    }
}

static bool fits_access(const sp_ir_module *module, sp_ir_value offset)
{
    int32_t texels = (int32_t)sp_ir_at(module, offset)->literal;
    return sp_ir_is_constant(module, offset) && texels >= -8 && texels <= 7;
}

// For an offset that no access can carry. It counts texels of the top level.
static void move_coordinates(sp_ir_module *module, sp_ir_access *access, const sp_ir_value *offset)
{
    sp_ir_access query = {SP_IR_SIZE, .operands = {access->operands[SP_IR_RESOURCE]}};
    query.operands[SP_IR_LEVEL] = sp_ir_word(module, 0);
    sp_ir_value size = sp_ir_use(module, &query);
    for (int i = 0; i < 2; i++) {
        sp_ir_value texels = sp_ir_unary(module, SP_IR_FROM_INT, offset[i]);
        sp_ir_value extent =
            sp_ir_unary(module, SP_IR_FROM_UINT, sp_ir_result(module, size, SP_IR_WORD, i));
        sp_ir_value *coordinate = &access->operands[SP_IR_COORDINATES + i];
        *coordinate = sp_ir_binary(module, SP_IR_ADD, *coordinate,
                                   sp_ir_binary(module, SP_IR_DIVIDE, texels, extent));
    }
}

// A gather's offset may vary, and has six bits.
static sp_ir_value gather(sp_ir_module *module, sp_ir_access access, const sp_ir_value *offset)
{
    if (offset && fits_access(module, offset[0]) && fits_access(module, offset[1])) {
        memcpy(&access.operands[SP_IR_OFFSET], offset, 2 * sizeof *offset);
    } else if (offset) {
        sp_ir_value unused_bits = sp_ir_word(module, 32 - 6);
        sp_ir_value texels[2];
        for (int i = 0; i < 2; i++) {
            sp_ir_value raised = sp_ir_binary(module, SP_IR_SHIFT_LEFT, offset[i], unused_bits);
            texels[i] = sp_ir_binary(module, SP_IR_INT_SHIFT_RIGHT, raised, unused_bits);
        }
        move_coordinates(module, &access, texels);
    }
    return sp_ir_use(module, &access);
}

// One that is no constant yet may become one when loops are unrolled.
static void add_offset(sp_ir_module *module, sp_ir_access *access, const sp_ir_value *offset)
{
    bool is_too_far = sp_ir_is_constant(module, offset[0]) &&
                      sp_ir_is_constant(module, offset[1]) &&
                      !(fits_access(module, offset[0]) && fits_access(module, offset[1]));
    if (is_too_far) {
        SP_TOLERATE(module->compilation, module->position,
                    "a texel offset that is not from -8 to 7");
    }
    if (access->method == SP_IR_FETCH) {
        for (int i = 0; i < 2; i++) {
            sp_ir_value *coordinate = &access->operands[SP_IR_COORDINATES + i];
            *coordinate = sp_ir_binary(module, SP_IR_INT_ADD, *coordinate, offset[i]);
        }
    } else if (is_too_far) {
        move_coordinates(module, access, offset);
    } else {
        memcpy(&access->operands[SP_IR_OFFSET], offset, 2 * sizeof *offset);
    }
}

static void lower_gather(const sp_builtin_call *call, const request *made)
{
    sp_ir_value used = 0;
    for (int i = 0; i < 4; i++) {
        if (i == 0 || made->offset_count == 4) {
            used = gather(call->module, made->access, made->offsets[i]);
        }
        call->out[i] = sp_ir_result(call->module, used, SP_IR_FLOAT, i);
    }
}

// Turns a SAMPLE into one at a level that is no lower than `least`.
static void clamp_level(sp_ir_module *module, sp_ir_access *access, int axes, sp_ir_value least)
{
    sp_ir_access query = {SP_IR_LEVEL_OF_DETAIL};
    memcpy(query.operands, access->operands, (SP_IR_COORDINATES + (size_t)axes) * sizeof least);
    sp_ir_value level = sp_ir_result(module, sp_ir_use(module, &query), SP_IR_FLOAT, 1);
    sp_ir_value bias = access->operands[SP_IR_LEVEL];
    level = bias ? sp_ir_binary(module, SP_IR_ADD, level, bias) : level;
    access->operands[SP_IR_LEVEL] = sp_ir_binary(module, SP_IR_MAX, level, least);
    access->method = SP_IR_SAMPLE_LEVEL;
}

static void lower_sample(const sp_builtin_call *call, request *made, int axes)
{
    sp_ir_module *module = call->module;
    sp_ir_access *access = &made->access;
    const sp_ir_instruction *least = sp_ir_at(module, made->least_level);
    bool clamps = made->least_level &&
                  !(least->op == SP_IR_CONSTANT && sp_float_of_bits(least->literal) <= 0);
    if (made->offset_count) {
        add_offset(module, access, made->offsets[0]);
    }
    if (clamps && (access->method != SP_IR_SAMPLE || module->stage != SP_STAGE_PIXEL ||
                   access->operands[SP_IR_REFERENCE])) {
        refuse_result(call, "a least level is supported only by Sample and SampleBias");
        return;
    }
    if (clamps) {
        clamp_level(module, access, axes, made->least_level);
    }
    take_results(call, *access, call->expression->method->component);
}

void sp_lower_method(const sp_builtin_call *call)
{
    const sp_method *method = call->expression->method;
    const sp_object_kind *kind = call->expression->object->type->object;
    request made = {{method->access, .operands = {call->object}}};
    if (method->access == SP_IR_SAMPLE_LEVEL) {
        made.access.operands[SP_IR_LEVEL] = sp_ir_float(call->module, 0);
    } else if (method->access == SP_IR_FETCH || method->access == SP_IR_SIZE) {
        made.access.operands[SP_IR_LEVEL] = sp_ir_word(call->module, 0);
    }
    uint32_t next = 0;
    for (const char *letter = method->types + 1; next < call->expression->operands.count;
         letter++) {
        if (sp_method_takes(kind, *letter)) {
            sort_argument(call, next++, *letter, &made);
        }
    }
    if (made.size_count) {
        lower_size(call, &made);
    } else if (method->access == SP_IR_GATHER) {
        made.access.component = method->component;
        lower_gather(call, &made);
    } else {
        lower_sample(call, &made, kind->axes);
    }
    if (method->access == SP_IR_LEVEL_OF_DETAIL) {
        sp_require_quad(call);
    }
}

// --- Direct3D 9 ---

// The sampler may be known only after folding, which then also makes this choice.
static sp_ir_value texture_of_sampler(const sp_builtin_call *call, bool is_cube)
{
    sp_ir_module *module = call->module;
    const sp_program *program = call->lowering->program;
    sp_ir_value texture = sp_ir_word(module, 0);
    for (uint32_t i = 0; i < program->companions.count; i++) {
        const sp_companion *companion = &program->companions.items[i];
        sp_ir_value is_this = sp_ir_binary(module, SP_IR_INT_EQUAL, call->in[0][0],
                                           sp_ir_word(module, companion->sampler));
        texture = sp_ir_select(module, is_this, sp_ir_word(module, companion->textures[is_cube]),
                               texture);
    }
    return texture;
}

// A 1D texture is the middle row of a 2D one.
void sp_lower_direct3d9_sample(const sp_builtin_call *call)
{
    sp_ir_module *module = call->module;
    const char *name = call->expression->intrinsic->name;
    bool is_cube = strstr(name, "CUBE") != NULL;
    bool has_gradients = call->expression->operands.count == 4;
    int given = is_cube ? 3 : strstr(name, "2D") ? 2 : 1;
    const sp_ir_value *position = call->in[1];
    sp_ir_access access = {has_gradients         ? SP_IR_SAMPLE_GRADIENT
                           : strstr(name, "lod") ? SP_IR_SAMPLE_LEVEL
                                                 : SP_IR_SAMPLE,
                           .operands = {texture_of_sampler(call, is_cube), call->in[0][0]}};
    for (int i = 0; i < (is_cube ? 3 : 2); i++) {
        access.operands[SP_IR_COORDINATES + i] =
            i >= given             ? sp_ir_float(module, 0.5f)
            : strstr(name, "proj") ? sp_ir_binary(module, SP_IR_DIVIDE, position[i], position[3])
                                   : position[i];
        if (has_gradients) {
            access.operands[SP_IR_DDX + i] = i < given ? call->in[2][i] : sp_ir_float(module, 0);
            access.operands[SP_IR_DDY + i] = i < given ? call->in[3][i] : sp_ir_float(module, 0);
        }
    }
    access.operands[SP_IR_LEVEL] = strstr(name, "lod") || strstr(name, "bias") ? position[3] : 0;
    take_results(call, access, 0);
}
