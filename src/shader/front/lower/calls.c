// Passes arguments, by copying them in and out, and inlines functions.
#include "shader/front/lower/lowering.h"

sp_value sp_inline(sp_lowering *lowering, const sp_function *function, const sp_place *object)
{
    sp_frame frame = {function, lowering->frame, object};
    if (function->returns_early) {
        frame.result = sp_new_variable(lowering, function->result.type);
        frame.body = sp_ir_statement(lowering->module, SP_IR_BLOCK, 0);
    }
    lowering->frame = &frame;
    sp_lower_statement(lowering, function->body);
    lowering->frame = frame.caller;
    if (function->returns_early) {
        sp_ir_statement(lowering->module, SP_IR_END, 0);
    }
    return frame.result ? sp_read(lowering, frame.result)
                        : sp_zero_value(lowering, function->result.type);
}

static void check_callable(sp_lowering *lowering, const sp_expression *call)
{
    const char *name = call->token->name->text;
    if (!call->function->is_checked) {
        sp_refuse(lowering->compilation, call->token->position, "%s is declared, but not defined",
                  name);
    }
    for (const sp_frame *frame = lowering->frame; frame; frame = frame->caller) {
        if (frame->function == call->function) {
            sp_refuse(lowering->compilation, call->token->position,
                      "%s calls itself, and HLSL has no recursion", name);
        }
    }
}

// What a parameter stands for within the function.
static const sp_place *pass(sp_lowering *lowering, const sp_variable *parameter,
                            const sp_place *argument)
{
    if (!(parameter->modifiers & SP_MODIFIER_IN)) {
        return sp_new_variable(lowering, parameter->type);
    }
    if (argument->is_fixed && !parameter->is_written && !sp_is_numeric(parameter->type) &&
        sp_types_equal(argument->type, parameter->type)) {
        return argument;
    }
    return sp_hold(lowering, parameter, sp_read(lowering, argument));
}

static const sp_place *lower_object(sp_lowering *lowering, const sp_expression *call)
{
    const sp_place *object = call->object ? sp_lower_place(lowering, call->object) : NULL;
    if (!object || !object->is_fixed || !call->function->writes_this) {
        return object;
    }
    const sp_place *copy = sp_new_variable(lowering, object->type);
    sp_write(lowering, copy, sp_read(lowering, object));
    return copy;
}

sp_value sp_lower_call(sp_lowering *lowering, const sp_expression *call)
{
    sp_variables parameters = call->function->parameters;
    check_callable(lowering, call);
    const sp_place *object = lower_object(lowering, call);
    struct {
        const sp_place *outer;
        const sp_place *inner;
    } *passed = sp_take(lowering->compilation, parameters.count, sizeof *passed);
    for (uint32_t i = 0; i < parameters.count; i++) {
        passed[i].outer =
            sp_lower_place(lowering, i < call->operands.count ? call->operands.items[i]
                                                              : parameters.items[i]->initializer);
        passed[i].inner = pass(lowering, parameters.items[i], passed[i].outer);
    }
    // An argument may itself have called this function.
    for (uint32_t i = 0; i < parameters.count; i++) {
        sp_bind(lowering, parameters.items[i], passed[i].inner);
    }
    sp_value result = sp_inline(lowering, call->function, object);
    for (uint32_t i = 0; i < parameters.count; i++) {
        if ((parameters.items[i]->modifiers & SP_MODIFIER_OUT) && i < call->operands.count) {
            sp_write(lowering, passed[i].outer, sp_read(lowering, passed[i].inner));
        }
    }
    return result;
}

// --- Intrinsics and methods ---

// Why a call is refused, or NULL.
static const char *obstacle_to(sp_lowering *lowering, const sp_expression *call)
{
    const char *name = call->token->name->text;
    if (call->kind == SP_EXPRESSION_INTRINSIC) {
        const sp_intrinsic *intrinsic = call->intrinsic;
        name = intrinsic->lower || intrinsic->function || intrinsic->op ? NULL : name;
    } else if (!sp_is_supported_texture(lowering->types, call->object->type)) {
        name = sp_type_name(lowering->types, call->object->type);
    } else if (call->method->types[1] != '*') {
        name = NULL;
    }
    return name ? sp_take_printed(lowering->compilation, "%s is not supported", name) : NULL;
}

// The arguments may have effects, even where the result is not needed.
static sp_value refuse_builtin(sp_lowering *lowering, const sp_expression *call, const char *cause)
{
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const sp_place *argument = sp_lower_place(lowering, call->operands.items[i]);
        lowering->module->position = call->token->position;
        if (i < SP_MAX_BUILTIN_ARGUMENTS && (call->written_operands >> i & 1)) {
            sp_write(lowering, argument, sp_refused_value(lowering, argument->type, cause));
        }
    }
    if (call->written_operands && call->type->kind == SP_TYPE_VOID) {
        return sp_new_value(lowering, call->type);
    }
    if (call->object &&
        sp_is_among(call->method->name, "Consume IncrementCounter DecrementCounter")) {
        sp_refused_value(lowering, &sp_void_type, cause);
    }
    return sp_refused_value(lowering, call->type, cause);
}

sp_value sp_lower_builtin(sp_lowering *lowering, const sp_expression *call)
{
    const char *obstacle = obstacle_to(lowering, call);
    if (obstacle) {
        return refuse_builtin(lowering, call, obstacle);
    }
    sp_value result = sp_new_value(lowering, call->type);
    sp_builtin_call *made = sp_take(lowering->compilation, 1, sizeof *made);
    *made = (sp_builtin_call){lowering, lowering->module, call, .out = result.scalars};
    made->object = call->object ? sp_lower_value(lowering, call->object).scalars[0] : 0;
    uint32_t count = call->parameters ? call->operands.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        made->in[i] = (call->written_operands >> i & 1
                           ? sp_new_value(lowering, call->parameters[i])
                           : sp_lower_as(lowering, call->operands.items[i], call->parameters[i]))
                          .scalars;
    }
    made->base = count ? call->parameters[0]->base : SP_BASE_FLOAT;
    made->count = count ? (int)call->parameters[0]->scalars : 0;
    lowering->module->position = call->token->position;
    (call->object ? sp_lower_method : sp_lower_intrinsic)(made);
    for (uint32_t i = 0; i < count; i++) {
        if (call->written_operands >> i & 1) {
            sp_write(lowering, sp_lower_place(lowering, call->operands.items[i]),
                     (sp_value){call->parameters[i], made->in[i]});
        }
    }
    return result;
}
