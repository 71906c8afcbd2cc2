#include "shader/passes/contents.h"

static void set_known(sp_contents *contents, sp_ir_value *element, sp_ir_value value)
{
    sp_ir_module *to = contents->copier->to;
    if (*element != value) {
        SP_APPEND(to->compilation, contents->journal, (sp_change_record){element, *element});
        *element = value;
    }
}

void sp_undo_changes(sp_contents *contents, uint32_t mark)
{
    while (contents->journal.count > mark) {
        sp_change_record last = contents->journal.items[--contents->journal.count];
        *last.element = last.value;
    }
}

sp_changes sp_list_changes(sp_contents *contents, uint32_t mark)
{
    sp_ir_module *to = contents->copier->to;
    sp_changes list = {
        sp_take(to->compilation, contents->journal.count - mark, sizeof(sp_change_record))};
    sp_charge(to->compilation, to->position, contents->journal.count - mark);
    for (uint32_t i = mark; i < contents->journal.count; i++) {
        sp_ir_value *element = contents->journal.items[i].element;
        list.items[list.count++] = (sp_change_record){element, *element};
    }
    return list;
}

void sp_forget_stored(sp_contents *contents, uint32_t variable, const sp_ir_instruction *store)
{
    sp_ir_module *to = contents->copier->to;
    sp_ir_value *elements = contents->known[variable];
    uint32_t end = store->operands[0] ? contents->copier->from->variables.items[variable].length
                                      : store->literal + 1;
    sp_charge(to->compilation, store->position, end - store->literal);
    for (uint32_t i = store->literal; elements && i < end; i++) {
        set_known(contents, &elements[i], 0);
    }
}

void sp_fold_declaration(sp_contents *contents, sp_ir_value at)
{
    sp_ir_module *to = contents->copier->to;
    uint32_t index = sp_ir_at(contents->copier->from, at)->index;
    sp_ir_variable variable = contents->copier->from->variables.items[index];
    sp_ir_copy(contents->copier, at);
    if (!contents->known[index]) {
        contents->known[index] = sp_take(to->compilation, variable.length, sizeof(sp_ir_value));
    }
    sp_ir_value zero = sp_ir_constant(to, variable.type, 0);
    for (uint32_t i = 0; i < variable.length; i++) {
        set_known(contents, &contents->known[index][i], zero);
    }
}

// The table that equals a variable, if all its elements are constants. Returns whether they are.
static bool find_table(sp_contents *contents, uint32_t variable, uint32_t *index)
{
    sp_ir_module *to = contents->copier->to;
    sp_ir_variable shape = contents->copier->from->variables.items[variable];
    const sp_ir_value *elements = contents->known[variable];
    sp_charge(to->compilation, to->position, shape.length / 8 + to->tables.count);
    for (uint32_t i = 0; i < shape.length; i++) {
        if (!sp_ir_is_constant(to, elements[i])) {
            return false;
        }
    }
    for (*index = 0; *index < to->tables.count; ++*index) {
        const sp_ir_table *table = &to->tables.items[*index];
        uint32_t same = 0;
        while (table->type == shape.type && table->length == shape.length && same < shape.length &&
               table->bits[same] == sp_ir_at(to, elements[same])->literal) {
            same++;
        }
        if (same == shape.length) {
            return true;
        }
    }
    uint32_t *bits = sp_take(to->compilation, shape.length, sizeof *bits);
    for (uint32_t i = 0; i < shape.length; i++) {
        bits[i] = sp_ir_at(to, elements[i])->literal;
    }
    SP_APPEND(to->compilation, to->tables, (sp_ir_table){shape.type, shape.length, bits});
    return true;
}

sp_ir_value sp_fold_load(sp_contents *contents, uint32_t variable, sp_ir_instruction load)
{
    sp_ir_module *to = contents->copier->to;
    uint32_t table;
    if (load.operands[0] && find_table(contents, variable, &table)) {
        load.op = SP_IR_TABLE;
        load.index = table;
    }
    if (load.operands[0]) {
        return sp_ir_add(to, load);
    }
    sp_ir_value *element = &contents->known[variable][load.literal];
    if (!*element || !sp_ir_is_visible(to, *element)) {
        set_known(contents, element, sp_ir_add(to, load));
    }
    return *element;
}

void sp_fold_store(sp_contents *contents, uint32_t variable, sp_ir_instruction store)
{
    sp_ir_module *to = contents->copier->to;
    sp_ir_value *element = &contents->known[variable][store.literal];
    if (store.operands[0]) {
        sp_forget_stored(contents, variable, &store);
    } else if (*element == store.operands[1]) {
        return;
    } else {
        set_known(contents, element, store.operands[1]);
    }
    sp_ir_add(to, store);
}

void sp_merge_sides(sp_contents *contents, uint32_t mark, sp_changes first, bool first_ends,
                    bool second_ends)
{
    sp_changes second = sp_list_changes(contents, mark);
    for (uint32_t i = 0; i < first.count && second_ends; i++) {
        sp_ir_value now = *first.items[i].element;
        first.items[i].value = !first_ends || now == first.items[i].value ? now : 0;
    }
    if (!second_ends) {
        sp_undo_changes(contents, mark);
    }
    for (uint32_t i = 0; i < second.count && first_ends && second_ends; i++) {
        *second.items[i].element = 0;
    }
    for (uint32_t i = 0; i < first.count && first_ends; i++) {
        set_known(contents, first.items[i].element, first.items[i].value);
    }
}
