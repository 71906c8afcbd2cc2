// Numbers the cells, and finds what each LOOP and BLOCK must carry out.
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

// The END of the outermost loop that is around `at` and begins after `since`, or else `at`.
static sp_ir_value last_repeat(const sp_ir_module *module, sp_ir_value at, sp_ir_value since)
{
    sp_ir_value last = at;
    for (sp_ir_value scope = sp_ir_at(module, at)->scope; scope > since;) {
        const sp_ir_instruction *opener = sp_ir_at(module, scope);
        sp_charge(module->compilation, opener->position, 1);
        last = opener->op == SP_IR_LOOP ? opener->index : last;
        scope = opener->scope;
    }
    return last;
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
    number_cells(&s);
    return s.found;
}
