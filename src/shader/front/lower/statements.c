#include "shader/front/lower/lowering.h"

static sp_ir_value open_block(sp_ir_module *module)
{
    return sp_ir_statement(module, SP_IR_BLOCK, 0);
}

static void close_construct(sp_ir_module *module)
{
    sp_ir_statement(module, SP_IR_END, 0);
}

static sp_ir_value lower_condition(sp_lowering *lowering, const sp_statement *statement)
{
    if (statement->declaration) {
        sp_lower_statement(lowering, statement->declaration);
    }
    return sp_lower_scalar(lowering, statement->value, SP_BASE_BOOL);
}

static void lower_if(sp_lowering *lowering, const sp_statement *statement)
{
    sp_ir_module *module = lowering->module;
    sp_ir_value condition = lower_condition(lowering, statement);
    if (sp_ir_is_constant(module, condition)) {
        const sp_statement *side =
            sp_ir_at(module, condition)->literal ? statement->body : statement->other;
        if (side) {
            sp_lower_statement(lowering, side);
        }
        return;
    }
    sp_ir_statement(module, SP_IR_IF, condition);
    sp_lower_statement(lowering, statement->body);
    if (statement->other) {
        sp_ir_statement(module, SP_IR_ELSE, 0);
        sp_lower_statement(lowering, statement->other);
    }
    close_construct(module);
}

// --- Loops ---

static void leave_unless(sp_ir_module *module, sp_ir_value condition, sp_ir_value loop)
{
    sp_ir_statement(module, SP_IR_IF, sp_ir_unary(module, SP_IR_NOT, condition));
    sp_ir_exit(module, loop);
    close_construct(module);
}

static void count_turn(sp_ir_module *module, uint32_t counter, uint32_t most, sp_ir_value loop)
{
    sp_ir_value turns = sp_ir_load(module, counter, 0);
    leave_unless(module, sp_ir_binary(module, SP_IR_UINT_LESS, turns, sp_ir_word(module, most)),
                 loop);
    sp_ir_store(module, counter, 0,
                sp_ir_binary(module, SP_IR_INT_ADD, turns, sp_ir_word(module, 1)));
}

static void lower_turn(sp_lowering *lowering, const sp_statement *statement, sp_ir_value loop)
{
    sp_frame *frame = lowering->frame;
    sp_ir_value breakable = frame->breakable;
    sp_ir_value turn = frame->turn;
    frame->breakable = loop;
    frame->turn = statement->is_continued ? open_block(lowering->module) : 0;
    sp_lower_statement(lowering, statement->body);
    if (statement->is_continued) {
        close_construct(lowering->module);
    }
    frame->breakable = breakable;
    frame->turn = turn;
}

static void lower_loop(sp_lowering *lowering, const sp_statement *statement)
{
    sp_ir_module *module = lowering->module;
    bool has_limit = statement->number != SP_IR_MAY_UNROLL && statement->number < SP_IR_UNROLL;
    if (statement->other) {
        sp_lower_statement(lowering, statement->other);
    }
    uint32_t counter = has_limit ? sp_ir_declare(module, SP_IR_WORD, 1) : 0;
    module->position = statement->token->position;
    sp_ir_value loop =
        sp_ir_add(module, (sp_ir_instruction){SP_IR_LOOP, .literal = statement->number});
    if (has_limit) {
        count_turn(module, counter, statement->number, loop);
    }
    if (statement->kind == SP_STATEMENT_FOR && statement->value) {
        leave_unless(module, lower_condition(lowering, statement), loop);
    }
    lower_turn(lowering, statement, loop);
    if (statement->kind == SP_STATEMENT_DO) {
        leave_unless(module, lower_condition(lowering, statement), loop);
    } else if (statement->step) {
        sp_lower_value(lowering, statement->step);
    }
    close_construct(module);
}

// --- Switches, which become a row of IFs in a block ---

static sp_ir_value matches(sp_ir_module *module, sp_ir_value tested, const sp_statement *label)
{
    return sp_ir_binary(module, SP_IR_INT_EQUAL, tested, sp_ir_word(module, label->number));
}

static sp_ir_value matches_none(sp_ir_module *module, sp_ir_value tested, sp_statements children)
{
    sp_ir_value any = sp_ir_bool(module, false);
    for (uint32_t i = 0; i < children.count; i++) {
        if (children.items[i]->kind == SP_STATEMENT_CASE && children.items[i]->value) {
            any = sp_ir_binary(module, SP_IR_OR, any, matches(module, tested, children.items[i]));
        }
    }
    return sp_ir_unary(module, SP_IR_NOT, any);
}

// No later case runs after a last `break`, so that needs no EXIT. Returns whether there is one.
static bool lower_case(sp_lowering *lowering, sp_statements list)
{
    for (uint32_t i = 0; i + 1 < list.count; i++) {
        sp_lower_statement(lowering, list.items[i]);
    }
    const sp_statement *last = list.items[list.count - 1];
    if (last->kind == SP_STATEMENT_BLOCK && last->children.count) {
        return lower_case(lowering, last->children);
    }
    if (last->kind != SP_STATEMENT_BREAK) {
        sp_lower_statement(lowering, last);
    }
    return last->kind == SP_STATEMENT_BREAK;
}

static void lower_switch(sp_lowering *lowering, const sp_statement *statement)
{
    sp_ir_module *module = lowering->module;
    sp_statements children = statement->children;
    sp_ir_value tested = sp_lower_scalar(lowering, statement->value, SP_BASE_INT);
    for (uint32_t i = 0; i < statement->variables.count; i++) {
        sp_variable *variable = statement->variables.items[i];
        sp_bind(lowering, variable, sp_new_variable(lowering, variable->type));
    }
    sp_ir_value breakable = lowering->frame->breakable;
    lowering->frame->breakable = open_block(module);
    sp_ir_value runs = sp_ir_bool(module, false);
    for (uint32_t i = 0; i < children.count;) {
        const sp_statement *label = children.items[i++];
        runs = sp_ir_binary(module, SP_IR_OR, runs,
                            label->value ? matches(module, tested, label)
                                         : matches_none(module, tested, children));
        sp_statements body = {children.items + i};
        for (; i < children.count && children.items[i]->kind != SP_STATEMENT_CASE; i++) {
            body.count++;
        }
        if (body.count) {
            sp_ir_statement(module, SP_IR_IF, runs);
            runs = lower_case(lowering, body) ? sp_ir_bool(module, false) : runs;
            close_construct(module);
        }
    }
    close_construct(module);
    lowering->frame->breakable = breakable;
}

// --- Jumps ---

static void lower_return(sp_lowering *lowering, const sp_statement *statement)
{
    sp_frame *frame = lowering->frame;
    if (statement->value) {
        sp_value value = sp_lower_as(lowering, statement->value, frame->function->result.type);
        if (frame->body) {
            sp_write(lowering, frame->result, value);
        } else {
            frame->result = sp_place_of_value(lowering, value);
        }
    }
    if (frame->body) {
        sp_ir_exit(lowering->module, frame->body);
    }
}

void sp_lower_discard(sp_lowering *lowering)
{
    if (lowering->module->stage == SP_STAGE_PIXEL) {
        sp_ir_statement(lowering->module, SP_IR_DISCARD, 0);
    } else {
        sp_refused_value(lowering, &sp_void_type, "only a pixel shader can discard");
    }
}

void sp_lower_statement(sp_lowering *lowering, const sp_statement *statement)
{
    sp_descend(lowering, statement->token);
    switch (statement->kind) {
    case SP_STATEMENT_BLOCK:
        for (uint32_t i = 0; i < statement->children.count; i++) {
            sp_lower_statement(lowering, statement->children.items[i]);
        }
        break;
    case SP_STATEMENT_DECLARATION:
        for (uint32_t i = 0; i < statement->variables.count; i++) {
            sp_lower_declaration(lowering, statement->variables.items[i]);
        }
        break;
    case SP_STATEMENT_EXPRESSION:
        sp_lower_value(lowering, statement->value);
        break;
    case SP_STATEMENT_IF:
        lower_if(lowering, statement);
        break;
    case SP_STATEMENT_FOR:
    case SP_STATEMENT_DO:
        lower_loop(lowering, statement);
        break;
    case SP_STATEMENT_SWITCH:
        lower_switch(lowering, statement);
        break;
    case SP_STATEMENT_BREAK:
        sp_ir_exit(lowering->module, lowering->frame->breakable);
        break;
    case SP_STATEMENT_CONTINUE:
        sp_ir_exit(lowering->module, lowering->frame->turn);
        break;
    case SP_STATEMENT_DISCARD:
        sp_lower_discard(lowering);
        break;
    default:
        lower_return(lowering, statement);
    }
    lowering->depth--;
}
