#include "shader/front/check/checker.h"

static sp_statement *last_of(sp_statements list)
{
    return list.count ? list.items[list.count - 1] : NULL;
}

// Whether a `break` within a statement leaves the loop or switch that it is in.
static bool breaks(const sp_statement *statement)
{
    bool found = statement->kind == SP_STATEMENT_BREAK;
    if (statement->kind == SP_STATEMENT_IF) {
        return breaks(statement->body) || (statement->other && breaks(statement->other));
    }
    for (uint32_t i = 0; statement->kind == SP_STATEMENT_BLOCK && i < statement->children.count;
         i++) {
        found = found || breaks(statement->children.items[i]);
    }
    return found;
}

static bool switch_can_end(const sp_statement *statement)
{
    bool has_default = false;
    bool is_left = false;
    bool goes_on = true;
    for (uint32_t i = 0; i < statement->children.count; i++) {
        const sp_statement *child = statement->children.items[i];
        bool is_label = child->kind == SP_STATEMENT_CASE;
        has_default |= is_label && !child->value;
        is_left |= goes_on && breaks(child);
        goes_on = is_label || (goes_on && sp_can_end(child));
    }
    return !has_default || is_left || goes_on;
}

bool sp_can_end(const sp_statement *statement)
{
    const sp_expression *value = statement->value;
    switch (statement->kind) {
    case SP_STATEMENT_BLOCK:
        for (uint32_t i = statement->children.count; i-- > 0;) {
            if (!sp_can_end(statement->children.items[i])) {
                return false;
            }
        }
        return true;
    case SP_STATEMENT_IF:
        return !statement->other || sp_can_end(statement->body) || sp_can_end(statement->other);
    case SP_STATEMENT_FOR:
    case SP_STATEMENT_DO:
        return (value && !(value->kind == SP_EXPRESSION_NUMBER && value->bits)) ||
               breaks(statement->body);
    case SP_STATEMENT_SWITCH:
        return switch_can_end(statement);
    case SP_STATEMENT_BREAK:
    case SP_STATEMENT_CONTINUE:
    case SP_STATEMENT_RETURN:
        return false;
    default:
        return true;
    }
}

static void check_in_block(sp_checker *checker, sp_statement *statement)
{
    sp_open_block(checker);
    sp_check_statement(checker, statement);
    sp_close_block(checker);
}

static uint32_t unrolling_of(sp_checker *checker, sp_attributes attributes)
{
    uint32_t unrolling = SP_IR_MAY_UNROLL;
    for (uint32_t i = 0; i < attributes.count; i++) {
        const sp_attribute *attribute = &attributes.items[i];
        const char *name = attribute->name->name->text;
        if (sp_is_among_any_case(name, "loop fastopt")) {
            unrolling = SP_IR_KEEP_LOOP;
        } else if (sp_is_among_any_case(name, "unroll")) {
            int32_t turns =
                attribute->arguments.count
                    ? sp_check_integer(checker, attribute->arguments.items[0], "a count of turns")
                    : 0;
            unrolling = turns > 0 && turns < SP_IR_UNROLL ? (uint32_t)turns : SP_IR_UNROLL;
        }
    }
    return unrolling;
}

// What a `for` declares belongs to the block around it, as Microsoft's compiler has it.
static void check_loop(sp_checker *checker, sp_statement *loop)
{
    sp_note_attributes(checker, loop->attributes);
    loop->number = unrolling_of(checker, loop->attributes);
    if (loop->other) {
        for (uint32_t i = 0; i < loop->other->variables.count; i++) {
            loop->other->variables.items[i]->counts_loop = true;
        }
        sp_check_statement(checker, loop->other);
    }
    if (loop->value) {
        sp_check_scalar(checker, loop->value, "a condition");
    }
    if (loop->step) {
        sp_check_expression(checker, loop->step);
    }
    sp_statement *outer = checker->loop;
    sp_statement *breakable = checker->breakable;
    checker->loop = checker->breakable = loop;
    check_in_block(checker, loop->body);
    checker->loop = outer;
    checker->breakable = breakable;
}

static void check_label(sp_checker *checker, sp_statements children, uint32_t index)
{
    sp_statement *label = children.items[index];
    sp_position at = label->token->position;
    label->number = label->value ? (uint32_t)sp_check_integer(checker, label->value, "a case") : 0;
    sp_charge(checker->compilation, at, index);
    uint32_t after_label = 0;
    for (uint32_t i = 0; i < index; i++) {
        const sp_statement *earlier = children.items[i];
        if (earlier->kind != SP_STATEMENT_CASE) {
            continue;
        }
        if (!earlier->value == !label->value && earlier->number == label->number) {
            sp_refuse(checker->compilation, at, "the switch already has this case");
        }
        after_label = i + 1;
    }
    sp_statement previous = {.children = {children.items + after_label, index - after_label}};
    if (previous.children.count && sp_can_end(&previous)) {
        SP_TOLERATE(checker->compilation, at, "a case that falls through to the next");
    }
}

static void check_switch(sp_checker *checker, sp_statement *statement)
{
    sp_statements children = statement->children;
    sp_statement *breakable = checker->breakable;
    sp_check_scalar(checker, statement->value, "what a switch tests");
    sp_open_block(checker);
    checker->scope->of_switch = statement;
    checker->breakable = statement;
    for (uint32_t i = 0; i < children.count; i++) {
        if (children.items[i]->kind == SP_STATEMENT_CASE) {
            check_label(checker, children, i);
        } else if (i == 0) {
            sp_refuse(checker->compilation, children.items[i]->token->position,
                      "a switch must start with a case");
        } else {
            sp_check_statement(checker, children.items[i]);
        }
    }
    if (children.count && sp_can_end(last_of(children))) {
        SP_TOLERATE(checker->compilation, last_of(children)->token->position,
                    "a last case that ends with no break");
    }
    checker->breakable = breakable;
    sp_close_block(checker);
}

static void check_return(sp_checker *checker, const sp_statement *statement)
{
    sp_function *function = checker->function;
    const sp_type *wanted = function->result.type;
    const sp_type *given =
        statement->value ? sp_check_expression(checker, statement->value) : &sp_void_type;
    if ((wanted->kind == SP_TYPE_VOID) != (given->kind == SP_TYPE_VOID)) {
        sp_refuse(checker->compilation, statement->token->position, "%s must return %s",
                  function->result.name->text,
                  wanted->kind == SP_TYPE_VOID ? "no value" : "a value");
    }
    if (wanted->kind != SP_TYPE_VOID) {
        sp_check_conversion(checker, given, wanted, statement->token->position);
    } else if (statement->value) {
        SP_TOLERATE(checker->compilation, statement->token->position, "to return a void call");
    }
    function->returns_early |= statement != last_of(function->body->children);
}

static void check_jump(sp_checker *checker, const sp_statement *jump)
{
    bool continues = jump->kind == SP_STATEMENT_CONTINUE;
    if (continues ? !checker->loop : !checker->breakable) {
        sp_refuse(checker->compilation, jump->token->position, "this %s is in no loop",
                  jump->token->name->text);
    }
    if (continues && checker->breakable != checker->loop) {
        SP_TOLERATE(checker->compilation, jump->token->position, "continue within a switch");
    }
    if (continues) {
        checker->loop->is_continued = true;
    }
}

static void check_by_kind(sp_checker *checker, sp_statement *statement)
{
    switch (statement->kind) {
    case SP_STATEMENT_BLOCK:
        sp_open_block(checker);
        for (uint32_t i = 0; i < statement->children.count; i++) {
            sp_check_statement(checker, statement->children.items[i]);
        }
        sp_close_block(checker);
        break;
    case SP_STATEMENT_DECLARATION:
        sp_check_declaration(checker, statement);
        break;
    case SP_STATEMENT_EXPRESSION:
        sp_check_expression(checker, statement->value);
        break;
    case SP_STATEMENT_IF:
        sp_check_scalar(checker, statement->value, "a condition");
        check_in_block(checker, statement->body);
        if (statement->other) {
            check_in_block(checker, statement->other);
        }
        break;
    case SP_STATEMENT_FOR:
    case SP_STATEMENT_DO:
        check_loop(checker, statement);
        break;
    case SP_STATEMENT_SWITCH:
        check_switch(checker, statement);
        break;
    case SP_STATEMENT_CASE:
        sp_refuse(checker->compilation, statement->token->position,
                  "this case is not directly in a switch");
    case SP_STATEMENT_BREAK:
    case SP_STATEMENT_CONTINUE:
        check_jump(checker, statement);
        break;
    case SP_STATEMENT_RETURN:
        check_return(checker, statement);
        break;
    default:
        break;
    }
}

void sp_check_statement(sp_checker *checker, sp_statement *statement)
{
    if (statement->declaration) {
        sp_open_block(checker);
        sp_check_declaration(checker, statement->declaration);
    }
    check_by_kind(checker, statement);
    if (statement->declaration) {
        sp_close_block(checker);
    }
}
