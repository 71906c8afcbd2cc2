// Numbers the cells, and finds what each LOOP and BLOCK must carry out, and the runs of words.
#include "shader/writers/lanes_writer.h"

typedef struct variable_life {
    sp_ir_value declaration;
    sp_ir_value last_read; // A loop that reads it again each turn counts to its END.
    sp_ir_value carrier;   // The last construct that was found to carry it.
} variable_life;

typedef struct surveyor {
    const sp_ir_module *module;
    sp_lanes_survey found;
    variable_life *lives;
} surveyor;

// The outermost constructs that are around an instruction, or 0.
typedef struct surroundings {
    sp_ir_value any; // An IF, LOOP or BLOCK.
    sp_ir_value loop;
} surroundings;

// Only those count that begin after `since`.
static surroundings outermost_since(const sp_ir_module *module, sp_ir_value at, sp_ir_value since)
{
    surroundings found = {0};
    for (sp_ir_value scope = sp_ir_at(module, at)->scope; scope > since;) {
        const sp_ir_instruction *opener = sp_ir_at(module, scope);
        sp_charge(module->compilation, opener->position, 1);
        found.any = opener->op == SP_IR_ELSE ? opener->index : scope;
        found.loop = opener->op == SP_IR_LOOP ? scope : found.loop;
        scope = opener->scope;
    }
    return found;
}

// The END of the outermost loop that is around `at` and begins after `since`, or else `at`.
static sp_ir_value last_repeat(const sp_ir_module *module, sp_ir_value at, sp_ir_value since)
{
    sp_ir_value loop = outermost_since(module, at, since).loop;
    return loop ? sp_ir_at(module, loop)->index : at;
}

static void note_exit(surveyor *s, const sp_ir_instruction *exit)
{
    for (sp_ir_value scope = exit->scope; scope >= exit->index;
         scope = sp_ir_at(s->module, scope)->scope) {
        sp_construct *construct = s->found.notes[scope].construct;
        if (construct) {
            construct->exit_count++;
            construct->is_bypassed |= scope != exit->index;
        }
    }
}

static void note_uses(surveyor *s)
{
    const sp_ir_module *module = s->module;
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *instruction = sp_ir_at(module, at);
        if (instruction->op == SP_IR_LOOP || instruction->op == SP_IR_BLOCK) {
            s->found.notes[at].construct = sp_take(module->compilation, 1, sizeof(sp_construct));
        } else if (instruction->op == SP_IR_EXIT) {
            note_exit(s, instruction);
        } else if (instruction->op == SP_IR_DECLARE) {
            s->lives[instruction->index].declaration = at;
        } else if (instruction->op == SP_IR_LOAD) {
            variable_life *life = &s->lives[instruction->index];
            life->last_read = last_repeat(module, at, life->declaration);
        } else if (instruction->op == SP_IR_RESULT) {
            s->found.notes[instruction->operands[0]].has_result = true;
        } else if (sp_ir_uses_quad(instruction)) {
            s->found.quads_end = last_repeat(module, at, 0) + 1;
        }
        s->found.discards |= instruction->op == SP_IR_DISCARD;
    }
}

static void find_stores_near_quads(surveyor *s)
{
    const sp_ir_module *module = s->module;
    uint32_t *quads_before = sp_take(module->compilation, module->code.count, sizeof(uint32_t));
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        quads_before[at] = quads_before[at - 1] + sp_ir_uses_quad(sp_ir_at(module, at - 1));
    }
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *store = sp_ir_at(module, at);
        if (store->op == SP_IR_STORE && module->variables.items[store->index].length > 1) {
            sp_ir_value opener =
                outermost_since(module, at, s->lives[store->index].declaration).any;
            s->found.notes[at].is_near_quads =
                opener && quads_before[sp_ir_at(module, opener)->index] > quads_before[opener];
        }
    }
}

// Gives the constant part of the word that an ACCESS uses, and sets `base` to any other.
static uint32_t split_word(const sp_ir_module *module, const sp_ir_access *access,
                           sp_ir_value *base)
{
    sp_ir_value word = access->operands[SP_IR_COORDINATES];
    const sp_ir_instruction *sum = sp_ir_at(module, word);
    if (sum->op == SP_IR_INT_ADD && sp_ir_is_constant(module, sum->operands[1])) {
        *base = sum->operands[0];
        return sp_ir_at(module, sum->operands[1])->literal;
    }
    *base = sum->op == SP_IR_CONSTANT ? 0 : word;
    return *base ? 0 : sum->literal;
}

// How many words after `first` another ACCESS is, or 0 if they have no such link.
static uint32_t words_between(const sp_ir_module *module, const sp_ir_access *first,
                              const sp_ir_access *other)
{
    sp_ir_value bases[2];
    uint32_t words = split_word(module, other, &bases[0]) - split_word(module, first, &bases[1]);
    bool is_alike = other->method == first->method && bases[0] == bases[1] &&
                    other->operands[SP_IR_RESOURCE] == first->operands[SP_IR_RESOURCE];
    return is_alike ? words : 0;
}

// No other statement comes within a run, and only one of reads may leave words out.
static void find_runs(const sp_ir_module *module, sp_lanes_note *notes)
{
    sp_ir_value start = 0;
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *use = sp_ir_at(module, at);
        bool reads = use->op == SP_IR_ACCESS && use->access->method == SP_IR_READ_WORD;
        bool writes = use->op == SP_IR_ACCESS && use->access->method == SP_IR_WRITE_WORD;
        if (!reads && !writes) {
            start = sp_ir_is_statement(use->op) ? 0 : start;
            continue;
        }
        uint32_t place =
            start ? words_between(module, sp_ir_at(module, start)->access, use->access) : 0;
        uint32_t last = notes[notes[start].run_end].run_place;
        if (place <= last || place >= SP_MAX_RUN_WORDS || (writes && place > last + 1)) {
            start = at;
            place = 0;
        }
        notes[at].run_start = start;
        notes[at].run_place = place;
        notes[start].run_end = at;
    }
}

// An array is not carried: its stores are selections already, so masking them costs less.
static void find_carried(surveyor *s, sp_ir_value opener, sp_construct *construct)
{
    const sp_ir_module *module = s->module;
    sp_ir_value end = sp_ir_at(module, opener)->index;
    sp_charge(module->compilation, sp_ir_at(module, opener)->position, (end - opener) / 4);
    for (sp_ir_value at = opener; at < end; at++) {
        const sp_ir_instruction *store = sp_ir_at(module, at);
        if (store->op != SP_IR_STORE || module->variables.items[store->index].length > 1) {
            continue;
        }
        variable_life *life = &s->lives[store->index];
        if (life->declaration < opener && life->last_read > end && life->carrier != opener) {
            life->carrier = opener;
            SP_APPEND(module->compilation, construct->carried, s->found.first_cells[store->index]);
        }
    }
}

static void number_cells(surveyor *s)
{
    const sp_ir_module *module = s->module;
    uint32_t count = s->found.most_cells = SP_FIRST_FREE_CELL;
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *instruction = sp_ir_at(module, at);
        sp_construct *construct = s->found.notes[at].construct;
        s->found.notes[at].cell_count = count;
        if (construct) {
            find_carried(s, at, construct);
            construct->arrived = count;
            count += 1 + construct->carried.count;
        } else if (instruction->op == SP_IR_DECLARE) {
            s->found.first_cells[instruction->index] = count;
            count += module->variables.items[instruction->index].length;
        } else if (instruction->op == SP_IR_ELSE || instruction->op == SP_IR_END) {
            count = s->found.notes[instruction->index].cell_count;
        }
        if (count > SP_MAX_CELLS) {
            sp_refuse(module->compilation, instruction->position,
                      "the shader is too large for the CPU back end: its variables hold more than "
                      "%d scalars",
                      SP_MAX_CELLS);
        }
        s->found.most_cells = count > s->found.most_cells ? count : s->found.most_cells;
    }
}

sp_lanes_survey sp_survey_for_lanes(const sp_ir_module *module)
{
    sp_compilation *compilation = module->compilation;
    surveyor s = {module, .lives = sp_take(compilation, module->variables.count, sizeof *s.lives)};
    s.found.notes = sp_take(compilation, module->code.count, sizeof *s.found.notes);
    s.found.first_cells = sp_take(compilation, module->variables.count, sizeof(sp_cell));
    note_uses(&s);
    if (s.found.quads_end) {
        find_stores_near_quads(&s);
    }
    find_runs(module, s.found.notes);
    number_cells(&s);
    return s.found;
}
