// Keeps what the statements with an effect depend on, through values, variables and control flow.
#include "shader/passes/passes.h"

#include "shader/passes/interface.h"

// A cell is one element of a variable, or all of one that is indexed at run time.
typedef struct pruner {
    const sp_ir_module *module;
    bool (*keeps)(const sp_ir_instruction *effect);
    uint32_t *first_cells; // For each variable.
    bool *indexed;
    sp_ir_value *last_stores; // For each cell.
    bool *cell_is_live;
    sp_ir_value *last_exits; // For each LOOP or BLOCK.
    sp_ir_value *previous;   // For each STORE or EXIT, the one before it to the same place.
    bool *live;
    sp_ir_value *pending;
    uint32_t pending_count;
} pruner;

static uint32_t cell_of(const pruner *p, const sp_ir_instruction *access)
{
    return p->first_cells[access->index] + (p->indexed[access->index] ? 0 : access->literal);
}

static uint32_t number_cells(pruner *p)
{
    const sp_ir_module *module = p->module;
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *use = sp_ir_at(module, at);
        if ((use->op == SP_IR_LOAD || use->op == SP_IR_STORE) && use->operands[0]) {
            p->indexed[use->index] = true;
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->variables.count; i++) {
        p->first_cells[i] = count;
        count += p->indexed[i] ? 1 : module->variables.items[i].length;
    }
    return count;
}

static void mark(pruner *p, sp_ir_value value)
{
    if (value && !p->live[value]) {
        p->live[value] = true;
        p->pending[p->pending_count++] = value;
    }
}

static void mark_chain(pruner *p, sp_ir_value *last)
{
    for (; *last; *last = p->previous[*last]) {
        mark(p, *last);
    }
}

static void find_roots(pruner *p)
{
    for (sp_ir_value at = 1; at < p->module->code.count; at++) {
        const sp_ir_instruction *statement = sp_ir_at(p->module, at);
        if (statement->op == SP_IR_STORE || statement->op == SP_IR_EXIT) {
            sp_ir_value *last = statement->op == SP_IR_EXIT
                                    ? &p->last_exits[statement->index]
                                    : &p->last_stores[cell_of(p, statement)];
            p->previous[at] = *last;
            *last = at;
        } else if (sp_ir_has_effect(statement) && p->keeps(statement)) {
            mark(p, at);
        }
    }
}

static void mark_needs(pruner *p, sp_ir_value value)
{
    const sp_ir_instruction *at = sp_ir_at(p->module, value);
    int count;
    const sp_ir_value *operands = sp_ir_operands(at, &count);
    for (int i = 0; i < count; i++) {
        mark(p, operands[i]);
    }
    mark(p, at->scope);
    if (at->op == SP_IR_IF_CONSTANT) {
        sp_refuse(p->module->compilation, at->position, "%s", at->cause);
    } else if (at->op == SP_IR_LOAD) {
        p->cell_is_live[cell_of(p, at)] = true;
        mark_chain(p, &p->last_stores[cell_of(p, at)]);
    } else if (at->op == SP_IR_IF || at->op == SP_IR_ELSE || at->op == SP_IR_LOOP ||
               at->op == SP_IR_BLOCK) {
        mark(p, at->index);
        mark_chain(p, &p->last_exits[value]);
    }
}

static void declare_live_cells(const pruner *p, sp_ir_module *to, uint32_t index,
                               uint32_t *variables)
{
    sp_ir_variable variable = p->module->variables.items[index];
    uint32_t cells = p->indexed[index] ? 1 : variable.length;
    for (uint32_t cell = p->first_cells[index]; cell < p->first_cells[index] + cells; cell++) {
        if (p->cell_is_live[cell]) {
            variables[cell] = sp_ir_declare(to, variable.type, variable.length / cells);
        }
    }
}

static sp_ir_module *copy_live(const pruner *p, uint32_t cell_count)
{
    const sp_ir_module *module = p->module;
    sp_ir_copier copier = sp_ir_begin_copy(module);
    uint32_t *variables = sp_take(module->compilation, cell_count, sizeof *variables);
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *source = sp_ir_at(module, at);
        if (source->op == SP_IR_DECLARE) {
            declare_live_cells(p, copier.to, source->index, variables);
        } else if (p->live[at] && source->op != SP_IR_CONSTANT) {
            sp_ir_instruction instruction = sp_ir_translate(&copier, at);
            if (source->op == SP_IR_LOAD || source->op == SP_IR_STORE) {
                instruction.index = variables[cell_of(p, source)];
                instruction.literal = p->indexed[source->index] ? source->literal : 0;
            }
            copier.values[at] = sp_ir_add(copier.to, instruction);
        }
    }
    return copier.to;
}

sp_ir_module *sp_prune_to(const sp_ir_module *module, bool (*keeps)(const sp_ir_instruction *))
{
    sp_compilation *compilation = module->compilation;
    uint32_t count = module->code.count;
    pruner p = {module, keeps};
    p.first_cells = sp_take(compilation, module->variables.count, sizeof *p.first_cells);
    p.indexed = sp_take(compilation, module->variables.count, sizeof *p.indexed);
    uint32_t cell_count = number_cells(&p);
    p.last_stores = sp_take(compilation, cell_count, sizeof *p.last_stores);
    p.cell_is_live = sp_take(compilation, cell_count, sizeof *p.cell_is_live);
    p.last_exits = sp_take(compilation, count, sizeof *p.last_exits);
    p.previous = sp_take(compilation, count, sizeof *p.previous);
    p.live = sp_take(compilation, count, sizeof *p.live);
    p.pending = sp_take(compilation, count, sizeof *p.pending);
    find_roots(&p);
    while (p.pending_count > 0) {
        mark_needs(&p, p.pending[--p.pending_count]);
    }
    return copy_live(&p, cell_count);
}

sp_ir_module *sp_prune(const sp_ir_module *module)
{
    sp_ir_module *pruned = sp_prune_to(module, sp_ir_has_effect);
    sp_settle_interface(pruned);
    return pruned;
}

sp_ir_module *sp_hull_phase(const sp_ir_module *module, bool patch)
{
    sp_ir_copier copier = sp_ir_begin_copy(module);
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *source = sp_ir_at(module, at);
        if (source->op == SP_IR_INPUT &&
            module->inputs.items[source->index].system == SP_SYSTEM_PATCH_PHASE) {
            copier.values[at] = sp_ir_bool(copier.to, patch);
        } else {
            sp_ir_copy(&copier, at);
        }
    }
    return sp_prune_to(sp_fold(copier.to), sp_ir_has_effect);
}
