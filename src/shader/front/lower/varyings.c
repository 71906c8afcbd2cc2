// Turns the parameters and the result of an entry point into inputs and outputs, by semantic.
#include "shader/front/lower/lowering.h"

#include "base/memory.h"

typedef struct semantic {
    const char *name;
    int index; // The next to be given out.
} semantic;

typedef struct walk {
    sp_lowering *lowering;
    const sp_entry_source *entry;
    bool is_output;
    const uint32_t *handles; // Of any objects within an input, which are uniform.
    const sp_ir_value *first_scalar;
    const sp_variable *declaration; // The innermost.
    unsigned modifiers;
    semantic *semantic; // The outermost, which overrides any within it.
} walk;

static const struct {
    const char *name;
    sp_stages stage;
    bool is_output;
    bool is_direct3d9;
    sp_system_value system;
    sp_base base;
    int components; // 0 for any number.
} system_values[] = {
    {"SV_VERTEXID", SP_STAGE_VERTEX, false, false, SP_SYSTEM_VERTEX_ID, SP_BASE_UINT, 1},
    {"SV_INSTANCEID", SP_STAGE_VERTEX, false, false, SP_SYSTEM_INSTANCE_ID, SP_BASE_UINT, 1},
    {"SV_POSITION", SP_STAGE_VERTEX, true, false, SP_SYSTEM_POSITION, SP_BASE_FLOAT, 4},
    {"SV_POSITION", SP_STAGE_PIXEL, false, false, SP_SYSTEM_POSITION, SP_BASE_FLOAT, 4},
    {"VPOS", SP_STAGE_PIXEL, false, true, SP_SYSTEM_POSITION, SP_BASE_FLOAT, 4},
    {"SV_ISFRONTFACE", SP_STAGE_PIXEL, false, false, SP_SYSTEM_FRONT_FACING, SP_BASE_BOOL, 1},
    {"VFACE", SP_STAGE_PIXEL, false, true, SP_SYSTEM_FRONT_FACING, SP_BASE_BOOL, 1},
    {"SV_TARGET", SP_STAGE_PIXEL, true, false, SP_SYSTEM_TARGET, SP_BASE_FLOAT},
    {"COLOR", SP_STAGE_PIXEL, true, false, SP_SYSTEM_TARGET, SP_BASE_FLOAT},
    {"SV_DEPTH", SP_STAGE_PIXEL, true, false, SP_SYSTEM_DEPTH, SP_BASE_FLOAT, 1},
    {"SV_DEPTHGREATEREQUAL", SP_STAGE_PIXEL, true, false, SP_SYSTEM_DEPTH, SP_BASE_FLOAT, 1},
    {"SV_DEPTHLESSEQUAL", SP_STAGE_PIXEL, true, false, SP_SYSTEM_DEPTH, SP_BASE_FLOAT, 1},
    {"DEPTH", SP_STAGE_PIXEL, true, false, SP_SYSTEM_DEPTH, SP_BASE_FLOAT, 1},
};

// One vector's varying, and the base that it has in the IR.
typedef struct slot {
    sp_ir_varying varying;
    sp_base base;
    const char *obstacle;
} slot;

static const char *obstacle_to_ordinary(const walk *at)
{
    sp_compilation *compilation = at->lowering->compilation;
    const char *name = at->semantic->name;
    bool is_vertex = at->lowering->module->stage == SP_STAGE_VERTEX;
    // A vertex element may have any name, and these two pass to the next stage as plain values.
    if (strncmp(name, "SV_", 3) == 0 && !(is_vertex && !at->is_output) &&
        !(is_vertex == at->is_output && sp_is_among(name, "SV_VERTEXID SV_INSTANCEID"))) {
        return sp_take_printed(compilation, "%s is not supported as an %s of a %s shader",
                               at->declaration->semantic ? at->declaration->semantic->name->text
                                                         : name,
                               at->is_output ? "output" : "input", is_vertex ? "vertex" : "pixel");
    }
    if (!is_vertex && at->is_output) {
        return sp_take_printed(compilation, "a pixel shader writes SV_Target or SV_Depth, not %s",
                               name);
    }
    return !is_vertex && (at->modifiers & SP_MODIFIER_SAMPLE)
               ? "sample interpolation is not supported"
               : NULL;
}

static slot describe(const walk *at, sp_base base, int components)
{
    slot made = {.varying.position = at->declaration->position};
    sp_shader_variable *variable = &made.varying.variable;
    *variable =
        (sp_shader_variable){at->semantic->name, at->semantic->index++, .components = components};
    made.base = base == SP_BASE_BOOL ? SP_BASE_UINT : base == SP_BASE_DOUBLE ? SP_BASE_FLOAT : base;
    for (size_t i = 0; i < SP_COUNT_OF(system_values); i++) {
        if (system_values[i].stage == at->lowering->module->stage &&
            system_values[i].is_output == at->is_output &&
            (at->entry->is_direct3d9 || !system_values[i].is_direct3d9) &&
            strcmp(system_values[i].name, variable->semantic) == 0) {
            made.varying.system = system_values[i].system;
            made.base = system_values[i].base;
            variable->components =
                system_values[i].components ? system_values[i].components : components;
        }
    }
    made.obstacle = made.varying.system ? NULL : obstacle_to_ordinary(at);
    variable->type = sp_scalar_type_of(made.base);
    variable->centroid = at->modifiers & SP_MODIFIER_CENTROID;
    variable->interpolation =
        !sp_is_float(made.base) || (at->modifiers & SP_MODIFIER_NOINTERPOLATION)
            ? SP_INTERPOLATE_FLAT
        : at->modifiers & SP_MODIFIER_NOPERSPECTIVE ? SP_INTERPOLATE_LINEAR
                                                    : SP_INTERPOLATE_PERSPECTIVE;
    return made;
}

// Returns the list's count if no varying is the same.
static uint32_t find_same(sp_compilation *compilation, const sp_ir_varyings *list,
                          const sp_ir_varying *wanted)
{
    sp_charge(compilation, wanted->position, 4 * (uint64_t)list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const sp_ir_varying *known = &list->items[i];
        bool has_same_index = known->variable.semantic_index == wanted->variable.semantic_index;
        if (known->system == wanted->system &&
            (known->system ? known->system != SP_SYSTEM_TARGET || has_same_index
                           : has_same_index && strcmp(known->variable.semantic,
                                                      wanted->variable.semantic) == 0)) {
            return i;
        }
    }
    return list->count;
}

// --- One vector, whose scalars are `step` apart ---

// A semantic that is read twice keeps the base that it had first.
static uint32_t add_input(sp_ir_module *module, slot *input)
{
    const sp_shader_variable *wanted = &input->varying.variable;
    uint32_t index = find_same(module->compilation, &module->inputs, &input->varying);
    if (index == module->inputs.count) {
        SP_APPEND(module->compilation, module->inputs, input->varying);
    }
    sp_shader_variable *known = &module->inputs.items[index].variable;
    bool is_float = known->type == SP_SCALAR_FLOAT;
    if (is_float != (wanted->type == SP_SCALAR_FLOAT) || known->components != wanted->components) {
        SP_TOLERATE(module->compilation, input->varying.position, "%s%d as inputs of two types",
                    wanted->semantic, wanted->semantic_index);
        input->base = is_float                       ? SP_BASE_FLOAT
                      : known->type == SP_SCALAR_INT ? SP_BASE_INT
                                                     : SP_BASE_UINT;
    }
    known->components =
        known->components > wanted->components ? known->components : wanted->components;
    return index;
}

static void read_vector(const walk *at, const sp_type *type, sp_ir_value *scalars, size_t step)
{
    sp_lowering *lowering = at->lowering;
    sp_ir_module *module = lowering->module;
    slot made = describe(at, type->base, type->columns);
    if (type->columns > made.varying.variable.components) {
        sp_refuse(lowering->compilation, module->position, "%s is a scalar", at->semantic->name);
    }
    uint32_t index = made.obstacle ? 0 : add_input(module, &made);
    const sp_type *scalar = sp_vector_type(lowering->types, made.base, 1);
    for (uint32_t i = 0; i < type->scalars; i++) {
        sp_ir_instruction read = {SP_IR_INPUT, sp_ir_type_of(made.base), {0}, index, i};
        sp_ir_value value = made.obstacle
                                ? *sp_refused_value(lowering, scalar, made.obstacle).scalars
                                : sp_ir_add(module, read);
        scalars[i * step] = sp_convert_scalar(lowering, value, made.base, type->base);
        if (made.base == SP_BASE_BOOL && sp_is_float(type->base) &&
            strcmp(at->semantic->name, "VFACE") == 0) {
            scalars[i * step] =
                sp_ir_select(module, value, sp_ir_float(module, 1), sp_ir_float(module, -1));
        }
    }
}

static void add_output(sp_ir_module *module, const sp_ir_varying *output, const sp_ir_value *values)
{
    const sp_shader_variable *variable = &output->variable;
    uint32_t index = find_same(module->compilation, &module->outputs, output);
    if (index < module->outputs.count) {
        sp_refuse(module->compilation, output->position, "two outputs have the semantic %s%d",
                  variable->semantic, variable->semantic_index);
    }
    SP_APPEND(module->compilation, module->outputs, *output);
    for (uint32_t i = 0; i < (uint32_t)variable->components; i++) {
        sp_ir_add(module, (sp_ir_instruction){SP_IR_OUTPUT, SP_IR_VOID, {values[i]}, index, i});
    }
}

static void write_vector(const walk *at, const sp_type *type, sp_ir_value *scalars, size_t step)
{
    sp_lowering *lowering = at->lowering;
    slot made = describe(at, type->base, type->columns);
    sp_position position = made.varying.position;
    if (made.obstacle) {
        sp_refuse(lowering->compilation, position, "%s", made.obstacle);
    }
    if (made.varying.system == SP_SYSTEM_TARGET && !sp_is_float(type->base)) {
        sp_refuse(lowering->compilation, position, "targets of integers are not supported");
    }
    if (type->columns != made.varying.variable.components) {
        sp_refuse(lowering->compilation, position, "%s must have %d component%s",
                  at->semantic->name, made.varying.variable.components,
                  made.varying.variable.components > 1 ? "s" : "");
    }
    sp_ir_value values[4] = {0};
    for (uint32_t i = 0; i < type->scalars; i++) {
        values[i] = sp_convert_scalar(lowering, scalars[i * step], type->base, made.base);
    }
    add_output(lowering->module, &made.varying, values);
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

static void walk_declaration(walk at, const sp_variable *declaration, sp_ir_value *scalars);

static void walk_type(const walk *at, const sp_type *type, sp_ir_value *scalars)
{
    if (type->scalars == 0) {
        return;
    }
    if (type->kind == SP_TYPE_ARRAY) {
        for (size_t i = 0; i < type->length; i++) {
            walk_type(at, type->element, scalars + i * type->element->scalars);
        }
        return;
    }
    if (type->kind == SP_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            const sp_field *field = &type->structure->fields.items[i];
            walk_declaration(*at, field->variable, scalars + field->first_scalar);
        }
        return;
    }
    if (type->kind == SP_TYPE_OBJECT) {
        if (!at->handles) {
            sp_refuse(at->lowering->compilation, at->declaration->position,
                      "a %s cannot pass between stages", type->object->name);
        }
        *scalars = sp_ir_word(at->lowering->module, at->handles[scalars - at->first_scalar]);
        return;
    }
    bool by_columns = type->packing == SP_PACK_COLUMNS;
    size_t columns = (size_t)type->columns;
    const sp_type *vector =
        sp_vector_type(at->lowering->types, type->base, by_columns ? type->rows : type->columns);
    for (size_t i = 0; i < type->scalars / vector->scalars; i++) {
        (at->is_output ? write_vector : read_vector)(
            at, vector, scalars + (by_columns ? i : i * columns), by_columns ? columns : 1);
    }
}

static void walk_declaration(walk at, const sp_variable *declaration, sp_ir_value *scalars)
{
    semantic own;
    if (declaration->semantic && !at.semantic) {
        own.name = sp_split_semantic(at.lowering->compilation, declaration->semantic, &own.index);
        at.semantic = &own;
    }
    at.declaration = declaration;
    at.modifiers |= declaration->modifiers;
    at.lowering->module->position = declaration->position;
    walk_type(&at, declaration->type, scalars);
}

sp_value sp_read_inputs(sp_lowering *lowering, const sp_entry_source *entry,
                        const sp_variable *parameter)
{
    sp_value value = sp_new_value(lowering, parameter->type);
    walk_declaration((walk){lowering, entry, false, parameter->handles, value.scalars}, parameter,
                     value.scalars);
    return value;
}

void sp_write_outputs(sp_lowering *lowering, const sp_entry_source *entry,
                      const sp_variable *declaration, sp_value value)
{
    walk_declaration((walk){lowering, entry, true}, declaration, value.scalars);
}

// Direct3D 9's POSITION also stays an ordinary output, for a pixel shader that reads it.
void sp_complete_outputs(sp_lowering *lowering, const sp_entry_source *entry)
{
    sp_ir_module *module = lowering->module;
    sp_ir_varying position = {SP_SYSTEM_POSITION, {"SV_POSITION", .components = 4}};
    sp_ir_varying old = {.variable = {"POSITION"}};
    if (module->stage != SP_STAGE_VERTEX ||
        find_same(module->compilation, &module->outputs, &position) < module->outputs.count) {
        return;
    }
    uint32_t index = find_same(module->compilation, &module->outputs, &old);
    sp_ir_value zero = sp_ir_float(module, 0);
    sp_ir_value values[] = {zero, zero, zero, zero};
    for (sp_ir_value at = 1; entry->is_direct3d9 && at < module->code.count; at++) {
        const sp_ir_instruction *output = sp_ir_at(module, at);
        if (output->op == SP_IR_OUTPUT && output->index == index) {
            values[output->literal] = output->operands[0];
        }
    }
    add_output(module, &position, values);
}
