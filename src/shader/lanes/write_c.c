// A shader's C: for each of its parts a function, and a program to interpret in its place.
#include "shader/interpreter/program.h"
#include "shader/lanes/emit.h"
#include "shader/lanes/lanes.h"

#include <inttypes.h>

// One of the two forms, and the members of its sp_cpu_shader.
typedef struct form {
    sp_text *out;
    sp_text members;
} form;

static bool write_part(sp_graph *graph, sp_shader_part part, const char *symbol, form *code,
                       form *data)
{
    static const char *const names[SP_PART_COUNT] = {"main", "position", "patch"};
    const char *name = names[part];
    sp_schedule schedule;
    bool ok = sp_schedule_build(&schedule, graph, part) &&
              sp_emit_function(&schedule, symbol, name, code->out) &&
              sp_write_program(&schedule, symbol, name, data->out, &data->members);
    if (ok) {
        sp_cpu_function function = sp_describe_function(&schedule);
        sp_text_print(&code->members,
                      "    .%s = {%s_%s, %#" PRIx64 "u, %#xu, %u * sizeof(sp_row), 0},\n", name,
                      symbol, name, function.inputs_read, function.system_read,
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
    const sp_tinting *tinting = &facts->tinting;
    if (tinting->applies) {
        sp_text_print(members, "    .tinting = {1, %d, %d, {%d, %d, %d, %d}},\n", tinting->view,
                      tinting->sampler, tinting->rows[0], tinting->rows[1], tinting->rows[2],
                      tinting->rows[3]);
    }
    if (facts->private_stride) {
        sp_text_print(members, "    .private_stride = %u,\n", facts->private_stride);
    }
    for (int slot = 0; slot < SP_MAX_WRITABLE_SLOTS; slot++) {
        if (facts->private_axes[slot]) {
            sp_text_print(members, "    .private_axes[%d] = %d,\n", slot,
                          facts->private_axes[slot]);
        }
    }
}

static bool finish_form(const sp_graph *graph, form *written)
{
    write_facts(&graph->facts, &written->members);
    sp_text_print(written->out, " = {\n%s};\n\n", sp_text_string(&written->members));
    bool ok = !written->members.failed && !written->out->failed;
    sp_text_free(&written->members);
    return ok;
}

bool sp_write_c(sp_graph *graph, sp_stages stage, const char *symbol, sp_text *code, sp_text *data)
{
    form compiled = {code};
    form interpreted = {data};
    sp_text_print(code, "#include <southpaw/runtime/shader_support.h>\n");
    bool ok = true;
    for (sp_shader_part part = 0; ok && part < SP_PART_COUNT; part++) {
        ok = !sp_has_part(stage, part) || write_part(graph, part, symbol, &compiled, &interpreted);
    }
    sp_text_print(code, "\nconst sp_cpu_shader SP_PER_SIMD(%s)", symbol);
    sp_text_print(data, "static const sp_cpu_shader sp_interpreted_%s", symbol);
    ok = finish_form(graph, &compiled) && ok;
    return finish_form(graph, &interpreted) && ok;
}
