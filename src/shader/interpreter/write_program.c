// A shader's programs as C data, which any compiler takes.
#include "shader/interpreter/program.h"
#include "shader/lanes/emit.h"

#include <inttypes.h>

typedef struct writer {
    const sp_lane_program *program;
    const char *symbol;
    const char *part;
    sp_text *out;
} writer;

static void begin_table(const writer *to, const char *type, const char *noun)
{
    sp_text_print(to->out, "static const %s sp_%s_%s_%s[] = {\n", type, to->part, noun, to->symbol);
}

static void write_places(const writer *to, const sp_place *places, int count)
{
    while (count > 1 && places[count - 1].area == SP_AREA_NONE && !places[count - 1].offset) {
        count--;
    }
    for (int i = 0; i < count; i++) {
        sp_text_print(to->out, "%s{%u, %u}", i ? ", " : "", places[i].area, places[i].offset);
    }
}

static int operation_of(const sp_lane_instruction *instruction)
{
    return (int)(instruction->code / SP_FORMS);
}

static void write_instructions(const writer *to)
{
    begin_table(to, "sp_lane_instruction", "instructions");
    const sp_lane_instruction *at = to->program->instructions;
    do {
        sp_text_print(to->out, "    {%u, {%d}, ", at->code, at->distance);
        write_places(to, &at->result, 1);
        sp_text_print(to->out, ", {");
        write_places(to, at->operands, SP_INSTRUCTION_OPERANDS);
        sp_text_print(to->out, "}},\n");
    } while (operation_of(at++) != SP_OP_STOP);
    sp_text_print(to->out, "};\n\n");
}

// Only the instruction that makes a call tells which kind it is. C has no empty array, so this
// table and the next end with a zero.
static void write_calls(const writer *to)
{
    begin_table(to, "sp_lane_call", "calls");
    for (const sp_lane_instruction *at = to->program->instructions; operation_of(at) != SP_OP_STOP;
         at++) {
        bool is_texture = operation_of(at) == SP_OP_USE_TEXTURE;
        if (!is_texture && operation_of(at) != SP_OP_MAKE_CALL) {
            continue;
        }
        const sp_lane_call *call = &to->program->calls[at->detail];
        sp_text_print(to->out, "    [%u] = {.%s = {", at->detail, is_texture ? "op" : "call");
        if (is_texture) {
            sp_write_texture_op(&call->op, to->out);
        } else {
            sp_write_call(&call->call, to->out);
        }
        sp_text_print(to->out, "}, .operands = {");
        write_places(to, call->operands, SP_CALL_OPERANDS);
        sp_text_print(to->out, "}},\n");
    }
    sp_text_print(to->out, "    {.op = {0}},\n};\n\n");
}

static void write_literals(const writer *to)
{
    begin_table(to, "uint32_t", "literals");
    for (uint32_t i = 0; i < to->program->literal_count; i++) {
        sp_text_print(to->out, "%s%#x,%s", i % 8 ? " " : "    ", to->program->literals[i],
                      i % 8 == 7 ? "\n" : "");
    }
    sp_text_print(to->out, "    0,\n};\n\n");
}

static void write_program(const writer *to)
{
    static const char *const tables[] = {"instructions", "calls", "literals"};
    write_instructions(to);
    write_calls(to);
    write_literals(to);
    sp_text_print(to->out, "static const sp_lane_program sp_%s_program_%s = {\n", to->part,
                  to->symbol);
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        sp_text_print(to->out, "    sp_%s_%s_%s,\n", to->part, tables[i], to->symbol);
    }
    sp_text_print(to->out, "    %uu, %uu, %uu,\n};\n\n", to->program->literal_count,
                  to->program->row_count, to->program->max_turns);
}

bool sp_write_program(const sp_schedule *schedule, const char *symbol, const char *part,
                      sp_text *out, sp_text *members)
{
    sp_arena arena = {0};
    sp_cpu_function function;
    bool ok = sp_assemble_program(schedule, &arena, &function);
    if (ok) {
        write_program(&(writer){function.program, symbol, part, out});
        sp_text_print(
            members,
            "    .%s = {sp_interpret_batch, %#" PRIx64 "u, %#xu, %uu, &sp_%s_program_%s},\n", part,
            function.inputs_read, function.system_read, function.scratch_bytes, part, symbol);
    }
    sp_arena_free(&arena);
    return ok;
}
