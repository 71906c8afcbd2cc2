// Finds the barriers that some threads of a group could miss. A value varies if it may differ
// between threads, and control varies where only some of them may be running.
//
// The code is walked in order, with the set of variables that vary, until nothing more does.
// Threads that read one address are taken to agree, as they do unless the shader has a race.
#include "shader/passes/passes.h"

#include <string.h>

typedef uint64_t *variable_set;

typedef struct construct {
    bool diverges;         // Only some threads run what follows, up to its END.
    variable_set at_end;   // From its EXITs, or from the other side of an IF.
    variable_set at_start; // Of a LOOP's later turns.
} construct;

typedef struct analysis {
    const sp_ir_module *module;
    size_t set_words;
    variable_set now;
    bool *varies;          // For each value.
    construct *constructs; // For each instruction that opens one.
    bool has_grown;        // What a loop starts with, so that another walk is needed.
} analysis;

static variable_set new_set(const analysis *a)
{
    return sp_take(a->module->compilation, a->set_words, sizeof(uint64_t));
}

// Returns whether `into` has grown.
static bool merge(const analysis *a, variable_set into, const uint64_t *from)
{
    uint64_t added = 0;
    sp_charge(a->module->compilation, 0, a->set_words / 8);
    for (size_t i = 0; i < a->set_words; i++) {
        added |= from[i] & ~into[i];
        into[i] |= from[i];
    }
    return added != 0;
}

static void clear(const analysis *a, variable_set set)
{
    memset(set, 0, a->set_words * sizeof *set);
}

static sp_ir_value opener_of(const analysis *a, sp_ir_value scope)
{
    const sp_ir_instruction *at = sp_ir_at(a->module, scope);
    return at->op == SP_IR_ELSE ? at->index : scope;
}

// The innermost construct around an instruction in which control varies, or 0.
static sp_ir_value divergence_around(const analysis *a, const sp_ir_instruction *at)
{
    sp_ir_value scope = at->scope;
    while (scope && !a->constructs[opener_of(a, scope)].diverges) {
        scope = sp_ir_at(a->module, scope)->scope;
    }
    return opener_of(a, scope);
}

static bool takes_varying(const analysis *a, const sp_ir_instruction *at)
{
    int count;
    const sp_ir_value *operands = sp_ir_operands(at, &count);
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= a->varies[operands[i]];
    }
    return found;
}

static bool gives_varying(const analysis *a, const sp_ir_instruction *at)
{
    switch (at->op) {
    case SP_IR_INPUT:
        return a->module->inputs.items[at->index].system == SP_SYSTEM_GROUP_THREAD_ID &&
               a->module->traits.group_size[at->literal] > 1;
    case SP_IR_LOAD:
        return takes_varying(a, at) || (a->now[at->index / 64] >> at->index % 64 & 1);
    default:
        return takes_varying(a, at) || sp_ir_has_effect(at);
    }
}

static void store(analysis *a, const sp_ir_instruction *at)
{
    uint64_t bit = (uint64_t)1 << at->index % 64;
    if (at->op == SP_IR_STORE && (takes_varying(a, at) || divergence_around(a, at))) {
        a->now[at->index / 64] |= bit;
    } else if (at->op == SP_IR_DECLARE || a->module->variables.items[at->index].length == 1) {
        a->now[at->index / 64] &= ~bit;
    }
}

static void open_construct(analysis *a, const sp_ir_instruction *at, construct *opened)
{
    if (!opened->at_end) {
        opened->at_end = new_set(a);
        opened->at_start = at->op == SP_IR_LOOP ? new_set(a) : NULL;
    }
    clear(a, opened->at_end);
    if (at->op == SP_IR_LOOP) {
        merge(a, a->now, opened->at_start);
        return;
    }
    opened->diverges = takes_varying(a, at);
    if (at->op == SP_IR_IF) {
        merge(a, opened->at_end, a->now);
    }
}

static void close_construct(analysis *a, sp_ir_value opener)
{
    construct *closed = &a->constructs[opener];
    if (closed->at_start) {
        a->has_grown |= merge(a, closed->at_start, a->now);
        clear(a, a->now);
    }
    merge(a, a->now, closed->at_end);
}

// The threads that stay behind are apart from those that leave, until the END where they meet.
static void leave(analysis *a, const sp_ir_instruction *exit)
{
    merge(a, a->constructs[exit->index].at_end, a->now);
    clear(a, a->now);
    if (divergence_around(a, exit) < exit->index) {
        return;
    }
    for (sp_ir_value scope = exit->scope; scope >= exit->index;
         scope = sp_ir_at(a->module, scope)->scope) {
        construct *left = &a->constructs[opener_of(a, scope)];
        a->has_grown |= left->at_start && !left->diverges;
        left->diverges = true;
    }
}

static bool waits_for_group(const sp_ir_instruction *at)
{
    return at->op == SP_IR_BARRIER && (at->literal & SP_IR_SYNC_THREADS);
}

static void step(analysis *a, sp_ir_value value)
{
    const sp_ir_instruction *at = sp_ir_at(a->module, value);
    sp_charge(a->module->compilation, at->position, 4);
    switch (at->op) {
    case SP_IR_DECLARE:
    case SP_IR_STORE:
        store(a, at);
        break;
    case SP_IR_IF:
    case SP_IR_LOOP:
    case SP_IR_BLOCK:
        open_construct(a, at, &a->constructs[value]);
        break;
    case SP_IR_ELSE: {
        variable_set first_side = a->now;
        a->now = a->constructs[at->index].at_end;
        a->constructs[at->index].at_end = first_side;
        break;
    }
    case SP_IR_END:
        close_construct(a, at->index);
        break;
    case SP_IR_EXIT:
        leave(a, at);
        break;
    default:
        a->varies[value] = gives_varying(a, at);
    }
    if (waits_for_group(at) && divergence_around(a, at)) {
        sp_refuse(a->module->compilation, at->position,
                  "all of a group's threads must reach this barrier or none, but a branch, a loop "
                  "or a return before it depends on the thread");
    }
}

void sp_check_barriers(const sp_ir_module *module)
{
    const int *size = module->traits.group_size;
    uint32_t count = module->code.count;
    bool waits = false;
    for (sp_ir_value value = 1; value < count; value++) {
        waits |= waits_for_group(sp_ir_at(module, value));
    }
    if (!waits || size[0] * size[1] * size[2] == 1) {
        return;
    }
    analysis a = {module, module->variables.count / 64 + 1, .has_grown = true};
    a.now = new_set(&a);
    a.varies = sp_take(module->compilation, count, sizeof *a.varies);
    a.constructs = sp_take(module->compilation, count, sizeof *a.constructs);
    while (a.has_grown) {
        a.has_grown = false;
        for (sp_ir_value value = 1; value < count; value++) {
            step(&a, value);
        }
    }
}
