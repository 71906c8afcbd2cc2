// A shader's C: one function for a pixel shader, and two for a vertex shader.
#include "shader/lanes/emit.h"
#include "shader/lanes/lanes.h"

#include <inttypes.h>

// Appends a function to `out`, and its member of sp_cpu_shader to `members`.
static bool write_part(sp_graph *graph, sp_outputs outputs, const char *symbol, sp_text *out,
                       sp_text *members)
{
    const char *part = outputs == SP_OUTPUTS_SYSTEM ? "position" : "main";
    sp_schedule schedule;
    bool ok = sp_schedule_build(&schedule, graph, outputs) &&
              sp_emit_function(&schedule, symbol, part, out);
    if (ok) {
        sp_cpu_function function = sp_describe_function(&schedule);
        sp_text_print(members, "    .%s = {%s_%s, %#" PRIx64 "u, %#xu, %u * sizeof(sp_row), 0},\n",
                      part, symbol, part, function.inputs_read, function.system_read,
                      schedule.row_count);
    }
    sp_schedule_free(&schedule);
    return ok;
}

bool sp_write_c(sp_graph *graph, sp_stages stage, const char *symbol, sp_text *out)
{
    sp_text members = {0};
    sp_text_print(out, "#include <southpaw/runtime/shader_support.h>\n");
    bool ok = stage == SP_STAGE_PIXEL
                  ? write_part(graph, SP_OUTPUTS_ALL, symbol, out, &members)
                  : write_part(graph, SP_OUTPUTS_NOT_SYSTEM, symbol, out, &members) &&
                        write_part(graph, SP_OUTPUTS_SYSTEM, symbol, out, &members);
    sp_text_print(out, "\nconst sp_cpu_shader SP_PER_SIMD(%s) = {\n%s};\n", symbol,
                  sp_text_string(&members));
    ok = ok && !members.failed && !out->failed;
    sp_text_free(&members);
    return ok;
}
