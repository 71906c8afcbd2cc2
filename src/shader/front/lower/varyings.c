// Turns the parameters and the result of an entry point into inputs and outputs, by semantic.
#include "shader/front/lower/varyings.h"

typedef struct semantic {
    const char *name;
    const char *spelling;
    int index; // The next to be given out.
} semantic;

typedef struct walk walk;

// Takes one vector, whose scalars are `step` apart.
typedef void visitor(const walk *at, sp_meaning *meaning, const sp_type *type, sp_ir_value *scalars,
                     size_t step);

struct walk {
    sp_lowering *lowering;
    sp_port port;
    visitor *visit;
    const uint32_t *handles; // Of any objects within an input, which are uniform.
    const sp_ir_value *first_scalar;
    const sp_variable *declaration; // The innermost.
    unsigned modifiers;
    semantic *semantic; // The outermost, which overrides any within it.
};

// --- Reading ---

static sp_base base_of(sp_scalar_type type)
{
    return type == SP_SCALAR_FLOAT ? SP_BASE_FLOAT
           : type == SP_SCALAR_INT ? SP_BASE_INT
                                   : SP_BASE_UINT;
}

// A semantic that is read twice keeps the base that it had first.
static uint32_t add_input(sp_ir_module *module, sp_meaning *input)
{
    const sp_shader_variable *wanted = &input->varying.variable;
    uint32_t index = sp_find_varying(module->compilation, &module->inputs, &input->varying);
    if (index == module->inputs.count) {
        SP_APPEND(module->compilation, module->inputs, input->varying);
    }
    sp_shader_variable *known = &module->inputs.items[index].variable;
    if ((known->type == SP_SCALAR_FLOAT) != (wanted->type == SP_SCALAR_FLOAT) ||
        known->components != wanted->components) {
        SP_TOLERATE(module->compilation, input->varying.position, "%s%d as inputs of two types",
                    wanted->semantic, wanted->semantic_index);
        input->base = base_of(known->type);
    }
    known->components =
        known->components > wanted->components ? known->components : wanted->components;
    return index;
}

// A hull shader's OutputPatch may be of another struct than its points were written as.
static uint32_t find_written(sp_ir_module *module, sp_meaning *output, int components)
{
    const sp_shader_variable *wanted = &output->varying.variable;
    uint32_t index = sp_find_varying(module->compilation, &module->outputs, &output->varying);
    if (index == module->outputs.count ||
        module->outputs.items[index].variable.components < components) {
        output->obstacle =
            sp_take_printed(module->compilation, "the control points have no %s%d of this size",
                            wanted->semantic, wanted->semantic_index);
    } else {
        output->base = base_of(module->outputs.items[index].variable.type);
    }
    return index;
}

static void read_vector(const walk *at, sp_meaning *meaning, const sp_type *type,
                        sp_ir_value *scalars, size_t step)
{
    sp_lowering *lowering = at->lowering;
    sp_ir_module *module = lowering->module;
    int most = meaning->varying.variable.components;
    if (type->columns > most) {
        sp_refuse(lowering->compilation, module->position, "%s %s", at->semantic->name,
                  most == 1 ? "is a scalar" : "has three components");
    }
    if (meaning->derivation == SP_DERIVE_SIGN) {
        meaning->derivation = sp_is_float(type->base) ? SP_DERIVE_SIGN : SP_DERIVE_NOTHING;
        meaning->base = sp_is_float(type->base) ? SP_BASE_FLOAT : SP_BASE_BOOL;
    }
    sp_ir_instruction read = {at->port.is_output ? SP_IR_OUTPUT_POINT : SP_IR_INPUT};
    if (!meaning->obstacle && !meaning->derivation) {
        read.index = at->port.is_output ? find_written(module, meaning, type->columns)
                                        : add_input(module, meaning);
    }
    read.type = sp_ir_type_of(meaning->base);
    read.operands[0] = sp_ir_has_points(module, &meaning->varying) ? at->port.point : 0;
    const sp_type *scalar = sp_vector_type(lowering->types, meaning->base, 1);
    for (uint32_t i = 0; i < type->scalars; i++) {
        read.literal = i;
        sp_ir_value value = meaning->obstacle
                                ? *sp_refused_value(lowering, scalar, meaning->obstacle).scalars
                            : meaning->derivation ? sp_derive_input(module, meaning->derivation, i)
                                                  : sp_ir_add(module, read);
        scalars[i * step] = sp_convert_scalar(lowering, value, meaning->base, type->base);
    }
}

// --- Writing ---

// They follow their ordinary output in the list.
static void declare_distances(sp_ir_module *module, const sp_meaning *meaning)
{
    sp_shader_traits *traits = &module->traits;
    int *count = meaning->distance == SP_SYSTEM_CLIP_DISTANCE ? &traits->clip_distances
                                                              : &traits->cull_distances;
    sp_ir_varying distance = meaning->varying;
    distance.system = meaning->distance;
    distance.variable.components = 1;
    for (int i = 0; i < meaning->varying.variable.components; i++) {
        distance.variable.semantic_index = (*count)++;
        SP_APPEND(module->compilation, module->outputs, distance);
    }
    if (traits->clip_distances + traits->cull_distances > SP_MAX_CLIP_DISTANCES) {
        sp_refuse(module->compilation, distance.position,
                  "there are more than %d clip and cull distances", SP_MAX_CLIP_DISTANCES);
    }
}

static void declare_vector(const walk *at, sp_meaning *meaning, const sp_type *type,
                           sp_ir_value *scalars, size_t step)
{
    (void)scalars;
    (void)step;
    sp_ir_module *module = at->lowering->module;
    const sp_ir_varying *output = &meaning->varying;
    const sp_shader_variable *variable = &output->variable;
    if (meaning->obstacle) {
        sp_refuse(module->compilation, output->position, "%s", meaning->obstacle);
    }
    if (type->columns != variable->components) {
        sp_refuse(module->compilation, output->position, "%s must have %d component%s",
                  at->semantic->name, variable->components, variable->components > 1 ? "s" : "");
    }
    if (sp_find_varying(module->compilation, &module->outputs, output) < module->outputs.count) {
        sp_refuse(module->compilation, output->position, "two outputs have the semantic %s%d",
                  variable->semantic, variable->semantic_index);
    }
    if (output->system == SP_SYSTEM_DEPTH && module->traits.early_tests) {
        sp_refuse(module->compilation, output->position,
                  "with [earlydepthstencil] depth is tested first, so it cannot be written");
    }
    if (output->system == SP_SYSTEM_DEPTH) {
        module->traits.depth_bound = meaning->depth_bound;
    }
    SP_APPEND(module->compilation, module->outputs, *output);
    if (meaning->distance) {
        declare_distances(module, meaning);
    }
}

static void set_output(sp_ir_module *module, uint32_t index, uint32_t component, sp_ir_value value)
{
    sp_ir_add(module, (sp_ir_instruction){SP_IR_OUTPUT, SP_IR_VOID, {value}, index, component});
}

static void write_vector(const walk *at, sp_meaning *meaning, const sp_type *type,
                         sp_ir_value *scalars, size_t step)
{
    sp_ir_module *module = at->lowering->module;
    uint32_t index = sp_find_varying(module->compilation, &module->outputs, &meaning->varying);
    for (uint32_t i = 0; i < type->scalars; i++) {
        sp_ir_value value =
            sp_convert_scalar(at->lowering, scalars[i * step], type->base, meaning->base);
        set_output(module, index, i, value);
        if (meaning->distance) {
            set_output(module, index + 1 + i, 0, value);
        }
    }
}

// --- Whole declarations ---

const char *sp_split_semantic(sp_compilation *compilation, const sp_token *token, int *index)
{
    const int most = 1 << 20;
    size_t length = strlen(token->name->text);
    char *name = sp_take_text(compilation, token->name->text, length);
    while (sp_is_digit(name[length - 1])) {
        length--;
    }
    *index = 0;
    for (const char *digit = name + length; *digit && *index < most; digit++) {
        *index = *index * 10 + (*digit - '0');
    }
    name[length] = '\0';
    for (char *letter = name; *letter; letter++) {
        *letter = (char)(*letter >= 'a' && *letter <= 'z' ? *letter - 'a' + 'A' : *letter);
    }
    return name;
}

static void walk_declaration(walk at, const sp_variable *declaration, const sp_type *type,
                             sp_ir_value *scalars);

static void walk_numbers(const walk *at, const sp_type *type, sp_ir_value *scalars)
{
    sp_lowering *lowering = at->lowering;
    if (!at->semantic) {
        sp_refuse(lowering->compilation, at->declaration->position, "%s needs a semantic",
                  at->declaration->name ? at->declaration->name->text : "this");
    }
    bool by_columns = type->packing == SP_PACK_COLUMNS;
    size_t columns = (size_t)type->columns;
    const sp_type *vector =
        sp_vector_type(lowering->types, type->base, by_columns ? type->rows : type->columns);
    for (size_t i = 0; i < type->scalars / vector->scalars; i++) {
        sp_shader_variable declared = {at->semantic->name, at->semantic->index++,
                                       .components = vector->columns};
        sp_meaning meaning = sp_meaning_of(lowering, at->port, declared, type->base, at->modifiers,
                                           at->semantic->spelling);
        at->visit(at, &meaning, vector, scalars + (by_columns ? i : i * columns),
                  by_columns ? columns : 1);
    }
}

static void walk_type(const walk *at, const sp_type *type, sp_ir_value *scalars)
{
    if (type->scalars == 0) {
        return;
    }
    if (type->kind == SP_TYPE_ARRAY) {
        for (size_t i = 0; i < type->length; i++) {
            walk_type(at, type->element, scalars + i * type->element->scalars);
        }
    } else if (type->kind == SP_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            const sp_field *field = &type->structure->fields.items[i];
            walk_declaration(*at, field->variable, field->variable->type,
                             scalars + field->first_scalar);
        }
    } else if (type->kind != SP_TYPE_OBJECT) {
        walk_numbers(at, type, scalars);
    } else if (at->handles) {
        *scalars = sp_ir_word(at->lowering->module, at->handles[scalars - at->first_scalar]);
    } else {
        sp_refuse(at->lowering->compilation, at->declaration->position,
                  "a %s cannot pass between stages", type->object->name);
    }
}

static void walk_declaration(walk at, const sp_variable *declaration, const sp_type *type,
                             sp_ir_value *scalars)
{
    sp_ir_module *module = at.lowering->module;
    sp_position earlier = module->position;
    semantic own;
    if (declaration->semantic && !at.semantic) {
        own.name = sp_split_semantic(module->compilation, declaration->semantic, &own.index);
        own.spelling = declaration->semantic->name->text;
        at.semantic = &own;
    }
    at.declaration = declaration;
    at.modifiers |= declaration->modifiers;
    module->position = declaration->position;
    walk_type(&at, type, scalars);
    module->position = earlier;
}

sp_value sp_read_varyings(sp_lowering *lowering, sp_port port, const sp_variable *declaration,
                          const sp_type *type)
{
    sp_value value = sp_new_value(lowering, type);
    walk at = {lowering, port, read_vector, port.point ? NULL : declaration->handles,
               value.scalars};
    walk_declaration(at, declaration, type, value.scalars);
    return value;
}

void sp_declare_outputs(sp_lowering *lowering, sp_port port, const sp_variable *declaration,
                        const sp_type *type)
{
    walk_declaration((walk){lowering, port, declare_vector}, declaration, type,
                     sp_new_value(lowering, type).scalars);
}

void sp_write_outputs(sp_lowering *lowering, sp_port port, const sp_variable *declaration,
                      sp_value value)
{
    walk_declaration((walk){lowering, port, write_vector}, declaration, value.type, value.scalars);
}

// Direct3D 9's POSITION also stays an ordinary output, for a pixel shader that reads it.
void sp_complete_outputs(sp_lowering *lowering)
{
    sp_ir_module *module = lowering->module;
    sp_ir_varying position = {SP_SYSTEM_POSITION, {"SV_POSITION", .components = 4}};
    sp_ir_varying old = {.variable = {"POSITION"}};
    uint32_t added = module->outputs.count;
    if (module->stage != SP_STAGE_VERTEX ||
        sp_find_varying(module->compilation, &module->outputs, &position) < added) {
        return;
    }
    uint32_t index = sp_find_varying(module->compilation, &module->outputs, &old);
    sp_ir_value zero = sp_ir_float(module, 0);
    sp_ir_value values[] = {zero, zero, zero, zero};
    for (sp_ir_value at = 1; lowering->entry->is_direct3d9 && at < module->code.count; at++) {
        const sp_ir_instruction *output = sp_ir_at(module, at);
        if (output->op == SP_IR_OUTPUT && output->index == index) {
            values[output->literal] = output->operands[0];
        }
    }
    SP_APPEND(module->compilation, module->outputs, position);
    for (uint32_t i = 0; i < 4; i++) {
        set_output(module, added, i, values[i]);
    }
}
