#include "shaderc/translate.h"

#include "shader/lanes/emit.h"
#include "shaderc/cpu/reader.h"

#include <inttypes.h>

static void describe(const sp_schedule *schedule, const char *symbol, const char *part,
                     sp_text *out)
{
    uint64_t inputs = 0;
    uint32_t system = 0;
    for (sp_ref ref = 0; ref < schedule->graph->node_count; ref++) {
        const sp_operation *node = &schedule->graph->nodes[ref].is;
        if (!schedule->placements[ref].live) {
            continue;
        }
        if (node->op == SP_OP_INPUT || node->op == SP_OP_FLAT_INPUT) {
            inputs |= 1ull << node->literal;
        } else if (node->op == SP_OP_SYSTEM) {
            system |= 1u << node->literal;
        }
    }
    sp_text_print(out, "    .%s = {%s_%s, %#" PRIx64 "u, %#xu, %u * sizeof(sp_row)},\n", part,
                  symbol, part, inputs, system, schedule->row_count);
}

// Appends a function to `out`, and its member of sp_cpu_shader to `members`.
static bool write_part(sp_graph *graph, sp_outputs outputs, const char *symbol, sp_text *out,
                       sp_text *members)
{
    const char *part = outputs == SP_OUTPUTS_SYSTEM ? "position" : "main";
    sp_schedule schedule;
    bool ok = sp_schedule_build(&schedule, graph, outputs) &&
              sp_emit_function(&schedule, symbol, part, out);
    if (ok) {
        describe(&schedule, symbol, part, members);
    }
    sp_schedule_free(&schedule);
    return ok;
}

bool sp_translate_to_c(const sp_spirv *module, const char *symbol, sp_text *out)
{
    sp_graph graph = {0};
    sp_text members = {0};
    bool is_pixel_shader;
    sp_text_print(out, "#include <southpaw/runtime/shader_support.h>\n");
    bool ok = sp_read_shader(module, &graph, &is_pixel_shader);
    if (ok && is_pixel_shader) {
        ok = write_part(&graph, SP_OUTPUTS_ALL, symbol, out, &members);
    } else if (ok) {
        ok = write_part(&graph, SP_OUTPUTS_NOT_SYSTEM, symbol, out, &members) &&
             write_part(&graph, SP_OUTPUTS_SYSTEM, symbol, out, &members);
    }
    sp_text_print(out, "\nconst sp_cpu_shader SP_PER_SIMD(%s) = {\n%s};\n", symbol,
                  sp_text_string(&members));
    ok = ok && !members.failed && !out->failed;
    sp_text_free(&members);
    sp_graph_free(&graph);
    return ok;
}
