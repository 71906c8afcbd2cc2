// The uses of textures and typed buffers: Direct3D 11's methods, and Direct3D 9's functions.
#include "shader/front/lower/lowering.h"

#include "shader/ir/simplify.h"

// The results of a SIZE that follow the width and the height.
enum {
    DEPTH_RESULT = 2,
    MIPS_RESULT = 3,
};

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

static void take_results(const sp_builtin_call *call, sp_ir_access access)
{
    sp_ir_module *module = call->module;
    if (access.method == SP_IR_SAMPLE && module->stage != SP_STAGE_PIXEL) {
        SP_TOLERATE(module->compilation, module->position,
                    "%s outside a pixel shader; it reads level 0",
                    call->expression->token->name->text);
        access.method = SP_IR_SAMPLE_LEVEL;
        access.operands[SP_IR_LEVEL] = sp_ir_float(module, 0);
    }
    sp_take_texel(call->lowering, sp_ir_use(module, &access), call->expression->type, call->out);
}

// --- Methods ---

// A method's arguments, sorted by their letters.
typedef struct request {
    const sp_object_kind *kind;
    sp_ir_access access;
    const sp_ir_value *offsets[4];
    int offset_count;
    sp_ir_value least_level;
    sp_ir_value *sizes[4]; // For each result of a SIZE.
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
    } else if (letter != 't') {
        static const char sizes[] = "WHDM";
        made->sizes[strchr(sizes, letter) - sizes] = in;
    }
}

static request read_request(const sp_builtin_call *call)
{
    const sp_method *method = call->expression->method;
    const sp_object_kind *kind = call->expression->object->type->object;
    request made = {kind, {method->access, .operands = {call->object}}};
    bool has_mips = kind->form <= SP_FORM_CUBE;
    if (method->access == SP_IR_SAMPLE_LEVEL) {
        made.access.operands[SP_IR_LEVEL] = sp_ir_float(call->module, 0);
    } else if ((method->access == SP_IR_SIZE && has_mips) ||
               (method->access == SP_IR_FETCH && kind->form <= SP_FORM_MULTISAMPLED)) {
        made.access.operands[SP_IR_LEVEL] = sp_ir_word(call->module, 0);
    }
    uint32_t next = 0;
    for (const char *letter = method->types + 1; next < call->expression->operands.count;
         letter++) {
        if (sp_method_takes(kind, *letter)) {
            sort_argument(call, next++, *letter, &made);
        }
    }
    return made;
}

// Length gives as its components what GetDimensions gives as outputs.
void sp_lower_size(const sp_builtin_call *call)
{
    request made = read_request(call);
    sp_ir_value *next = call->out;
    for (int i = 0; call->expression->type->scalars && i <= DEPTH_RESULT; i++) {
        made.sizes[i] = sp_method_takes(made.kind, "WHD"[i]) ? next++ : NULL;
    }
    sp_ir_value used = sp_ir_use(call->module, &made.access);
    for (int i = 0; i <= MIPS_RESULT; i++) {
        if (made.sizes[i]) {
            *made.sizes[i] = sp_ir_result(call->module, used, SP_IR_WORD, i);
        }
    }
}

// A texture has one sample, at the centre, or the four of D3D11_STANDARD_MULTISAMPLE_PATTERN.
void sp_lower_sample_position(const sp_builtin_call *call)
{
    static const float sixteenths[4][2] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
    sp_ir_module *module = call->module;
    sp_ir_access query = {SP_IR_SIZE, .operands = {call->object}};
    sp_ir_value samples = sp_ir_result(module, sp_ir_use(module, &query), SP_IR_WORD, MIPS_RESULT);
    sp_ir_value has_four = sp_ir_binary(module, SP_IR_INT_EQUAL, samples, sp_ir_word(module, 4));
    call->out[0] = call->out[1] = sp_ir_float(module, 0);
    for (uint32_t i = 0; i < 4; i++) {
        sp_ir_value is_asked =
            sp_ir_binary(module, SP_IR_INT_EQUAL, *call->in[0], sp_ir_word(module, i));
        for (int axis = 0; axis < 2; axis++) {
            call->out[axis] =
                sp_ir_select(module, sp_ir_binary(module, SP_IR_AND, has_four, is_asked),
                             sp_ir_float(module, sixteenths[i][axis] / 16), call->out[axis]);
        }
    }
}

void sp_lower_level(const sp_builtin_call *call)
{
    request made = read_request(call);
    *call->out = sp_ir_result(call->module, sp_ir_use(call->module, &made.access), SP_IR_FLOAT,
                              call->expression->method->component);
    sp_require_quad(call);
}

// --- Offsets ---

static bool is_too_far(const sp_ir_module *module, const sp_ir_value *offset, int axes)
{
    bool found = false;
    for (int i = 0; i < axes; i++) {
        int32_t texels = (int32_t)sp_ir_at(module, offset[i])->literal;
        found |= sp_ir_is_constant(module, offset[i]) && (texels < -8 || texels > 7);
    }
    return found;
}

// For an offset that no access can carry. It counts texels of the top level.
static void move_coordinates(sp_ir_module *module, sp_ir_access *access, const sp_ir_value *offset,
                             int axes)
{
    sp_ir_access query = {SP_IR_SIZE, .operands = {access->operands[SP_IR_RESOURCE]}};
    query.operands[SP_IR_LEVEL] = sp_ir_word(module, 0);
    sp_ir_value size = sp_ir_use(module, &query);
    for (int i = 0; i < axes; i++) {
        sp_ir_value texels = sp_ir_unary(module, SP_IR_FROM_INT, offset[i]);
        sp_ir_value extent =
            sp_ir_unary(module, SP_IR_FROM_UINT, sp_ir_result(module, size, SP_IR_WORD, i));
        sp_ir_value *coordinate = &access->operands[SP_IR_COORDINATES + i];
        *coordinate = sp_ir_binary(module, SP_IR_ADD, *coordinate,
                                   sp_ir_binary(module, SP_IR_DIVIDE, texels, extent));
    }
}

// One that is no constant yet may become one when loops are unrolled.
static void add_offset(sp_ir_module *module, request *made)
{
    const sp_ir_value *offset = made->offsets[0];
    sp_ir_access *access = &made->access;
    int axes = made->kind->axes;
    if (!offset) {
        return;
    }
    if (is_too_far(module, offset, axes)) {
        SP_TOLERATE(module->compilation, module->position,
                    "a texel offset that is not from -8 to 7");
    }
    if (access->method == SP_IR_FETCH) {
        for (int i = 0; i < axes; i++) {
            sp_ir_value *coordinate = &access->operands[SP_IR_COORDINATES + i];
            *coordinate = sp_ir_binary(module, SP_IR_INT_ADD, *coordinate, offset[i]);
        }
    } else if (is_too_far(module, offset, axes)) {
        move_coordinates(module, access, offset, axes);
    } else {
        memcpy(&access->operands[SP_IR_OFFSET], offset, (size_t)axes * sizeof *offset);
    }
}

// --- Reading texels ---

void sp_lower_fetch(const sp_builtin_call *call)
{
    request made = read_request(call);
    add_offset(call->module, &made);
    if (made.kind->traits & SP_OBJECT_WRITABLE) {
        sp_ir_access *texel = sp_take(call->lowering->compilation, 1, sizeof *texel);
        *texel = made.access;
        *call->place = sp_keep_place(
            call->lowering, (sp_place){SP_PLACE_TEXEL, call->expression->type, .texel = texel});
    } else {
        take_results(call, made.access);
    }
}

// Refuses the result of a call that filters or compares integers.
static bool holds_floats(const sp_builtin_call *call)
{
    sp_types *types = call->lowering->types;
    const sp_type *texture = call->expression->object->type;
    if (sp_texel_base(types, texture->element) == SP_BASE_FLOAT) {
        return true;
    }
    refuse_result(call, sp_take_printed(
                            types->compilation, "%s needs a texture of floats; read a %s with Load",
                            call->expression->token->name->text, sp_type_name(types, texture)));
    return false;
}

// A gather's offset may vary, and has six bits.
static sp_ir_value gather(sp_ir_module *module, sp_ir_access access, const sp_ir_value *offset)
{
    if (offset && sp_ir_is_constant(module, offset[0]) && sp_ir_is_constant(module, offset[1]) &&
        !is_too_far(module, offset, 2)) {
        memcpy(&access.operands[SP_IR_OFFSET], offset, 2 * sizeof *offset);
    } else if (offset) {
        sp_ir_value unused_bits = sp_ir_word(module, 32 - 6);
        sp_ir_value texels[2];
        for (int i = 0; i < 2; i++) {
            sp_ir_value raised = sp_ir_binary(module, SP_IR_SHIFT_LEFT, offset[i], unused_bits);
            texels[i] = sp_ir_binary(module, SP_IR_INT_SHIFT_RIGHT, raised, unused_bits);
        }
        move_coordinates(module, &access, texels, 2);
    }
    return sp_ir_use(module, &access);
}

void sp_lower_gather(const sp_builtin_call *call)
{
    request made = read_request(call);
    bool compares = made.access.operands[SP_IR_REFERENCE];
    if (compares && !holds_floats(call)) {
        return;
    }
    // Only depth can be compared, and Direct3D takes it whichever channel is named.
    made.access.component = compares ? 0 : call->expression->method->component;
    sp_ir_value texels[4];
    for (int i = 0; i < 4; i++) {
        if (i == 0 || made.offset_count == 4) {
            sp_take_texel(call->lowering, gather(call->module, made.access, made.offsets[i]),
                          call->expression->type, texels);
        }
        call->out[i] = texels[i];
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

void sp_lower_sample(const sp_builtin_call *call)
{
    sp_ir_module *module = call->module;
    if (!holds_floats(call)) {
        return;
    }
    request made = read_request(call);
    sp_ir_access *access = &made.access;
    const sp_ir_instruction *least = sp_ir_at(module, made.least_level);
    bool clamps =
        made.least_level && !(least->op == SP_IR_CONSTANT && sp_float_of_bits(least->literal) <= 0);
    add_offset(module, &made);
    if (clamps && (access->method != SP_IR_SAMPLE || module->stage != SP_STAGE_PIXEL ||
                   access->operands[SP_IR_REFERENCE])) {
        refuse_result(call, "a least level is supported only by Sample and SampleBias");
        return;
    }
    if (clamps) {
        clamp_level(module, access, made.kind->axes, made.least_level);
    }
    take_results(call, *access);
}

// --- Direct3D 9 ---

// The sampler may be known only after folding, which then also makes this choice.
static sp_ir_value texture_of_sampler(const sp_builtin_call *call, sp_companion_kind kind)
{
    sp_ir_module *module = call->module;
    const sp_program *program = call->lowering->program;
    sp_ir_value texture = sp_ir_word(module, 0);
    for (uint32_t i = 0; i < program->companions.count; i++) {
        const sp_companion *companion = &program->companions.items[i];
        sp_ir_value is_this = sp_ir_binary(module, SP_IR_INT_EQUAL, call->in[0][0],
                                           sp_ir_word(module, companion->sampler));
        texture =
            sp_ir_select(module, is_this, sp_ir_word(module, companion->textures[kind]), texture);
    }
    return texture;
}

// A 1D texture is the middle row of a 2D one.
void sp_lower_direct3d9_sample(const sp_builtin_call *call)
{
    sp_ir_module *module = call->module;
    const char *name = call->expression->intrinsic->name;
    sp_companion_kind kind = strstr(name, "CUBE") ? SP_COMPANION_CUBE
                             : strstr(name, "3D") ? SP_COMPANION_VOLUME
                                                  : SP_COMPANION_FLAT;
    bool is_flat = kind == SP_COMPANION_FLAT;
    bool has_gradients = call->expression->operands.count == 4;
    int given = !is_flat ? 3 : strstr(name, "2D") ? 2 : 1;
    const sp_ir_value *position = call->in[1];
    sp_ir_access access = {has_gradients         ? SP_IR_SAMPLE_GRADIENT
                           : strstr(name, "lod") ? SP_IR_SAMPLE_LEVEL
                                                 : SP_IR_SAMPLE,
                           .operands = {texture_of_sampler(call, kind), call->in[0][0]}};
    for (int i = 0; i < (is_flat ? 2 : 3); i++) {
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
    take_results(call, access);
}
