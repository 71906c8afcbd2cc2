// The two things that are lowered: an entry point, and an expression that must be a constant.
#include "shader/front/lower/lowering.h"

#include "shader/passes/passes.h"

// Variables remember which lowering has bound them, so each needs an address of its own.
static sp_lowering *new_lowering(sp_program *program, sp_ir_module *module)
{
    sp_lowering *lowering = sp_take(program->compilation, 1, sizeof *lowering);
    *lowering = (sp_lowering){program, program->compilation, &program->types, module};
    return lowering;
}

static const sp_place *receive(sp_lowering *lowering, const sp_entry_source *entry,
                               const sp_variable *parameter, uint32_t *uniform_count)
{
    if (!sp_is_uniform_parameter(parameter)) {
        return parameter->modifiers & SP_MODIFIER_IN
                   ? sp_hold(lowering, parameter, sp_read_inputs(lowering, entry, parameter))
                   : sp_new_variable(lowering, parameter->type);
    }
    if (entry->call) {
        uint32_t index = (*uniform_count)++;
        sp_expressions given = entry->call->operands;
        const sp_expression *argument =
            index < given.count ? given.items[index] : parameter->initializer;
        return sp_hold(lowering, parameter, sp_lower_value(lowering, argument));
    }
    const sp_place *place = sp_place_of_uniform(lowering, parameter);
    return parameter->is_written ? sp_hold(lowering, parameter, sp_read(lowering, place)) : place;
}

sp_ir_module *sp_lower_entry(sp_program *program, const sp_entry_point *entry)
{
    const sp_function *function = entry->source->function;
    sp_variables parameters = function->parameters;
    sp_ir_module *module = sp_ir_create(program->compilation, entry->stage);
    sp_lowering *lowering = new_lowering(program, module);
    for (uint32_t i = 0; i < program->resources.count; i++) {
        SP_APPEND(program->compilation, module->resources, program->resources.items[i]);
    }
    sp_lower_statics(lowering);
    const sp_place **places = sp_take(program->compilation, parameters.count, sizeof(sp_place *));
    uint32_t uniform_count = 0;
    for (uint32_t i = 0; i < parameters.count; i++) {
        places[i] = receive(lowering, entry->source, parameters.items[i], &uniform_count);
    }
    for (uint32_t i = 0; i < parameters.count; i++) {
        sp_bind(lowering, parameters.items[i], places[i]);
    }
    sp_value result = sp_inline(lowering, function, NULL);
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (parameters.items[i]->modifiers & SP_MODIFIER_OUT) {
            sp_write_outputs(lowering, entry->source, parameters.items[i],
                             sp_read(lowering, places[i]));
        }
    }
    sp_write_outputs(lowering, entry->source, &function->result, result);
    sp_complete_outputs(lowering, entry->source);
    return module;
}

int32_t sp_evaluate_integer(sp_program *program, const sp_expression *expression, const char *what)
{
    if (expression->kind == SP_EXPRESSION_NUMBER && !sp_is_float(expression->type->base)) {
        return (int32_t)expression->bits;
    }
    if (!program->scratch) {
        program->scratch = sp_ir_create(program->compilation, 0);
    }
    sp_ir_module *module = program->scratch;
    sp_ir_rewind(module, 1, 0);
    module->variables.count = 0;
    sp_lowering *lowering = new_lowering(program, module);
    lowering->constant = what;
    sp_ir_value value = sp_lower_scalar(lowering, expression, SP_BASE_INT);
    if (!sp_ir_is_constant(module, value)) {
        // It may have passed through the variables and loops of a function.
        sp_ir_statement(module, SP_IR_OUTPUT, value);
        module = sp_fold(module);
        value = sp_ir_at(module, module->code.count - 1)->operands[0];
    }
    if (!sp_ir_is_constant(module, value)) {
        sp_refuse(program->compilation, expression->token->position, "%s must be a constant", what);
    }
    return (int32_t)sp_ir_at(module, value)->literal;
}
