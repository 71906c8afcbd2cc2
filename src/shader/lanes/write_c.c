// A shader's C: a function for each of its parts.
#include "shader/lanes/emit.h"
#include "shader/lanes/lanes.h"

#include <inttypes.h>

// Appends a function to `out`, and its member of sp_cpu_shader to `members`.
static bool write_part(sp_graph *graph, sp_shader_part part, const char *symbol, sp_text *out,
                       sp_text *members)
{
    static const char *const names[SP_PART_COUNT] = {"main", "position", "patch"};
    const char *name = names[part];
    sp_schedule schedule;
    bool ok =
        sp_schedule_build(&schedule, graph, part) && sp_emit_function(&schedule, symbol, name, out);
    if (ok) {
        sp_cpu_function function = sp_describe_function(&schedule);
        sp_text_print(members, "    .%s = {%s_%s, %#" PRIx64 "u, %#xu, %u * sizeof(sp_row), 0},\n",
                      name, symbol, name, function.inputs_read, function.system_read,
                      schedule.row_count * sp_row_span(graph));
    }
    sp_schedule_free(&schedule);
    return ok;
}

static void write_facts(const sp_cpu_shader *facts, sp_text *members)
{
    if (facts->row_span) {
        sp_text_print(members, "    .row_span = %d,\n", facts->row_span);
    }
    for (int slot = 0; slot < SP_MAX_WRITABLE_SLOTS; slot++) {
        if (facts->private_axes[slot]) {
            sp_text_print(members, "    .private_axes[%d] = %d,\n", slot,
                          facts->private_axes[slot]);
        }
    }
}

bool sp_write_c(sp_graph *graph, sp_stages stage, const char *symbol, sp_text *out)
{
    sp_text members = {0};
    sp_text_print(out, "#include <southpaw/runtime/shader_support.h>\n");
    bool ok = true;
    for (sp_shader_part part = 0; ok && part < SP_PART_COUNT; part++) {
        ok = !sp_has_part(stage, part) || write_part(graph, part, symbol, out, &members);
    }
    write_facts(&graph->facts, &members);
    sp_text_print(out, "\nconst sp_cpu_shader SP_PER_SIMD(%s) = {\n%s};\n", symbol,
                  sp_text_string(&members));
    ok = ok && !members.failed && !out->failed;
    sp_text_free(&members);
    return ok;
}
