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

// The arguments may have effects, even where the result is not needed.
static const sp_place *refuse_builtin(sp_lowering *lowering, const sp_expression *call,
                                      const char *cause)
{
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const sp_place *argument = sp_lower_place(lowering, call->operands.items[i]);
        lowering->module->position = call->token->position;
        if (i < SP_MAX_BUILTIN_ARGUMENTS && (call->written_operands >> i & 1)) {
            sp_write(lowering, argument, sp_refused_value(lowering, argument->type, cause));
        }
    }
    bool has_effect = call->object && call->method->access >= SP_IR_WRITE_TEXEL;
    if (has_effect) {
        sp_refused_value(lowering, &sp_void_type, cause);
    }
    if (call->written_operands && call->type->kind == SP_TYPE_VOID) {
        return sp_place_of_value(lowering, sp_new_value(lowering, call->type));
    }
    return sp_keep_place(lowering, (sp_place){SP_PLACE_REFUSED, call->type, .cause = cause});
}

static void lower_arguments(sp_builtin_call *made)
{
    sp_lowering *lowering = made->lowering;
    const sp_expression *call = made->expression;
    uint32_t count = call->parameters ? call->operands.count : 0;
    bool has_destination = !call->object && call->intrinsic->types[1] == 'A';
    made->object = call->object ? sp_lower_value(lowering, call->object).scalars[0] : 0;
    made->destination = has_destination ? sp_lower_place(lowering, call->operands.items[0]) : NULL;
    for (uint32_t i = has_destination; i < count; i++) {
        made->in[i] = (call->written_operands >> i & 1
                           ? sp_new_value(lowering, call->parameters[i])
                           : sp_lower_as(lowering, call->operands.items[i], call->parameters[i]))
                          .scalars;
    }
    made->base = count ? call->parameters[0]->base : SP_BASE_FLOAT;
    made->count = count ? (int)call->parameters[0]->scalars : 0;
}

// An output that nothing has filled is the status of a tiled resource.
static void write_outputs(const sp_builtin_call *made)
{
    sp_lowering *lowering = made->lowering;
    const sp_expression *call = made->expression;
    for (uint32_t i = 0; call->written_operands >> i; i++) {
        if (call->written_operands >> i & 1) {
            const sp_type *type = call->parameters[i];
            sp_value value = *made->in[i] ? (sp_value){type, made->in[i]}
                                          : sp_refused_value(lowering, type,
                                                             "tiled resources are not supported");
            sp_write(lowering, sp_lower_place(lowering, call->operands.items[i]), value);
        }
    }
}

static const sp_place *call_builtin(sp_lowering *lowering, const sp_expression *call,
                                    void (*lower)(const sp_builtin_call *call))
{
    sp_value result = sp_new_value(lowering, call->type);
    const sp_place *place = NULL;
    sp_builtin_call *made = sp_take(lowering->compilation, 1, sizeof *made);
    *made =
        (sp_builtin_call){lowering, lowering->module, call, .out = result.scalars, .place = &place};
    lower_arguments(made);
    lowering->module->position = call->token->position;
    lower(made);
    made->place = NULL;
    write_outputs(made);
    return place ? place : sp_place_of_value(lowering, result);
}

sp_value sp_lower_builtin(sp_lowering *lowering, const sp_expression *call)
{
    const sp_intrinsic *intrinsic = call->intrinsic;
    if (intrinsic->lower || intrinsic->function || intrinsic->op) {
        return sp_read(lowering, call_builtin(lowering, call, sp_lower_intrinsic));
    }
    const char *cause =
        sp_take_printed(lowering->compilation, "%s is not supported", intrinsic->name);
    return sp_read(lowering, refuse_builtin(lowering, call, cause));
}

// Only [] names memory. Any other method has read it by the time that it returns.
const sp_place *sp_lower_method(sp_lowering *lowering, const sp_expression *call)
{
    const char *obstacle = sp_obstacle_to_object(lowering->types, call->object->type);
    const sp_place *place = obstacle ? refuse_builtin(lowering, call, obstacle)
                                     : call_builtin(lowering, call, call->method->lower);
    return sp_token_is(call->token, "[") ? place
                                         : sp_place_of_value(lowering, sp_read(lowering, place));
}
