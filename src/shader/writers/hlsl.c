// Writes the body of each function, in so few of HLSL's features that Microsoft's compiler and
// Wine's both take it: scalars, arrays of them, if, loops and break. A word is a uint.
#include "shader/writers/hlsl.h"

#include "shader/passes/gpu.h"
#include "shader/passes/passes.h"
#include "shader/writers/writers.h"

#include <string.h>

enum {
    MAX_EXPRESSION_DEPTH = 4,
    MAX_DIRECT3D_NESTING = 64, // D3D11_COMMONSHADER_FLOWCONTROL_NESTING_LIMIT
    TABLE_COLUMNS = 8,
};

typedef struct usage {
    uint32_t count;
    sp_ir_value user; // One of them.
    int depth;        // Of the expression, where it is written in its user's place.
    bool holds_quad_use;
    bool holds_barrier;
} usage;

typedef struct function {
    sp_hlsl_writer *writer;
    const sp_ir_module *module;
    usage *usages; // For each instruction.
    bool is_too_deep;
    bool reads_writable;
} function;

// --- Expressions ---

// Each $ is the next operand.
static const struct operation {
    const char *pattern;
    const char *on_bools;
} operations[SP_IR_OP_COUNT] = {
    [SP_IR_SELECT] = {"($ ? $ : $)"},
    [SP_IR_AND] = {"($ & $)", "($ && $)"},
    [SP_IR_OR] = {"($ | $)", "($ || $)"},
    [SP_IR_XOR] = {"($ ^ $)", "($ != $)"},
    [SP_IR_NOT] = {"~$", "!$"},
    [SP_IR_INT_ADD] = {"($ + $)"},
    [SP_IR_INT_SUBTRACT] = {"($ - $)"},
    [SP_IR_INT_MULTIPLY] = {"($ * $)"},
    [SP_IR_SHIFT_LEFT] = {"($ << $)"},
    [SP_IR_INT_SHIFT_RIGHT] = {"(uint)((int)$ >> (int)$)"},
    [SP_IR_UINT_SHIFT_RIGHT] = {"($ >> $)"},
    [SP_IR_UINT_DIVIDE] = {"($ / $)"},
    [SP_IR_UINT_REMAINDER] = {"($ % $)"},
    [SP_IR_INT_MIN] = {"(uint)min((int)$, (int)$)"},
    [SP_IR_INT_MAX] = {"(uint)max((int)$, (int)$)"},
    [SP_IR_UINT_MIN] = {"min($, $)"},
    [SP_IR_UINT_MAX] = {"max($, $)"},
    [SP_IR_INT_EQUAL] = {"($ == $)"},
    [SP_IR_INT_LESS] = {"((int)$ < (int)$)"},
    [SP_IR_UINT_LESS] = {"($ < $)"},
    [SP_IR_AS_FLOAT] = {"asfloat($)"},
    [SP_IR_AS_WORD] = {"asuint($)"},
    [SP_IR_FROM_INT] = {"(float)(int)$"},
    [SP_IR_FROM_UINT] = {"(float)$"},
    [SP_IR_TO_INT] = {"(uint)(int)$"},
    [SP_IR_TO_UINT] = {"(uint)$"},
    [SP_IR_ADD] = {"($ + $)"},
    [SP_IR_SUBTRACT] = {"($ - $)"},
    [SP_IR_MULTIPLY] = {"($ * $)"},
    [SP_IR_DIVIDE] = {"($ / $)"},
    [SP_IR_NEGATE] = {"(-$)"},
    [SP_IR_ABS] = {"abs($)"},
    [SP_IR_MIN] = {"min($, $)"},
    [SP_IR_MAX] = {"max($, $)"},
    [SP_IR_EQUAL] = {"($ == $)"},
    [SP_IR_LESS] = {"($ < $)"},
    [SP_IR_LESS_EQUAL] = {"($ <= $)"},
    [SP_IR_ROUND] = {"round($)"},
    [SP_IR_FLOOR] = {"floor($)"},
    [SP_IR_TRUNCATE] = {"trunc($)"},
    [SP_IR_SQRT] = {"sqrt($)"},
    [SP_IR_RSQRT] = {"rsqrt($)"},
    [SP_IR_EXP2] = {"exp2($)"},
    [SP_IR_LOG2] = {"log2($)"},
    [SP_IR_SIN] = {"sin($)"},
    [SP_IR_COS] = {"cos($)"},
    [SP_IR_ATAN2] = {"atan2($, $)"},
    [SP_IR_DDX_FINE] = {"ddx_fine($)"},
    [SP_IR_DDY_FINE] = {"ddy_fine($)"},
};

static const char *arithmetic(const sp_hlsl_writer *w, const sp_ir_instruction *at)
{
    const struct operation *row = &operations[at->op];
    const char *pattern = row->on_bools && at->type == SP_IR_BOOL ? row->on_bools : row->pattern;
    if (!pattern) {
        sp_refuse(w->compilation, at->position,
                  "this is a fault of the compiler: operation %d has no HLSL", at->op);
    }
    const char *operands[3] = {"", "", ""};
    size_t length = strlen(pattern);
    for (int i = 0; i < 3 && at->operands[i]; i++) {
        operands[i] = sp_hlsl_value(w, at->operands[i]);
        length += strlen(operands[i]);
    }
    char *text = sp_take(w->compilation, length + 1, 1);
    char *end = text;
    for (const char *const *next = operands; *pattern; pattern++) {
        size_t size = *pattern == '$' ? strlen(*next) : 1;
        memcpy(end, *pattern == '$' ? *next++ : pattern, size);
        end += size;
    }
    return text;
}

static const char *table_prefix(const sp_hlsl_writer *w)
{
    return w->is_patch_phase ? "patch_table" : "table";
}

// The element that a TABLE, LOAD or STORE names.
static const char *element(const sp_hlsl_writer *w, const sp_ir_instruction *at)
{
    const char *array = at->op == SP_IR_TABLE ? table_prefix(w) : "variable";
    if (at->op != SP_IR_TABLE && w->module->variables.items[at->index].length == 1) {
        return sp_take_printed(w->compilation, "%s%u", array, at->index);
    }
    sp_ir_value index = at->operands[0];
    return sp_take_printed(w->compilation, "%s%u[%s%s%u]", array, at->index,
                           index ? sp_hlsl_value(w, index) : "", index ? " + " : "", at->literal);
}

static const char *expression(const sp_hlsl_writer *w, const sp_ir_instruction *at)
{
    switch (at->op) {
    case SP_IR_INPUT:
    case SP_IR_OUTPUT_POINT:
        return sp_hlsl_input(w, at);
    case SP_IR_UNIFORM:
        return sp_hlsl_uniform(w, at);
    case SP_IR_TABLE:
    case SP_IR_LOAD:
        return element(w, at);
    case SP_IR_RESULT:
        return sp_take_printed(w->compilation, "%s.%c", w->expressions[at->operands[0]],
                               "xyzw"[at->literal]);
    default:
        return arithmetic(w, at);
    }
}

// An expression with one user in its own scope goes in that user's place. Wine's compiler takes
// time for each name, in proportion to the names before it.
static void write_value(const function *f, sp_ir_value value)
{
    sp_hlsl_writer *w = f->writer;
    const sp_ir_instruction *at = sp_ir_at(f->module, value);
    usage *use = &f->usages[value];
    int depth = 1;
    for (int i = 0; i < 3; i++) {
        int below = f->usages[at->operands[i]].depth;
        depth = below < depth ? depth : below + 1;
    }
    const char *text = expression(w, at);
    bool has_one_user = use->count == 1 && sp_ir_at(f->module, use->user)->scope == at->scope;
    if ((at->op == SP_IR_INPUT && !at->operands[0]) || at->op == SP_IR_RESULT) {
        w->expressions[value] = text;
    } else if (has_one_user && depth <= MAX_EXPRESSION_DEPTH && at->op != SP_IR_LOAD &&
               !sp_ir_uses_quad(at)) {
        w->expressions[value] = text;
        use->depth = depth;
    } else {
        w->expressions[value] = sp_take_printed(w->compilation, "x%u", value);
        sp_hlsl_line(w, "%s x%u = %s;", sp_hlsl_type_name(at->type), value, text);
    }
}

// --- Statements ---

static void declare_variable(sp_hlsl_writer *w, uint32_t index)
{
    sp_ir_variable variable = w->module->variables.items[index];
    const char *type = sp_hlsl_type_name(variable.type);
    if (variable.length == 1) {
        sp_hlsl_line(w, "%s variable%u = %s;", type, index, sp_hlsl_literal(w, variable.type, 0));
    } else {
        sp_hlsl_line(w, "%s variable%u[%u] = (%s[%u])0;", type, index, variable.length, type,
                     variable.length);
    }
}

// Microsoft's compiler must unroll a loop whose turns vary from pixel to pixel, if it takes
// derivatives. [loop] would forbid that (X3531), and a bare [unroll] demand it of a loop whose
// bound it may not see (X3511). So such a loop has its bound, or else what the source said.
static const char *loop_attribute(const function *f, sp_ir_value loop)
{
    uint32_t unrolling = sp_ir_at(f->module, loop)->literal;
    if (!f->usages[loop].holds_quad_use || unrolling == SP_IR_KEEP_LOOP) {
        // Only with this may a loop end by what it reads from a `u` register, and then it may have
        // no barrier.
        return f->reads_writable && !f->usages[loop].holds_barrier ? "[allow_uav_condition] [loop] "
                                                                   : "[loop] ";
    }
    return unrolling == SP_IR_MAY_UNROLL || unrolling == SP_IR_UNROLL
               ? ""
               : sp_take_printed(f->module->compilation, "[unroll(%u)] ", unrolling);
}

static void open_construct(function *f, sp_ir_value value)
{
    sp_hlsl_writer *w = f->writer;
    const sp_ir_instruction *at = sp_ir_at(f->module, value);
    if (at->op == SP_IR_IF) {
        sp_hlsl_line(w, "if (%s) {", sp_hlsl_value(w, at->operands[0]));
    } else if (at->op == SP_IR_LOOP) {
        sp_hlsl_line(w, "%sfor (;;) {", loop_attribute(f, value));
    } else {
        sp_hlsl_line(w, "do {");
    }
    if (w->depth++ > MAX_DIRECT3D_NESTING && !f->is_too_deep) {
        f->is_too_deep = true;
        sp_warn(w->compilation, at->position,
                "branches, loops and calls are nested more than %d deep here, which a GPU may not "
                "be able to run",
                MAX_DIRECT3D_NESTING);
    }
}

static void write_access(sp_hlsl_writer *w, sp_ir_value value)
{
    const sp_ir_access *access = sp_ir_at(w->module, value)->access;
    w->expressions[value] = sp_take_printed(w->compilation, "x%u", value);
    if (sp_hlsl_holds_words(sp_ir_resource_of(w->module, access->operands[SP_IR_RESOURCE]))) {
        sp_hlsl_access_words(w, access, w->expressions[value]);
    } else {
        sp_hlsl_access_texels(w, access, w->expressions[value]);
    }
}

static void emit_vertex(sp_hlsl_writer *w, int stream)
{
    sp_hlsl_line(w, "{");
    w->depth++;
    sp_hlsl_gather_outputs(w, stream);
    sp_hlsl_line(w, "stream%d.Append(output);", stream);
    w->depth--;
    sp_hlsl_line(w, "}");
}

static void write_instruction(function *f, sp_ir_value value)
{
    sp_hlsl_writer *w = f->writer;
    const sp_ir_instruction *at = sp_ir_at(f->module, value);
    switch (at->op) {
    case SP_IR_DECLARE:
        declare_variable(w, at->index);
        break;
    case SP_IR_STORE:
        sp_hlsl_line(w, "%s = %s;", element(w, at), sp_hlsl_value(w, at->operands[1]));
        break;
    case SP_IR_ACCESS:
        write_access(w, value);
        break;
    case SP_IR_OUTPUT:
        w->outputs[at->index][at->literal] = sp_hlsl_value(w, at->operands[0]);
        break;
    case SP_IR_DISCARD:
        sp_hlsl_line(w, "discard;");
        break;
    case SP_IR_EMIT:
        emit_vertex(w, (int)at->literal);
        break;
    case SP_IR_CUT:
        sp_hlsl_line(w, "stream%u.RestartStrip();", at->literal);
        break;
    case SP_IR_BARRIER:
        sp_hlsl_barrier(w, at->literal);
        break;
    case SP_IR_IF:
    case SP_IR_LOOP:
    case SP_IR_BLOCK:
        open_construct(f, value);
        break;
    case SP_IR_ELSE:
        w->depth--;
        sp_hlsl_line(w, "} else {");
        w->depth++;
        break;
    case SP_IR_EXIT:
        sp_hlsl_line(w, "break;");
        break;
    case SP_IR_END:
        w->depth--;
        sp_hlsl_line(w,
                     sp_ir_at(f->module, at->index)->op == SP_IR_BLOCK ? "} while (false);" : "}");
        break;
    default:
        write_value(f, value);
    }
}

// --- The shader ---

static bool is_needed(const function *f, sp_ir_value value)
{
    sp_ir_op op = sp_ir_at(f->module, value)->op;
    return sp_ir_is_statement(op) ? op != SP_IR_PRINT
                                  : op != SP_IR_CONSTANT && f->usages[value].count > 0;
}

static bool reads_writable(const sp_ir_module *module)
{
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const sp_ir_resource *resource = &module->resources.items[i];
        if (resource->kind == SP_REGISTER_WRITABLE && !resource->in_group &&
            resource->uses & (SP_USE_READ | SP_USE_ATOMIC | SP_USE_COUNT)) {
            return true;
        }
    }
    return false;
}

static void find_usages(const function *f)
{
    for (sp_ir_value value = f->module->code.count - 1; value > 0; value--) {
        if (!is_needed(f, value)) {
            continue;
        }
        const sp_ir_instruction *at = sp_ir_at(f->module, value);
        int count;
        const sp_ir_value *operands = sp_ir_operands(at, &count);
        for (int i = 0; i < count; i++) {
            f->usages[operands[i]].count++;
            f->usages[operands[i]].user = value;
        }
        f->usages[at->scope].holds_quad_use |=
            f->usages[value].holds_quad_use || sp_ir_uses_quad(at);
        f->usages[at->scope].holds_barrier |=
            f->usages[value].holds_barrier || at->op == SP_IR_BARRIER;
    }
}

static void declare_table(sp_hlsl_writer *w, uint32_t index)
{
    const sp_ir_table *table = &w->module->tables.items[index];
    sp_hlsl_line(w, "static const %s %s%u[%u] = {", sp_hlsl_type_name(table->type), table_prefix(w),
                 index, table->length);
    for (uint32_t i = 0; i < table->length; i++) {
        bool is_last = i + 1 == table->length;
        sp_hlsl_append(w, i % TABLE_COLUMNS ? " " : "    ");
        sp_hlsl_append(w, sp_hlsl_literal(w, table->type, table->bits[i]));
        sp_hlsl_append(w, is_last ? "\n};\n" : (i + 1) % TABLE_COLUMNS ? "," : ",\n");
    }
}

static void declare_tables(const function *f)
{
    const sp_ir_module *module = f->module;
    bool *declared = sp_take(module->compilation, module->tables.count, sizeof *declared);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (at->op == SP_IR_TABLE && !declared[at->index]) {
            declared[at->index] = true;
            declare_table(f->writer, at->index);
        }
    }
}

static void write_function(sp_hlsl_writer *w, const sp_ir_module *module)
{
    w->module = module;
    w->expressions = sp_take(w->compilation, module->code.count, sizeof *w->expressions);
    w->outputs = sp_take(w->compilation, module->outputs.count, sizeof *w->outputs);
    function f = {w, module, sp_take(w->compilation, module->code.count, sizeof(usage)),
                  .reads_writable = reads_writable(module)};
    find_usages(&f);
    declare_tables(&f);
    sp_hlsl_open_function(w);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        if (is_needed(&f, value)) {
            write_instruction(&f, value);
        }
    }
    sp_hlsl_close_function(w);
}

static const sp_ir_module *lower(const sp_ir_module *module)
{
    return sp_shorten_exits(sp_guard_for_gpu(module, SP_GPU_HLSL));
}

const char *sp_write_hlsl(const sp_ir_module *module)
{
    bool is_hull = module->stage == SP_STAGE_HULL;
    const sp_ir_module *main_function = lower(is_hull ? sp_hull_phase(module, false) : module);
    sp_hlsl_writer w = {main_function, module->compilation};
    sp_hlsl_choose_signs(&w);
    sp_hlsl_declare_resources(&w);
    sp_hlsl_declare_signatures(&w);
    if (is_hull) {
        w.is_patch_phase = true;
        write_function(&w, lower(sp_hull_phase(module, true)));
        w.is_patch_phase = false;
    }
    write_function(&w, main_function);
    return w.text.items;
}
