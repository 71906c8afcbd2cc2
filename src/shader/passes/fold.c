// Copies a module while tracking what each variable holds, so that loads become values, constant
// conditions choose their side, and loops unroll.
#include "shader/passes/passes.h"

#include "shader/ir/simplify.h"
#include "shader/passes/contents.h"

// How far loops unroll: unasked, to index a local array by constants, and when asked or needed.
enum {
    SMALL_LOOP_SIZE = 600,
    INDEXING_LOOP_SIZE = 6000,
    ASKED_LOOP_SIZE = 1 << 17,
    MAX_UNROLLED_TURNS = 1024,
    MAX_UNROLLED_EXITS = 8, // Each nests the rest of the loop one branch deeper on the CPU.
};

typedef struct folder {
    sp_ir_copier copier;
    sp_ir_module *to;
    sp_compilation *compilation;
    sp_contents contents;
    bool *stays_loop;         // For each LOOP of the source, whether it proved too long.
    sp_ir_value discard_exit; // The LOOP of the source that a discarded pixel leaves, or 0.
    sp_position endless_loop; // The last that nothing leaves.
    uint32_t unresolved;      // Accesses so far that need a constant, and lack it.
} folder;

typedef struct checkpoint {
    uint32_t code_count;
    sp_ir_value scope;
    uint32_t journal_count;
    uint32_t unresolved;
} checkpoint;

static const sp_ir_instruction *source_at(const folder *f, sp_ir_value value)
{
    return sp_ir_at(f->copier.from, value);
}

// --- Instructions that open nothing ---

static bool needs_constants(const folder *f, const sp_ir_access *access)
{
    for (int i = 0; i < SP_IR_ACCESS_OPERANDS; i++) {
        bool must_be = i <= SP_IR_SAMPLER || i >= SP_IR_OFFSET;
        if (must_be && access->operands[i] && !sp_ir_is_constant(f->to, access->operands[i])) {
            return true;
        }
    }
    return false;
}

static sp_ir_value fold_power(sp_ir_module *module, sp_ir_instruction power)
{
    sp_ir_value simpler = sp_ir_simplify(module, &power);
    if (simpler) {
        return simpler;
    }
    sp_ir_value logarithm = sp_ir_unary(module, SP_IR_LOG2, power.operands[0]);
    return sp_ir_unary(module, SP_IR_EXP2,
                       sp_ir_binary(module, SP_IR_MULTIPLY, logarithm, power.operands[1]));
}

static void fold_simple(folder *f, sp_ir_value at)
{
    sp_ir_instruction instruction = sp_ir_translate(&f->copier, at);
    sp_ir_value *result = &f->copier.values[at];
    uint32_t variable = source_at(f, at)->index;
    if (instruction.op == SP_IR_REFUSE) {
        sp_refuse(f->compilation, instruction.position, "%s", instruction.cause);
    }
    if (instruction.op == SP_IR_LOAD || instruction.op == SP_IR_STORE) {
        sp_ir_simplify(f->to, &instruction);
    }
    if (instruction.op == SP_IR_LOAD) {
        *result = sp_fold_load(&f->contents, variable, instruction);
    } else if (instruction.op == SP_IR_STORE) {
        sp_fold_store(&f->contents, variable, instruction);
    } else if (instruction.op == SP_IR_POWER) {
        *result = fold_power(f->to, instruction);
    } else {
        f->unresolved += instruction.op == SP_IR_ACCESS && needs_constants(f, instruction.access);
        *result = sp_ir_add(f->to, instruction);
    }
}

// --- Constructs. Each function returns whether its end can be reached. ---

static bool fold_range(folder *f, sp_ir_value first, sp_ir_value end);

static bool fold_if(folder *f, sp_ir_value at)
{
    sp_ir_instruction test = sp_ir_translate(&f->copier, at);
    sp_ir_value end = test.index;
    sp_ir_value middle = test.literal ? test.literal : end;
    if (sp_ir_is_constant(f->to, test.operands[0])) {
        return sp_ir_at(f->to, test.operands[0])->literal ? fold_range(f, at + 1, middle)
                                                          : fold_range(f, middle + 1, end);
    }
    uint32_t mark = f->contents.journal.count;
    sp_ir_add(f->to, test);
    bool first_ends = fold_range(f, at + 1, middle);
    sp_changes first = sp_list_changes(&f->contents, mark);
    sp_undo_changes(&f->contents, mark);
    if (middle != end) {
        sp_ir_statement(f->to, SP_IR_ELSE, 0);
    }
    bool second_ends = fold_range(f, middle + 1, end);
    sp_ir_statement(f->to, SP_IR_END, 0);
    sp_merge_sides(&f->contents, mark, first, first_ends, second_ends);
    return first_ends || second_ends;
}

// Counts the EXITs, from instruction `first` of the result on, to the constructs in a range.
static uint32_t count_exits(folder *f, sp_ir_value first, sp_ir_value lowest, sp_ir_value highest)
{
    uint32_t count = 0;
    sp_charge(f->compilation, f->to->position, (f->to->code.count - first) / 4);
    for (sp_ir_value at = first; at < f->to->code.count; at++) {
        const sp_ir_instruction *exit = sp_ir_at(f->to, at);
        count += exit->op == SP_IR_EXIT && exit->index >= lowest && exit->index <= highest;
    }
    return count;
}

static sp_ir_value open_as(folder *f, sp_ir_value at, sp_ir_op op)
{
    uint32_t unrolling = op == SP_IR_LOOP ? source_at(f, at)->literal : 0;
    f->to->position = source_at(f, at)->position;
    return f->copier.values[at] = sp_ir_add(f->to, (sp_ir_instruction){op, .literal = unrolling});
}

// What a side that leaves has stored is undone with it, so the source says what may have changed.
static void forget_stores_within(folder *f, sp_ir_value opener)
{
    sp_ir_value end = source_at(f, opener)->index;
    sp_charge(f->compilation, source_at(f, opener)->position, (end - opener) / 4);
    for (sp_ir_value at = opener; at < end; at++) {
        const sp_ir_instruction *store = source_at(f, at);
        if (store->op == SP_IR_STORE) {
            sp_forget_stored(&f->contents, store->index, store);
        }
    }
}

// An EXIT at the very end of a block does nothing, and a block that nothing leaves is not needed.
static bool close_block(folder *f, sp_ir_value at, bool ends)
{
    sp_ir_value block = f->copier.values[at];
    const sp_ir_instruction *last = sp_ir_at(f->to, f->to->code.count - 1);
    if (last->op == SP_IR_EXIT && last->index == block) {
        sp_ir_rewind(f->to, f->to->code.count - 1, block);
        ends = true;
    }
    if (count_exits(f, block, block, block) == 0) {
        sp_ir_dissolve(f->to);
        return ends;
    }
    sp_ir_statement(f->to, SP_IR_END, 0);
    forget_stores_within(f, at);
    return true;
}

// --- Loops ---

static checkpoint remember(const folder *f)
{
    return (checkpoint){f->to->code.count, f->to->scope, f->contents.journal.count, f->unresolved};
}

static void go_back(folder *f, checkpoint earlier)
{
    sp_ir_rewind(f->to, earlier.code_count, earlier.scope);
    sp_undo_changes(&f->contents, earlier.journal_count);
    f->unresolved = earlier.unresolved;
}

static bool loop_has(const folder *f, sp_ir_value loop, bool (*test)(const sp_ir_instruction *))
{
    sp_ir_value at = loop;
    while (at < source_at(f, loop)->index && !test(source_at(f, at))) {
        at++;
    }
    sp_charge(f->compilation, source_at(f, loop)->position, (at - loop) / 4);
    return at < source_at(f, loop)->index;
}

static bool has_own_exit(const folder *f, sp_ir_value loop)
{
    for (sp_ir_value at = loop; at < source_at(f, loop)->index; at++) {
        if (source_at(f, at)->op == SP_IR_EXIT && source_at(f, at)->index <= loop) {
            return true;
        }
    }
    return false;
}

static bool indexes_variable(const sp_ir_instruction *instruction)
{
    return (instruction->op == SP_IR_LOAD || instruction->op == SP_IR_STORE) &&
           instruction->operands[0];
}

// Lays the turns one after another in a block, until one surely leaves. If that takes too much,
// returns false with nothing changed.
static bool unroll(folder *f, sp_ir_value at, uint32_t most_size, uint32_t most_exits, bool *ends)
{
    checkpoint start = remember(f);
    sp_ir_value block = open_as(f, at, SP_IR_BLOCK);
    uint32_t exits = 0;
    for (int turn = 0; turn <= MAX_UNROLLED_TURNS; turn++) {
        sp_ir_value first = f->to->code.count;
        if (!fold_range(f, at + 1, source_at(f, at)->index)) {
            *ends = close_block(f, at, false);
            return true;
        }
        exits += count_exits(f, first, 0, block);
        if (exits > most_exits || f->to->code.count - block > most_size) {
            break;
        }
    }
    go_back(f, start);
    return false;
}

static bool keep_loop(folder *f, sp_ir_value at)
{
    sp_ir_value outer_exit = f->discard_exit;
    if (!outer_exit && (!loop_has(f, at, sp_ir_uses_quad) || !has_own_exit(f, at))) {
        f->discard_exit = at;
    }
    forget_stores_within(f, at);
    sp_ir_value loop = open_as(f, at, SP_IR_LOOP);
    fold_range(f, at + 1, source_at(f, at)->index);
    bool ends = count_exits(f, loop, loop, loop) > 0;
    sp_ir_statement(f->to, SP_IR_END, 0);
    forget_stores_within(f, at);
    f->discard_exit = outer_exit;
    f->endless_loop = ends ? f->endless_loop : source_at(f, at)->position;
    return ends;
}

static bool fold_loop(folder *f, sp_ir_value at)
{
    uint32_t asked = source_at(f, at)->literal;
    bool ends;
    if (asked != SP_IR_KEEP_LOOP && !f->stays_loop[at]) {
        uint32_t size = asked != SP_IR_MAY_UNROLL           ? ASKED_LOOP_SIZE
                        : loop_has(f, at, indexes_variable) ? INDEXING_LOOP_SIZE
                                                            : SMALL_LOOP_SIZE;
        if (unroll(f, at, size, MAX_UNROLLED_EXITS, &ends)) {
            return ends;
        }
        f->stays_loop[at] = true;
    }
    checkpoint start = remember(f);
    ends = keep_loop(f, at);
    if (f->unresolved == start.unresolved) {
        return ends;
    }
    // A texture or an offset may depend on the loop's counter.
    go_back(f, start);
    return unroll(f, at, ASKED_LOOP_SIZE, SP_IR_MAX_DEPTH / 2, &ends) ? ends : keep_loop(f, at);
}

// Returns false at the first instruction that nothing can follow.
static bool fold_range(folder *f, sp_ir_value first, sp_ir_value end)
{
    bool goes_on = true;
    for (sp_ir_value at = first; goes_on && at < end; at++) {
        const sp_ir_instruction *instruction = source_at(f, at);
        sp_charge(f->compilation, instruction->position, 1);
        switch (instruction->op) {
        case SP_IR_NOTHING:
        case SP_IR_CONSTANT:
            break;
        case SP_IR_DECLARE:
            sp_fold_declaration(&f->contents, at);
            break;
        case SP_IR_IF:
            goes_on = fold_if(f, at);
            at = instruction->index;
            break;
        case SP_IR_BLOCK:
            open_as(f, at, SP_IR_BLOCK);
            goes_on = close_block(f, at, fold_range(f, at + 1, instruction->index));
            at = instruction->index;
            break;
        case SP_IR_LOOP:
            goes_on = fold_loop(f, at);
            at = instruction->index;
            break;
        default:
            fold_simple(f, at);
            goes_on = instruction->op != SP_IR_EXIT;
            if (instruction->op == SP_IR_DISCARD && f->discard_exit) {
                sp_ir_exit(f->to, f->copier.values[f->discard_exit]);
                goes_on = false;
            }
        }
    }
    return goes_on;
}

sp_ir_module *sp_fold(const sp_ir_module *module)
{
    sp_compilation *compilation = module->compilation;
    folder f = {.copier = sp_ir_begin_copy(module), .compilation = compilation};
    f.to = f.copier.to;
    f.contents.copier = &f.copier;
    f.contents.known = sp_take(compilation, module->variables.count, sizeof(sp_ir_value *));
    f.stays_loop = sp_take(compilation, module->code.count, sizeof(bool));
    if (!fold_range(&f, 1, module->code.count)) {
        sp_refuse(compilation, f.endless_loop, "this loop never ends");
    }
    return f.to;
}
