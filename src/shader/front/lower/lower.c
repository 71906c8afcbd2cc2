// The two things that are lowered: an entry point, and an expression that must be a constant.
#include "shader/front/lower/varyings.h"

#include "shader/passes/passes.h"

// Variables remember which lowering has bound them, so each needs an address of its own.
static sp_lowering *new_lowering(sp_program *program, sp_ir_module *module)
{
    sp_lowering *lowering = sp_take(program->compilation, 1, sizeof *lowering);
    *lowering = (sp_lowering){program, program->compilation, &program->types, module};
    return lowering;
}

// --- An entry point, or a hull shader's patch constant function ---

static bool is_output(const sp_variable *parameter)
{
    return (parameter->modifiers & SP_MODIFIER_OUT) && !sp_stream_of(parameter);
}

static const sp_place *receive_varying(sp_lowering *lowering, const sp_variable *parameter,
                                       bool is_patch_function)
{
    if (lowering->module->stage == SP_STAGE_GEOMETRY && sp_stream_of(parameter)) {
        return sp_hold(lowering, parameter, sp_stream_handle(lowering, parameter));
    }
    if (!(parameter->modifiers & SP_MODIFIER_IN)) {
        return sp_new_variable(lowering, parameter->type);
    }
    const sp_place *points = sp_place_of_points(lowering, parameter, is_patch_function);
    if (points) {
        return parameter->is_written ? sp_hold(lowering, parameter, sp_read(lowering, points))
                                     : points;
    }
    sp_port port = {false, is_patch_function || lowering->module->stage == SP_STAGE_DOMAIN};
    return sp_hold(lowering, parameter,
                   sp_read_varyings(lowering, port, parameter, parameter->type));
}

static const sp_place *receive_uniform(sp_lowering *lowering, const sp_variable *parameter,
                                       uint32_t index)
{
    if (lowering->entry->call) {
        sp_expressions given = lowering->entry->call->operands;
        const sp_expression *argument =
            index < given.count ? given.items[index] : parameter->initializer;
        return sp_hold(lowering, parameter, sp_lower_value(lowering, argument));
    }
    const sp_place *place = sp_place_of_uniform(lowering, parameter);
    return parameter->is_written ? sp_hold(lowering, parameter, sp_read(lowering, place)) : place;
}

static void declare_outputs(sp_lowering *lowering, const sp_function *function,
                            bool is_patch_function)
{
    sp_port port = {true, is_patch_function};
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const sp_variable *parameter = function->parameters.items[i];
        if (is_output(parameter)) {
            sp_declare_outputs(lowering, port, parameter, parameter->type);
        }
    }
    sp_declare_outputs(lowering, port, &function->result, function->result.type);
}

static void run(sp_lowering *lowering, const sp_function *function, bool is_patch_function)
{
    sp_variables parameters = function->parameters;
    const sp_place **places = sp_take(lowering->compilation, parameters.count, sizeof(sp_place *));
    for (uint32_t i = 0, uniforms = 0; i < parameters.count; i++) {
        const sp_variable *parameter = parameters.items[i];
        lowering->module->position = parameter->position;
        places[i] = sp_is_uniform_parameter(parameter)
                        ? receive_uniform(lowering, parameter, uniforms++)
                        : receive_varying(lowering, parameter, is_patch_function);
    }
    for (uint32_t i = 0; i < parameters.count; i++) {
        sp_bind(lowering, parameters.items[i], places[i]);
    }
    sp_value result = sp_inline(lowering, function, NULL);
    sp_port port = {true, is_patch_function};
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (is_output(parameters.items[i])) {
            sp_write_outputs(lowering, port, parameters.items[i], sp_read(lowering, places[i]));
        }
    }
    sp_write_outputs(lowering, port, &function->result,
                     (sp_value){function->result.type, result.scalars});
}

// A control point function with no outputs hands on its InputPatch, if that has the right size.
static const sp_variable *find_passed_patch(const sp_ir_module *module, const sp_function *function)
{
    for (uint32_t i = 0; module->outputs.count == 0 && i < function->parameters.count; i++) {
        const sp_variable *parameter = function->parameters.items[i];
        if (parameter->type->patch &&
            (int)parameter->type->length == module->traits.output_points) {
            return parameter;
        }
    }
    return NULL;
}

static void run_hull(sp_lowering *lowering, const sp_function *function)
{
    sp_ir_module *module = lowering->module;
    const sp_function *patch_function = sp_find_patch_function(lowering->program, function);
    const sp_variable *passed = find_passed_patch(module, function);
    if (passed) {
        sp_declare_outputs(lowering, (sp_port){true}, passed, passed->type->element);
    }
    declare_outputs(lowering, patch_function, true);
    sp_check_factors(lowering, patch_function);
    sp_ir_statement(module, SP_IR_IF, sp_read_system(module, SP_SYSTEM_PATCH_PHASE, 0));
    run(lowering, patch_function, true);
    sp_ir_statement(module, SP_IR_ELSE, 0);
    run(lowering, function, false);
    if (passed) {
        sp_port input = {.point = sp_read_system(module, SP_SYSTEM_POINT_ID, 0)};
        sp_write_outputs(lowering, (sp_port){true}, passed,
                         sp_read_varyings(lowering, input, passed, passed->type->element));
    }
    sp_ir_statement(module, SP_IR_END, 0);
}

sp_ir_module *sp_lower_entry(sp_program *program, const sp_entry_point *entry)
{
    const sp_function *function = entry->source->function;
    sp_ir_module *module = sp_ir_create(program->compilation, entry->stage);
    module->traits = sp_read_attributes(program, function, entry->stage);
    sp_lowering *lowering = new_lowering(program, module);
    lowering->entry = entry->source;
    for (uint32_t i = 0; i < program->resources.count; i++) {
        SP_APPEND(program->compilation, module->resources, program->resources.items[i]);
    }
    if (entry->stage == SP_STAGE_GEOMETRY) {
        sp_declare_streams(lowering);
    } else {
        declare_outputs(lowering, function, false);
    }
    sp_lower_statics(lowering);
    if (entry->stage == SP_STAGE_HULL) {
        run_hull(lowering, function);
    } else {
        run(lowering, function, false);
    }
    sp_complete_outputs(lowering);
    return module;
}

// --- Constants ---

static uint32_t evaluate(sp_program *program, const sp_expression *expression, sp_base base,
                         const char *what)
{
    if (!program->scratch) {
        program->scratch = sp_ir_create(program->compilation, 0);
    }
    sp_ir_module *module = program->scratch;
    sp_ir_rewind(module, 1, 0);
    module->variables.count = 0;
    sp_lowering *lowering = new_lowering(program, module);
    lowering->constant = what;
    sp_ir_value value = sp_lower_scalar(lowering, expression, base);
    if (!sp_ir_is_constant(module, value)) {
        // It may have passed through the variables and loops of a function.
        sp_ir_statement(module, SP_IR_OUTPUT, value);
        module = sp_fold(module);
        value = sp_ir_at(module, module->code.count - 1)->operands[0];
    }
    if (!sp_ir_is_constant(module, value)) {
        sp_refuse(program->compilation, expression->token->position, "%s must be a constant", what);
    }
    return sp_ir_at(module, value)->literal;
}

int32_t sp_evaluate_integer(sp_program *program, const sp_expression *expression, const char *what)
{
    if (expression->kind == SP_EXPRESSION_NUMBER && !sp_is_float(expression->type->base)) {
        return (int32_t)expression->bits;
    }
    return (int32_t)evaluate(program, expression, SP_BASE_INT, what);
}

float sp_evaluate_float(sp_program *program, const sp_expression *expression, const char *what)
{
    uint32_t bits = evaluate(program, expression, SP_BASE_FLOAT, what);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}
