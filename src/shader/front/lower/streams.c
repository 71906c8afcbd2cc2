// A geometry shader's streams. The value of one is its number, which passes through calls.
#include "shader/front/lower/varyings.h"

enum {
    MAX_STREAMS = 4,
    MAX_EMITTED_SCALARS = 1024, // In one run: D3D11_REQ_GS_INVOCATION_32BIT_OUTPUT_COMPONENT_LIMIT.
};

// The parameter that is stream `number`, or NULL.
static const sp_variable *stream_at(const sp_lowering *lowering, int number)
{
    sp_variables parameters = lowering->entry->function->parameters;
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (sp_stream_of(parameters.items[i]) && number-- == 0) {
            return parameters.items[i];
        }
    }
    return NULL;
}

static sp_primitive primitive_of(const sp_type *stream)
{
    const char *name = stream->object->name;
    return strcmp(name, "PointStream") == 0  ? SP_PRIMITIVE_POINTS
           : strcmp(name, "LineStream") == 0 ? SP_PRIMITIVE_LINES
                                             : SP_PRIMITIVE_TRIANGLES;
}

static void declare_stream(sp_lowering *lowering, const sp_variable *stream)
{
    sp_compilation *compilation = lowering->compilation;
    sp_shader_traits *traits = &lowering->module->traits;
    const sp_type *vertex = sp_stream_of(stream)->element;
    sp_primitive primitive = primitive_of(sp_stream_of(stream));
    if (traits->streams == MAX_STREAMS) {
        sp_refuse(compilation, stream->position, "there are more than %d streams", MAX_STREAMS);
    }
    if (traits->streams > 0 &&
        (primitive != SP_PRIMITIVE_POINTS || traits->output != SP_PRIMITIVE_POINTS)) {
        sp_refuse(compilation, stream->position, "of several streams, each must be a PointStream");
    }
    if (vertex->scalars * (uint32_t)traits->output_points > MAX_EMITTED_SCALARS) {
        sp_refuse(compilation, stream->position,
                  "[maxvertexcount(%d)] times the %u scalars of a vertex passes the limit of %d",
                  traits->output_points, vertex->scalars, MAX_EMITTED_SCALARS);
    }
    traits->output = primitive;
    sp_declare_outputs(lowering, (sp_port){true, .stream = traits->streams++}, stream, vertex);
}

// Those after the last that is used are left out, and so are not checked.
static int count_streams(const sp_lowering *lowering)
{
    sp_variables parameters = lowering->entry->function->parameters;
    int count = 1;
    for (uint32_t i = 0, seen = 0; i < parameters.count; i++) {
        seen += sp_stream_of(parameters.items[i]) != NULL;
        if (sp_stream_of(parameters.items[i]) && parameters.items[i]->is_written) {
            count = (int)seen;
        }
    }
    return count;
}

void sp_declare_streams(sp_lowering *lowering)
{
    const sp_function *function = lowering->entry->function;
    const sp_variable *other_output = function->result.type->scalars ? &function->result : NULL;
    bool has_primitive = false;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const sp_variable *parameter = function->parameters.items[i];
        has_primitive |= parameter->type_syntax->primitive_points || parameter->type->patch;
        if (!sp_stream_of(parameter) && (parameter->modifiers & SP_MODIFIER_OUT)) {
            other_output = parameter;
        }
    }
    int count = count_streams(lowering);
    for (int number = 0; number < count && stream_at(lowering, number); number++) {
        declare_stream(lowering, stream_at(lowering, number));
    }
    if (other_output) {
        sp_refuse(lowering->compilation, other_output->position,
                  "a geometry shader gives its output only through streams");
    }
    if (!has_primitive) {
        sp_refuse(lowering->compilation, function->result.position,
                  "a geometry shader needs an input that is a point, line, triangle, lineadj or "
                  "triangleadj");
    }
    // With no stream it emits nothing, which is as good as points.
    if (lowering->module->traits.streams == 0) {
        lowering->module->traits.streams = 1;
        lowering->module->traits.output = SP_PRIMITIVE_POINTS;
    }
}

sp_value sp_stream_handle(sp_lowering *lowering, const sp_variable *parameter)
{
    int number = 0;
    while (stream_at(lowering, number) != parameter) {
        number++;
    }
    sp_value handle = sp_new_value(lowering, parameter->type);
    *handle.scalars = sp_ir_word(lowering->module, (uint32_t)number);
    return handle;
}

static void emit(sp_lowering *lowering, int number, sp_value vertex)
{
    if (vertex.type) {
        sp_write_outputs(lowering, (sp_port){true, .stream = number}, stream_at(lowering, number),
                         vertex);
    }
    sp_ir_add(lowering->module, (sp_ir_instruction){vertex.type ? SP_IR_EMIT : SP_IR_CUT,
                                                    .literal = (uint32_t)number});
}

// Each stream that the object may be gets a branch, of which folding keeps one.
sp_value sp_lower_emit(sp_lowering *lowering, const sp_expression *call)
{
    sp_ir_module *module = lowering->module;
    const sp_type *type = call->object->type;
    sp_ir_value handle = *sp_lower_value(lowering, call->object).scalars;
    sp_value vertex = call->operands.count
                          ? sp_lower_as(lowering, call->operands.items[0], type->element)
                          : (sp_value){0};
    module->position = call->token->position;
    bool has_several = module->traits.streams > 1;
    bool is_found = false;
    for (int number = 0; number < module->traits.streams; number++) {
        const sp_variable *stream = stream_at(lowering, number);
        if (!stream || !sp_types_equal(sp_stream_of(stream), type)) {
            continue;
        }
        is_found = true;
        if (has_several) {
            sp_ir_value word = sp_ir_word(module, (uint32_t)number);
            sp_ir_statement(module, SP_IR_IF, sp_ir_binary(module, SP_IR_INT_EQUAL, handle, word));
        }
        vertex.type = vertex.type ? sp_stream_of(stream)->element : NULL;
        emit(lowering, number, vertex);
        if (has_several) {
            sp_ir_statement(module, SP_IR_END, 0);
        }
    }
    return is_found ? sp_new_value(lowering, &sp_void_type)
                    : sp_refused_value(lowering, &sp_void_type,
                                       "this stream is no parameter of a geometry shader");
}
