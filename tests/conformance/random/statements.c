// Random statements. Every loop has a counter that nothing else changes, so every program ends.
#include "generator.h"
#include "operations.h"

static node *random_block(generator *g, int depth);

static node *statement(generator *g, node_kind kind, const char *text, node *child)
{
    return new_node(g, kind, NULL, text, child);
}

static node *needed(node *n)
{
    n->needed = true;
    return n;
}

static void begin_test(generator *g)
{
    begin_expression(g);
    g->uniform_only = one_in(g, 3);
}

// Comparisons of random values seldom divide the pixels, so many conditions test bits of a pixel's
// own coordinates.
static node *random_condition(generator *g)
{
    begin_test(g);
    if (g->uniform_only || one_in(g, 2)) {
        return random_expression(g, scalar_type(g, one_in(g, 6) ? BASE_INT : BASE_BOOL), 2);
    }
    const variable *pixel = g->visible[0];
    node *coordinate = part_of(g, name_of(g, pixel), random_below(g, 2));
    node *n = new_node(g, NODE_OPERATION, coordinate->type, "# & $", coordinate);
    n->operation = operation_named("&");
    n->operand = n->type;
    n->precedence = n->operation->precedence;
    return add_child(n, one_in(g, 2) ? literal(g, BASE_INT, 1 << random_below(g, 4))
                                     : random_expression(g, n->type, 1));
}

node *random_declaration(generator *g, bool global)
{
    const type *t = random_type(g);
    begin_expression(g);
    g->uniform_only = global || one_in(g, 8);
    node *initializer = NULL;
    if (!global || !one_in(g, 4)) {
        bool listed = one_in(g, t->form > FORM_MATRIX ? 2 : 6);
        initializer = listed ? random_initializer(g, t) : random_convertible(g, t, 2);
    }
    variable *v = new_variable(g, new_name(g, global ? "g" : "v"), t);
    v->global = global;
    v->read_only = initializer && one_in(g, 8);
    v->uniform = v->read_only && g->uniform_only;
    const char *text = program_format(g->program, "%s%s%s %s%s%s;\n", global ? "static " : "",
                                      v->read_only ? "const " : "", t->name, v->name, t->suffix,
                                      initializer ? " = @" : "");
    node *n = statement(g, NODE_DECLARE, text, initializer);
    n->variable = v;
    return n;
}

// Adding is the same in any order, so functions may do this wherever they are called.
static node *note(generator *g, node *scalar)
{
    int factor = 2 * random_below(g, 50000) + 1;
    const char *text =
        program_format(g->program,
                       scalar->type->bases[0] == BASE_FLOAT ? "Sum += (uint)(int)(# * 256) * %du;\n"
                                                            : "Sum += (uint)# * %du;\n",
                       factor);
    node *n = statement(g, NODE_NOTE, text, scalar);
    n->number = factor;
    return n;
}

// Notes some components of the variables from `first_visible` on, so that the picture shows them.
static void note_variables(generator *g, node *block, int first_visible)
{
    for (int i = first_visible; i < g->visible_count; i++) {
        const variable *v = g->visible[i];
        for (int noted = 0; noted < v->type->size && noted < 4 && !(v->uniform && v->global);
             noted++) {
            node *n = name_of(g, v);
            while (n->type->form != FORM_SCALAR) {
                bool whole = v->type->form == FORM_VECTOR;
                n = part_of(g, n, whole ? noted : random_below(g, n->type->count));
            }
            add_child(block, note(g, n));
        }
    }
}

static node *random_return(generator *g)
{
    const type *t = g->function->result;
    if (!t) {
        return statement(g, NODE_RETURN, "return;\n", NULL);
    }
    begin_expression(g);
    const char *text = g->function->name ? "return @;\n" : "return Finish(@);\n";
    return new_node(g, NODE_RETURN, t, text, random_convertible(g, t, 2));
}

static node *random_jump(generator *g)
{
    if (g->in_loop && one_in(g, 3)) {
        return statement(g, NODE_CONTINUE, "continue;\n", NULL);
    }
    if ((g->in_loop || g->in_switch) && !one_in(g, 3)) {
        return statement(g, NODE_BREAK, "break;\n", NULL);
    }
    if (one_in(g, 6)) {
        return statement(g, NODE_DISCARD, "discard;\n", NULL);
    }
    return random_return(g);
}

static node *random_if(generator *g, int depth)
{
    static const char *const attributes[] = {"", "", "[branch] ", "[flatten] "};
    const char *attribute = attributes[random_below(g, 4)];
    bool otherwise = one_in(g, 2);
    const char *text =
        program_format(g->program, "%sif (@)\n@%s", attribute, otherwise ? "else\n@" : "");
    node *n = statement(g, NODE_IF, text, random_condition(g));
    for (int i = 0; i <= otherwise; i++) {
        node *arm = random_block(g, depth);
        if (one_in(g, g->in_loop ? 2 : g->function->name ? 3 : 8)) {
            add_child(arm, random_jump(g));
        }
        add_child(n, arm);
    }
    return n;
}

// A `while` and a `do` count where `continue` cannot skip it.
static const char *loop_text(generator *g, node *n, const char *attribute, const char *test)
{
    program *p = g->program;
    const char *i = n->variable->name;
    switch (random_below(g, 4)) {
    case 0:
        return program_format(p, "int %s = -1;\n%swhile (++%s %s)\n`", i, attribute, i, test);
    case 1:
        n->number = 1;
        return program_format(p, "int %s = 0;\n%sdo\n`while (++%s %s);\n", i, attribute, i, test);
    default:
        return program_format(p, "%sfor (int %s = 0; %s %s; %s++)\n`", attribute, i, i, test, i);
    }
}

static node *random_loop(generator *g, int depth)
{
    int first_visible = g->visible_count;
    bool was_in_loop = g->in_loop;
    bool counted = one_in(g, 2);
    g->turns *= 3;
    begin_test(g);
    node *n = statement(g, NODE_LOOP, NULL, NULL);
    n->precedence = PRECEDENCE_COMPARE;
    add_child(n, counted ? literal(g, BASE_INT, random_below(g, 5)) : random_index(g, 4, 1));
    bool plain = !one_in(g, 4);
    add_child(n, plain ? literal(g, BASE_BOOL, 1)
                       : random_expression(g, scalar_type(g, BASE_BOOL), 1));
    variable *counter = new_variable(g, new_name(g, "i"), scalar_type(g, BASE_INT));
    counter->read_only = true;
    counter->uniform = true;
    n->variable = counter;
    const char *attribute = counted && plain && one_in(g, 2) ? "[unroll] " : "";
    attribute = !*attribute && one_in(g, 2) ? "[loop] " : attribute;
    n->text = loop_text(g, n, attribute, plain ? "< $" : "< $ && $");

    g->in_loop = true;
    add_child(n, random_block(g, depth));
    g->in_loop = was_in_loop;
    g->turns /= 3;
    g->visible_count = first_visible;
    return n;
}

static node *random_case(generator *g, int labels, int depth)
{
    const char *text = labels ? "" : "default:\n";
    for (int label = 0; labels >> label; label++) {
        if (labels >> label & 1) {
            text = program_format(g->program, "%scase %d:\n", text, label);
        }
    }
    text = program_format(g->program, "%s@break;\n", text);
    node *body = random_block(g, depth);
    if (one_in(g, 5)) {
        add_child(body, random_jump(g));
    }
    node *n = statement(g, NODE_CASE, text, body);
    n->number = labels;
    return n;
}

static node *random_switch(generator *g, int depth)
{
    begin_test(g);
    node *selector = random_index(g, 4 + random_below(g, 2), 1);
    node *n = statement(g, NODE_SWITCH, "switch (@) {\n*@}\n", selector);
    bool was_in_switch = g->in_switch;
    g->in_switch = true;
    int unused = 31;
    bool has_default = false;
    for (int count = 1 + random_below(g, 3); count > 0; count--) {
        int labels = one_in(g, 4) ? 0 : random_below(g, 32) & unused;
        if (labels || !has_default) {
            add_child(n, random_case(g, labels, depth));
        }
        has_default |= !labels;
        unused &= ~labels;
    }
    g->in_switch = was_in_switch;
    return n;
}

static node *random_statement(generator *g, int depth)
{
    static node *(*const nesting[])(generator *, int) = {random_if,   random_if,   random_if,
                                                         random_loop, random_loop, random_switch};
    if (depth > 0 && one_in(g, 3)) {
        return nesting[random_below(g, sizeof nesting / sizeof *nesting)](g, depth - 1);
    }
    begin_expression(g);
    if (one_in(g, 100)) {
        const type *t = numeric_type(g, BASE_FLOAT, 1, 1 + random_below(g, 2));
        return statement(g, NODE_DISCARD, "clip(@);\n", random_expression(g, t, 1));
    }
    node *effect = NULL;
    if (g->function_count && one_in(g, 3)) {
        effect = random_call(g, g->functions[random_below(g, g->function_count)], 1);
    }
    if (!effect && !one_in(g, 5)) {
        begin_expression(g);
        effect = random_assignment(g, NULL, 2);
    }
    return effect ? statement(g, NODE_EFFECT, "@;\n", effect) : random_declaration(g, false);
}

static node *random_block(generator *g, int depth)
{
    int first_visible = g->visible_count;
    node *block = needed(statement(g, NODE_BLOCK, "{\n*@}\n", NULL));
    for (int count = 1 + random_below(g, 3); count > 0; count--) {
        add_child(block, random_statement(g, depth));
    }
    begin_expression(g);
    add_child(block, note(g, random_expression(g, scalar_type(g, BASE_INT), 0)));
    note_variables(g, block, first_visible);
    g->visible_count = first_visible;
    return block;
}

// Gives an `out` parameter a value, before anything can read it.
static node *first_assignment(generator *g, const variable *parameter)
{
    node *value = cast(g, parameter->type, random_literal(g, BASE_UINT));
    node *n = new_node(g, NODE_ASSIGN, parameter->type, "@ = @", needed(name_of(g, parameter)));
    return needed(statement(g, NODE_EFFECT, "@;\n", needed(add_child(n, value))));
}

node *random_body(generator *g, int first_visible, int length)
{
    const function *f = g->function;
    node *block = needed(statement(g, NODE_BLOCK, "*@", NULL));
    for (int i = 0; i < f->parameter_count; i++) {
        if (!f->parameters[i]->copied_in) {
            add_child(block, first_assignment(g, f->parameters[i]));
        }
    }
    for (int i = 0; i < length; i++) {
        add_child(block, i < length / 3 ? random_declaration(g, false)
                                        : random_statement(g, f->name ? 2 : 3));
    }
    note_variables(g, block, first_visible);
    return f->result ? add_child(block, needed(random_return(g))) : block;
}
