// The methods of raw and structured buffers.
#include "shader/front/lower/lowering.h"

sp_ir_access sp_reach_bytes(const sp_builtin_call *call, uint32_t words_further)
{
    sp_ir_module *module = call->module;
    sp_ir_value word =
        sp_ir_binary(module, SP_IR_UINT_SHIFT_RIGHT, *call->in[0], sp_ir_word(module, 2));
    sp_ir_access access = {call->expression->method->access, .operands = {call->object}};
    access.operands[SP_IR_COORDINATES] =
        sp_ir_binary(module, SP_IR_INT_ADD, word, sp_ir_word(module, words_further));
    return access;
}

void sp_lower_raw_load(const sp_builtin_call *call)
{
    for (uint32_t i = 0; i < call->expression->type->scalars; i++) {
        sp_ir_access read = sp_reach_bytes(call, i);
        call->out[i] = sp_ir_result(call->module, sp_ir_use(call->module, &read), SP_IR_WORD, 0);
    }
}

void sp_lower_raw_store(const sp_builtin_call *call)
{
    for (uint32_t i = 0; i < call->expression->parameters[1]->scalars; i++) {
        sp_ir_access write = sp_reach_bytes(call, i);
        write.operands[SP_IR_VALUES] = call->in[1][i];
        sp_ir_use(call->module, &write);
    }
}

// A raw buffer is measured in bytes, and a structured one in elements and then their bytes.
void sp_lower_buffer_size(const sp_builtin_call *call)
{
    sp_ir_module *module = call->module;
    const sp_type *element = call->expression->object->type->element;
    uint32_t outputs = call->expression->operands.count;
    sp_ir_value *size = outputs ? call->in[0] : call->out;
    sp_ir_access query = {SP_IR_SIZE, .operands = {call->object}};
    sp_ir_value words = sp_ir_result(module, sp_ir_use(module, &query), SP_IR_WORD, 0);
    *size = element ? sp_ir_binary(module, SP_IR_UINT_DIVIDE, words,
                                   sp_ir_word(module, element->scalars))
                    : sp_ir_binary(module, SP_IR_SHIFT_LEFT, words, sp_ir_word(module, 2));
    if (outputs == 2) {
        *call->in[1] = sp_ir_word(module, element->scalars * sizeof(uint32_t));
    }
}

static const sp_place *element_at(const sp_builtin_call *call, sp_ir_value index)
{
    return sp_place_in_buffer(call->lowering, call->expression->object->type, call->object, index);
}

static sp_ir_value step_counter(const sp_builtin_call *call)
{
    sp_ir_access step = {call->expression->method->access, .operands = {call->object}};
    return sp_ir_result(call->module, sp_ir_use(call->module, &step), SP_IR_WORD, 0);
}

void sp_lower_element(const sp_builtin_call *call)
{
    *call->place = element_at(call, *call->in[0]);
}

void sp_lower_counter(const sp_builtin_call *call)
{
    *call->out = step_counter(call);
}

void sp_lower_append(const sp_builtin_call *call)
{
    sp_write_shared(call->lowering, element_at(call, step_counter(call)), call->in[0]);
}

void sp_lower_consume(const sp_builtin_call *call)
{
    sp_read_shared(call->lowering, element_at(call, step_counter(call)), call->out);
}
