// Gives each variable of the source its place. One that is never written is just its value.
#include "shader/front/lower/lowering.h"

void sp_bind(sp_lowering *lowering, sp_variable *variable, const sp_place *place)
{
    variable->lowering = lowering;
    variable->place = place;
}

const sp_place *sp_hold(sp_lowering *lowering, const sp_variable *variable, sp_value value)
{
    if (!variable->is_written && !variable->type->has_arrays) {
        return sp_place_of_value(lowering, sp_convert(lowering, value, variable->type));
    }
    sp_place *place = sp_new_variable(lowering, variable->type);
    sp_write(lowering, place, value);
    place->is_fixed = !variable->is_written;
    return place;
}

static const sp_place *initialized(sp_lowering *lowering, const sp_variable *variable)
{
    return variable->initializer
               ? sp_hold(lowering, variable, sp_lower_value(lowering, variable->initializer))
               : sp_new_variable(lowering, variable->type);
}

static const sp_place *share(sp_lowering *lowering, sp_variable *variable)
{
    const char *obstacle = sp_obstacle_to_memory(lowering->types, variable->type);
    sp_bind(lowering, variable,
            obstacle ? sp_keep_place(lowering, (sp_place){SP_PLACE_REFUSED, variable->type,
                                                          .cause = obstacle})
                     : sp_place_in_group(lowering, variable));
    return variable->place;
}

const sp_place *sp_place_of_uniform(sp_lowering *lowering, const sp_variable *variable)
{
    const sp_cbuffer *cbuffer = variable->cbuffer;
    return sp_keep_place(lowering, (sp_place){SP_PLACE_UNIFORM, variable->type, 0, variable->offset,
                                              cbuffer ? cbuffer->resource : 0, .is_fixed = true,
                                              .handles = variable->handles});
}

const sp_place *sp_place_of_variable(sp_lowering *lowering, sp_variable *variable)
{
    if (variable->lowering == lowering) {
        return variable->place;
    }
    bool is_constant = (variable->modifiers & SP_MODIFIER_CONST) && !variable->cbuffer &&
                       !(variable->modifiers & SP_MODIFIER_IN) && !variable->type->has_objects &&
                       (variable->initializer || variable->storage == SP_STORAGE_STATIC);
    bool stays = variable->storage == SP_STORAGE_STATIC && !variable->is_written &&
                 lowering->program->is_checked;
    if (lowering->constant && !is_constant && !stays) {
        sp_refuse(lowering->compilation, lowering->module->position,
                  "%s must be a constant, and %s is not", lowering->constant, variable->name->text);
    }
    if (variable->storage == SP_STORAGE_UNIFORM) {
        return sp_place_of_uniform(lowering, variable);
    }
    if (variable->storage == SP_STORAGE_GROUPSHARED) {
        return share(lowering, variable);
    }
    // This is wanted for a constant, or by an earlier static's initializer, and it never changes.
    sp_value value = variable->initializer
                         ? sp_lower_as(lowering, variable->initializer, variable->type)
                         : sp_zero_value(lowering, variable->type);
    const sp_place *place = sp_place_of_value(lowering, value);
    if (lowering->module->scope == 0) {
        sp_bind(lowering, variable, place);
    }
    return place;
}

static bool has_storage_from_start(const sp_variable *variable)
{
    return variable->is_written || variable->needs_call;
}

void sp_lower_statics(sp_lowering *lowering)
{
    sp_variables statics = lowering->program->statics;
    for (uint32_t i = 0; i < statics.count; i++) {
        sp_variable *variable = statics.items[i];
        if (has_storage_from_start(variable)) {
            sp_bind(lowering, variable, sp_new_variable(lowering, variable->type));
        }
        if (variable->needs_call) {
            variable->has_run = sp_ir_declare(lowering->module, SP_IR_BOOL, 1);
        }
    }
    for (uint32_t i = 0; i < statics.count; i++) {
        sp_variable *variable = statics.items[i];
        bool matters = variable->is_used || !(variable->modifiers & SP_MODIFIER_CONST);
        if (!has_storage_from_start(variable) && matters) {
            sp_bind(lowering, variable, initialized(lowering, variable));
        } else if (variable->is_written && variable->initializer && !variable->needs_call) {
            sp_write(lowering, variable->place, sp_lower_value(lowering, variable->initializer));
        }
    }
}

static void initialize_once(sp_lowering *lowering, sp_variable *variable)
{
    sp_ir_module *module = lowering->module;
    const sp_place *place = sp_place_of_variable(lowering, variable);
    sp_ir_value has_run = sp_ir_load(module, variable->has_run, 0);
    sp_ir_statement(module, SP_IR_IF, sp_ir_unary(module, SP_IR_NOT, has_run));
    sp_write(lowering, place, sp_lower_value(lowering, variable->initializer));
    sp_ir_store(module, variable->has_run, 0, sp_ir_bool(module, true));
    sp_ir_statement(module, SP_IR_END, 0);
}

void sp_lower_declaration(sp_lowering *lowering, sp_variable *variable)
{
    if (variable->needs_call) {
        initialize_once(lowering, variable);
    } else if (variable->is_in_switch && variable->initializer) {
        sp_write(lowering, variable->place, sp_lower_value(lowering, variable->initializer));
    } else if (variable->storage == SP_STORAGE_LOCAL && !variable->is_in_switch &&
               !(variable->modifiers & SP_MODIFIER_TYPEDEF)) {
        sp_bind(lowering, variable, initialized(lowering, variable));
    }
}
