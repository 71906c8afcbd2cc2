// Node n is the variable vn. A uniform value is a whole vector too, declared for the whole
// function, so that it is computed by the same code as a varying one, to the same bits.
#include "shader/lanes/emit.h"

#include "base/memory.h"

#include <southpaw/runtime/batch.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct emitter {
    const sp_schedule *schedule;
    const sp_node *nodes;
    sp_text *out;
    int indent;
    uint32_t step;
    uint32_t *loaded_in; // For each node, one more than the last step that declared it.
} emitter;

static const sp_operation *operation_of(const emitter *e, sp_ref ref)
{
    return &e->nodes[ref].is;
}

static char type_of(const emitter *e, sp_ref ref)
{
    return sp_ops[operation_of(e, ref)->op].types[0];
}

static uint32_t row_of(const emitter *e, sp_ref ref)
{
    return e->schedule->placements[ref].row;
}

#define print(e, ...) sp_text_print((e)->out, __VA_ARGS__)
#define start_line(e, ...) (print(e, "%*s", 4 * (e)->indent, ""), print(e, __VA_ARGS__))

static void print_literal(emitter *e, uint32_t bits, char type)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    if (type == 'f' && (isnormal(number) || bits == 0)) {
        print(e, "sp_splat(%af)", number);
    } else {
        print(e, "(sp_v%c)sp_splat_bits(%#xu)", type, bits);
    }
}

static void print_value(emitter *e, sp_ref ref, char type)
{
    const sp_operation *node = operation_of(e, ref);
    if (node->op == SP_OP_LITERAL || node->op == SP_OP_NONE) {
        print_literal(e, node->literal, type);
        return;
    }
    if (type != type_of(e, ref)) {
        print(e, "(sp_v%c)", type);
    }
    if (node->op == SP_OP_CONSTANT) {
        print(e, "sp_splat_word(b%u + %u)", node->slot, node->literal);
    } else {
        print(e, "v%u", ref);
    }
}

static void print_expression(emitter *e, sp_ref ref)
{
    static const char *const extent_members[SP_EXTENT_MEMBERS] = {
        "texture->width",   "texture->height",    "texture->layers",     "texture->mips",
        "texture->samples", "buffer->word_count", "buffer->texel_count",
    };
    const sp_operation *node = operation_of(e, ref);
    const sp_op_info *info = &sp_ops[node->op];
    if (node->op == SP_OP_EXTENT) {
        print(e, "sp_splat_int((int32_t)batch->resources->views[%u].%s)", node->slot,
              extent_members[node->literal]);
    } else if (node->op == SP_OP_BUFFER_WORD) {
        print(e, "sp_%s_buffer(view%u, ", e->nodes[ref].varying ? "gather" : "index", node->slot);
        print_value(e, node->operands[0], 'u');
        print(e, ")");
    } else if (!info->code) {
        print(e, "sp_%s_word(", e->nodes[ref].varying ? "gather" : "index");
        if (node->op == SP_OP_TABLE) {
            print(e, "table + %u, ", node->literal);
        } else {
            print(e, "b%u + %u, ", node->slot, node->literal);
        }
        print_value(e, node->operands[0], 'i');
        print(e, ")");
    }
    for (const char *code = info->code; code && *code; code++) {
        if (*code >= 'A' && *code <= 'C') {
            int operand = *code - 'A';
            print_value(e, node->operands[operand], info->types[operand + 1]);
        } else {
            sp_text_append(e->out, code, 1);
        }
    }
}

// The row that holds a varying value, or that an output or move writes.
static void print_row(emitter *e, sp_ref ref)
{
    const sp_operation *node = operation_of(e, ref);
    uint32_t span = sp_row_span(e->schedule->graph);
    switch (node->op) {
    case SP_OP_INPUT:
    case SP_OP_FLAT_INPUT:
        print(e, "inputs + %u", node->literal);
        break;
    case SP_OP_SYSTEM:
    case SP_OP_SYSTEM_OUTPUT:
        print(e, "system + %u", node->literal * span);
        break;
    case SP_OP_OUTPUT:
        print(e, "outputs + %u", node->literal);
        break;
    default:
        print(e, "rows + %u", row_of(e, node->op == SP_OP_MOVE ? node->literal : ref) * span);
    }
}

static void load(emitter *e, sp_ref ref)
{
    if (!e->nodes[ref].varying || e->loaded_in[ref] == e->step + 1) {
        return;
    }
    e->loaded_in[ref] = e->step + 1;
    char type = type_of(e, ref);
    start_line(e, "const sp_v%c v%u = ((const sp_v%c *)(", type, ref, type);
    print_row(e, ref);
    print(e, "))[%s];\n", operation_of(e, ref)->op == SP_OP_FLAT_INPUT ? "i & flat_mask" : "i");
}

// Whether a node of a run has anything to do in its loop. A move within one row has not.
static bool is_in_loop(const emitter *e, sp_ref ref)
{
    const sp_operation *node = operation_of(e, ref);
    sp_ref source = node->operands[0];
    return e->nodes[ref].varying &&
           (node->op != SP_OP_MOVE || (source && row_of(e, source) != row_of(e, node->literal)));
}

// Before a row is written, loads its old value if the rest of the run reads that.
static void rescue_row(emitter *e, uint32_t row, uint32_t from)
{
    const sp_schedule *schedule = e->schedule;
    for (uint32_t at = from; at < schedule->steps[e->step].end; at++) {
        sp_ref user = schedule->order[at];
        for (int i = 0; i < SP_MAX_OPERANDS && is_in_loop(e, user); i++) {
            sp_ref operand = operation_of(e, user)->operands[i];
            sp_op op = operation_of(e, operand)->op;
            bool is_older = op == SP_OP_PHI || op == SP_OP_RESULT ||
                            schedule->placements[operand].step != e->step;
            if (row_of(e, operand) == row && is_older) {
                load(e, operand);
            }
        }
    }
    sp_graph_charge(schedule->graph, 4 * (schedule->steps[e->step].end - from));
}

static void store(emitter *e, sp_ref place, sp_ref value)
{
    start_line(e, "((sp_vf *)(");
    print_row(e, place);
    print(e, "))[i] = ");
    print_value(e, value, 'f');
    print(e, ";\n");
}

static void emit_varying(emitter *e, uint32_t at)
{
    sp_ref ref = e->schedule->order[at];
    const sp_operation *node = operation_of(e, ref);
    for (int i = 0; i < SP_MAX_OPERANDS; i++) {
        load(e, node->operands[i]);
    }
    if (node->op == SP_OP_BRANCH) {
        start_line(e, "v%u |= ", ref);
        print_value(e, node->operands[0], 'i');
        print(e, ";\n");
    } else if (sp_is_pinned(node->op)) {
        if (node->op == SP_OP_MOVE) {
            rescue_row(e, row_of(e, node->literal), at + 1);
        }
        store(e, ref, node->operands[0]);
    } else {
        e->loaded_in[ref] = e->step + 1;
        start_line(e, "const sp_v%c v%u = ", type_of(e, ref), ref);
        print_expression(e, ref);
        print(e, ";\n");
        if (row_of(e, ref) != SP_NO_ROW) {
            rescue_row(e, row_of(e, ref), at + 1);
            store(e, ref, ref);
        }
    }
}

// A uniform move is kept in its own variable until the run is over, as all moves happen at once.
static void emit_uniform(emitter *e, sp_ref ref)
{
    const sp_operation *node = operation_of(e, ref);
    start_line(e, "v%u = ", ref);
    if (node->op == SP_OP_BRANCH && e->nodes[ref].varying) {
        print_literal(e, 0, 'i');
    } else if (sp_is_pinned(node->op)) {
        print_value(e, node->operands[0], type_of(e, ref));
    } else {
        print_expression(e, ref);
    }
    print(e, ";\n");
}

static bool is_declared_once(const emitter *e, sp_ref ref)
{
    sp_op op = operation_of(e, ref)->op;
    return op == SP_OP_BRANCH || (!e->nodes[ref].varying && !sp_is_leaf(op));
}

static void emit_run(emitter *e, const sp_step *step)
{
    const sp_ref *order = e->schedule->order;
    bool has_loop = false;
    for (uint32_t at = step->first; at < step->end; at++) {
        has_loop |= is_in_loop(e, order[at]);
        if (is_declared_once(e, order[at])) {
            emit_uniform(e, order[at]);
        }
    }
    if (has_loop) {
        start_line(e, "SP_EACH_VECTOR(i, vectors) {\n");
        e->indent++;
        for (uint32_t at = step->first; at < step->end && !e->schedule->graph->failed; at++) {
            if (is_in_loop(e, order[at])) {
                emit_varying(e, at);
            }
        }
        e->indent--;
        start_line(e, "}\n");
    }
    for (uint32_t at = step->first; at < step->end; at++) {
        const sp_operation *node = operation_of(e, order[at]);
        if (node->op == SP_OP_MOVE && !e->nodes[order[at]].varying) {
            start_line(e, "v%u = v%u;\n", node->literal, order[at]);
        }
    }
}

static void print_member(emitter *e, sp_ref call, int operand, const char *member, int index)
{
    sp_ref row = operation_of(e, call)->operands[operand + (index < 0 ? 0 : index)];
    if (row) {
        print(e, ", .%s", member);
        if (index >= 0) {
            print(e, "[%d]", index);
        }
        print(e, " = ");
        print_row(e, row);
    }
}

void sp_write_texture_op(const sp_texture_op *op, sp_text *out)
{
    sp_text_print(out, ".kind = %d, .texture = %d, .is_buffer = %d, .sampler = %d, ", (int)op->kind,
                  op->texture, op->is_buffer, op->sampler);
    sp_text_print(out, ".offset = {%d, %d, %d}, .component = %d", op->offset[0], op->offset[1],
                  op->offset[2], op->component);
}

void sp_write_call(const sp_call *call, sp_text *out)
{
    sp_text_print(out, ".kind = %d, .target = %d, .detail = %d, .offset = %uu, ", (int)call->kind,
                  call->target, call->detail, call->offset);
    sp_text_print(out, ".is_uniform = %d, .row_span = %d", call->is_uniform, call->row_span);
    if (call->variable.count) {
        sp_text_print(out, ", .variable = {%d, %d}", call->variable.first, call->variable.count);
    }
}

static void begin_texture_op(emitter *e, sp_ref ref)
{
    sp_texture_op op = sp_texture_op_of(e->schedule->graph, ref);
    start_line(e, "batch->texture_op(batch, &(sp_texture_op){");
    sp_write_texture_op(&op, e->out);
    for (int axis = 0; axis < 4; axis++) {
        print_member(e, ref, SP_OPERAND_COORDINATES, "coordinates", axis);
        if (op.kind == SP_TEXTURE_OP_GRADIENT && axis < 3) {
            print_member(e, ref, SP_OPERAND_DDX, "ddx", axis);
            print_member(e, ref, SP_OPERAND_DDY, "ddy", axis);
        }
    }
    print_member(e, ref, SP_OPERAND_LOD, "lod", -1);
    print_member(e, ref, SP_OPERAND_REFERENCE, "reference", -1);
}

static void begin_call(emitter *e, sp_ref ref)
{
    sp_call call = sp_call_of(e->schedule->graph, ref);
    const char *callee = call.kind > SP_CALL_PRINT          ? "sp_use_array"
                         : call.kind == SP_CALL_PRINT       ? "if (batch->print) batch->print"
                         : call.kind >= SP_CALL_INPUT_POINT ? "batch->primitive_op"
                                                            : "batch->memory_op";
    start_line(e, "%s(batch, &(sp_call){", callee);
    sp_write_call(&call, e->out);
    print_member(e, ref, SP_OPERAND_COORDINATES, "index", -1);
}

static void emit_call(emitter *e, sp_ref ref)
{
    const sp_operation *node = operation_of(e, ref);
    (sp_is_texture_call(node->op) ? begin_texture_op : begin_call)(e, ref);
    print_member(e, ref, SP_OPERAND_MASK, "mask", -1);
    for (int i = 0; i < 4 && (node->has_effect || !sp_is_texture_call(node->op)); i++) {
        print_member(e, ref, SP_OPERAND_VALUES, "values", i);
    }
    if (node->result_count) {
        print(e, ", .results = ");
        print_row(e, ref);
    }
    print(e, "});\n");
    if (e->schedule->graph->facts.tinting.applies) {
        start_line(e, "if (batch->ends_at_sample) return;\n");
    }
}

static void emit_boundary(emitter *e, const sp_segment *segment)
{
    sp_ref branch = segment->branch;
    bool varying = e->nodes[branch].varying;
    const char *test = varying ? "sp_any" : "sp_is_set";
    sp_segment_kind kind = segment->kind;
    e->indent -=
        kind == SP_SEGMENT_ELSE || kind == SP_SEGMENT_JOIN || kind == SP_SEGMENT_AFTER_LOOP;
    if (kind == SP_SEGMENT_THEN) {
        start_line(e, "if (%s(v%u)) {\n", test, branch);
    } else if (kind == SP_SEGMENT_ELSE) {
        start_line(e, "} else {\n");
    } else if (kind == SP_SEGMENT_LOOP && varying) {
        start_line(e, "for (int turns%u = 1;; turns%u++) {\n", branch, branch);
    } else if (kind == SP_SEGMENT_LOOP) {
        start_line(e, "for (;;) {\n");
    } else if (kind == SP_SEGMENT_AFTER_BREAK && varying) {
        start_line(e, "if (!sp_any(v%u) || turns%u == %u) break;\n", branch, branch,
                   e->schedule->graph->max_turns);
    } else if (kind == SP_SEGMENT_AFTER_BREAK) {
        start_line(e, "if (!sp_is_set(v%u)) break;\n", branch);
    } else {
        start_line(e, "}\n");
    }
    e->indent += kind == SP_SEGMENT_THEN || kind == SP_SEGMENT_ELSE || kind == SP_SEGMENT_LOOP;
}

static void emit_declarations(emitter *e)
{
    const sp_graph *graph = e->schedule->graph;
    uint32_t buffers = 0;
    bool has_view[SP_MAX_VIEWS] = {0};
    bool uses_table = false;
    start_line(e, "SP_UNPACK_BATCH(batch);\n");
    for (sp_ref ref = 0; ref < graph->node_count; ref++) {
        const sp_operation *node = operation_of(e, ref);
        if (!e->schedule->placements[ref].live) {
            continue;
        }
        bool reads_buffer = node->op == SP_OP_CONSTANT || node->op == SP_OP_INDEXED_CONSTANT;
        if (reads_buffer && !(buffers >> node->slot & 1)) {
            buffers |= 1u << node->slot;
            start_line(e, "const sp_word *const b%u = batch->resources->constants[%u];\n",
                       node->slot, node->slot);
        }
        if (node->op == SP_OP_BUFFER_WORD && !has_view[node->slot]) {
            has_view[node->slot] = true;
            start_line(e, "const sp_buffer_extent view%u = *batch->resources->views[%u].buffer;\n",
                       node->slot, node->slot);
        }
        uses_table |= node->op == SP_OP_TABLE;
        if (is_declared_once(e, ref)) {
            start_line(e, "sp_v%c v%u;\n", type_of(e, ref), ref);
        }
    }
    if (uses_table) {
        start_line(e, "static const sp_word table[] = {");
        for (size_t i = 0; i < graph->table_length; i++) {
            print(e, "%s%#x,", i % 8 ? " " : "\n        ", graph->table[i]);
        }
        print(e, "\n    };\n");
    }
}

bool sp_emit_function(const sp_schedule *schedule, const char *symbol, const char *part,
                      sp_text *out)
{
    sp_graph *graph = schedule->graph;
    emitter e = {schedule, graph->nodes, out, 1, 0, sp_alloc(graph->node_count, sizeof(uint32_t))};
    if (!e.loaded_in) {
        return false;
    }
    sp_text_print(out, "\nstatic void %s_%s(const sp_batch *batch)\n{\n", symbol, part);
    emit_declarations(&e);
    for (e.step = 0; e.step < schedule->step_count; e.step++) {
        const sp_step *step = &schedule->steps[e.step];
        const sp_segment *segment = &graph->segments[step->segment];
        if (e.step == schedule->first_steps[step->segment] &&
            schedule->placements[segment->branch].live) {
            emit_boundary(&e, segment);
        }
        sp_ref first = step->first < step->end ? schedule->order[step->first] : SP_UNDEFINED;
        if (sp_is_call(graph->nodes[first].is.op)) {
            emit_call(&e, first);
        } else {
            emit_run(&e, step);
        }
    }
    sp_text_print(out, "}\n");
    free(e.loaded_in);
    return !graph->failed;
}
