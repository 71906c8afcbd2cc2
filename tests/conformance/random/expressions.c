// Random expressions of a given type.
#include "generator.h"
#include "operations.h"

enum {
    MAX_COST = 3000, // Of a function, in nodes, with its calls inlined and its loops unrolled.
};

static base random_base(generator *g, unsigned allowed)
{
    for (;;) {
        base b = (base)random_below(g, BASE_COUNT);
        if (allowed >> b & 1) {
            return b;
        }
    }
}

// This base, or sometimes one that an operator would promote to it.
static base random_lower_base(generator *g, base b)
{
    return one_in(g, 3) ? (base)random_below(g, (int)b + 1) : b;
}

// This shape, or sometimes one that is spread or truncated to it.
static const type *random_looser_shape(generator *g, const type *t, base b)
{
    if (one_in(g, 4)) {
        return scalar_type(g, b);
    }
    if (t->form == FORM_SCALAR || !one_in(g, 6)) {
        return with_base(g, t, b);
    }
    int rows = t->form == FORM_MATRIX ? t->count + (t->count < 4) : 1;
    int columns = t->form == FORM_MATRIX ? t->element->size : t->size;
    return numeric_type(g, b, rows, columns + random_below(g, 5 - columns));
}

node *random_convertible(generator *g, const type *t, int depth)
{
    if (t->form > FORM_MATRIX) {
        return random_expression(g, t, depth);
    }
    base b = one_in(g, 4) ? random_base(g, TAKES_ALL) : t->bases[0];
    bool truncated = t->form == FORM_SCALAR && one_in(g, 12);
    return random_expression(g, truncated ? numeric_type(g, b, 1, 3) : random_looser_shape(g, t, b),
                             depth);
}

static node *operation_node(generator *g, const operation *o, const type *t, const type *operand)
{
    const char *text = program_format(g->program, "%s(*@)", o->name);
    if (o->precedence != PRECEDENCE_POSTFIX) {
        text = program_format(g->program, o->arity == 1 ? "%s$" : "# %s $", o->name);
    }
    node *n = new_node(g, NODE_OPERATION, t, text, NULL);
    n->operation = o;
    n->operand = operand;
    n->precedence = o->precedence;
    return n;
}

static node *combine(generator *g, node *left, const char *name, double right)
{
    node *n = operation_node(g, operation_named(name), left->type, left->type);
    return add_child(add_child(n, left), literal(g, left->type->bases[0], right));
}

node *random_index(generator *g, int limit, int depth)
{
    bool masked = (limit & (limit - 1)) == 0;
    node *any = random_expression(g, scalar_type(g, masked ? BASE_INT : BASE_UINT), depth);
    return masked ? combine(g, any, "&", limit - 1) : combine(g, any, "%", limit);
}

// The right operand of an operation that works in type `t`.
static node *random_right_operand(generator *g, const operation *o, const type *t, int depth)
{
    base b = t->bases[0];
    if (o->trait == TRAIT_DIVIDES && b == BASE_FLOAT) {
        static const double powers_of_two[] = {2, 4, 0.5, -2};
        return literal(g, b, powers_of_two[random_below(g, 4)]);
    }
    if (o->trait == TRAIT_DIVIDES) {
        return combine(g, random_expression(g, random_looser_shape(g, t, b), depth), "|", 1);
    }
    if (o->precedence == PRECEDENCE_POSTFIX) {
        return random_expression(g, one_in(g, 3) ? scalar_type(g, b) : t, depth);
    }
    b = o->trait == TRAIT_SHIFTS ? random_base(g, TAKES_INTEGERS) : random_lower_base(g, b);
    return random_expression(g, random_looser_shape(g, t, b), depth);
}

static bool gives(const operation *o, const type *t)
{
    if (o->takes == TAKES_UINT && t->form == FORM_MATRIX) {
        return false;
    }
    if (o->trait == TRAIT_TESTS || o->trait == TRAIT_SIGN) {
        return t->bases[0] == (o->trait == TRAIT_TESTS ? BASE_BOOL : BASE_INT);
    }
    return o->takes >> t->bases[0] & 1;
}

static node *random_operation(generator *g, const type *t, int depth)
{
    const operation *o;
    do {
        // The first three are +, - and *.
        o = &operations[random_below(g, one_in(g, 5) ? 3 : operation_count)];
    } while (!gives(o, t));
    bool converts = o->trait == TRAIT_TESTS || o->trait == TRAIT_SIGN;
    const type *operand = converts ? with_base(g, t, random_base(g, o->takes)) : t;
    node *n = operation_node(g, o, t, operand);
    node *left = random_expression(g, operand, depth);
    if (o->trait == TRAIT_SHIFTS) {
        left = cast(g, operand, left);
    }
    if (o->arity == 2 && o->trait <= TRAIT_TESTS && one_in(g, 2)) {
        return add_child(add_child(n, random_right_operand(g, o, operand, depth)), left);
    }
    add_child(n, left);
    for (int i = 1; i < o->arity; i++) {
        add_child(n, random_right_operand(g, o, operand, depth));
    }
    return n;
}

static node *random_selection(generator *g, const type *t, int depth)
{
    base tested = one_in(g, 4) ? random_base(g, TAKES_ALL) : BASE_BOOL;
    node *condition = random_expression(
        g, one_in(g, 2) ? scalar_type(g, tested) : with_base(g, t, tested), depth);
    node *n = new_node(g, NODE_SELECT, t, "$ ? @ : #", condition);
    n->precedence = PRECEDENCE_SELECT;
    n->operand = with_base(g, t, BASE_BOOL);
    int loose = random_below(g, 2);
    for (int i = 0; i < 2; i++) {
        base b = i == loose ? random_lower_base(g, t->bases[0]) : t->bases[0];
        bool spread = i == loose && one_in(g, 4);
        add_child(n, random_expression(g, spread ? scalar_type(g, b) : with_base(g, t, b), depth));
    }
    return n;
}

static node *fill_list(generator *g, node *list, int depth)
{
    const type *t = list->type;
    for (int filled = 0; filled < t->size;) {
        const type *part = random_type(g);
        if (part->size > t->size - filled || (part->form > FORM_MATRIX && list->text[0] != '{')) {
            part = scalar_type(g, t->bases[filled]);
        } else if (part->form <= FORM_MATRIX && !one_in(g, 3)) {
            part = with_base(g, part, t->bases[filled]);
        }
        add_child(list, random_expression(g, part, t->size > 4 ? 0 : depth));
        filled += part->size;
    }
    return list;
}

node *random_initializer(generator *g, const type *t)
{
    return fill_list(g, new_node(g, NODE_LIST, t, "{*@}", NULL), 1);
}

static node *random_constructor(generator *g, const type *t, int depth)
{
    const char *text = program_format(g->program, "%s(*@)", t->name);
    return fill_list(g, new_node(g, NODE_LIST, t, text, NULL), depth);
}

static node *random_cast(generator *g, const type *t, int depth)
{
    const type *from = random_type(g);
    bool square = (t->form == FORM_MATRIX || from->form == FORM_MATRIX) && t->size == 4 &&
                  from->size == 4 && t->form <= FORM_MATRIX && from->form <= FORM_MATRIX;
    bool flat = from->form > FORM_MATRIX && t->form != FORM_MATRIX && from->size >= t->size;
    if (square || flat) {
        return cast(g, t, random_expression(g, from, depth));
    }
    if (t->form > FORM_MATRIX) {
        return cast(g, t, random_expression(g, scalar_type(g, random_base(g, TAKES_ALL)), 0));
    }
    return cast(g, t, random_convertible(g, t, 0));
}

static node *random_product(generator *g, const type *t, int depth)
{
    base b = t->bases[0];
    if (b == BASE_BOOL) {
        return NULL;
    }
    int terms = 2 + random_below(g, 3);
    const type *left = numeric_type(g, b, 1, terms);
    const type *right = left;
    if (t->form == FORM_MATRIX) {
        left = numeric_type(g, b, t->count, terms);
        right = numeric_type(g, b, terms, t->element->size);
    } else if (t->form == FORM_VECTOR && one_in(g, 2)) {
        left = numeric_type(g, b, t->size, terms);
    } else if (t->form == FORM_VECTOR) {
        right = numeric_type(g, b, terms, t->size);
    }
    const char *text = t->form == FORM_SCALAR && one_in(g, 2) ? "dot(*@)" : "mul(*@)";
    node *n = new_node(g, NODE_PRODUCT, t, text, random_expression(g, left, depth));
    n->number = terms;
    return add_child(n, random_expression(g, right, depth));
}

// A transpose, any() or all(), or a swizzle of something that is no variable.
static node *random_rearrangement(generator *g, const type *t, int depth)
{
    if (t->form == FORM_MATRIX) {
        int columns = t->element->size;
        node *from = random_expression(g, numeric_type(g, t->bases[0], columns, t->count), depth);
        node *n = new_node(g, NODE_PICK, t, "transpose(@)", from);
        for (int i = 0; i < t->size; i++) {
            n->picks[i] = i % columns * t->count + i / columns;
        }
        return n;
    }
    const type *from = random_numeric_type(g);
    if (t == scalar_type(g, BASE_BOOL)) {
        bool all = one_in(g, 2);
        node *n = new_node(g, NODE_AT_LEAST, t, all ? "all(@)" : "any(@)", NULL);
        n->number = all ? from->size : 1;
        return add_child(n, random_expression(g, from, depth));
    }
    return random_swizzle(g, random_expression(g, with_base(g, from, t->bases[0]), depth), t->size,
                          false);
}

static node *make_step(generator *g, node *n)
{
    n->operation = operation_named(one_in(g, 2) ? "+" : "-");
    n->operand = n->type;
    n->number = random_below(g, 2);
    n->precedence = n->number != 0 ? PRECEDENCE_POSTFIX : PRECEDENCE_UNARY;
    n->text = program_format(g->program, n->number != 0 ? "#%s%s" : "%s%s#", n->operation->name,
                             n->operation->name);
    return add_child(n, literal(g, BASE_INT, 1));
}

static node *make_compound(generator *g, node *n, int depth)
{
    base b = n->type->bases[0];
    const operation *o;
    do {
        // The first ten have a compound form.
        o = &operations[random_below(g, one_in(g, 2) ? 3 : 10)];
    } while (!(o->takes >> b & 1));
    base other = o->trait != TRAIT_SHIFTS && one_in(g, 3) ? random_base(g, o->takes) : b;
    n->operation = o;
    n->operand = with_base(g, n->type, other > b ? other : b);
    n->text = program_format(g->program, "$ %s= #", o->name);
    add_child(n, random_right_operand(g, o, n->operand, depth));
    base right = n->first->next->type->bases[0];
    n->operand = with_base(g, n->type, o->trait != TRAIT_SHIFTS && right > b ? right : b);
    return n;
}

node *random_assignment(generator *g, const type *wanted, int depth)
{
    node *place = random_place(g, wanted);
    if (!place) {
        return NULL;
    }
    const type *t = place->type;
    node *n = new_node(g, NODE_ASSIGN, t, "$ = #", place);
    n->precedence = PRECEDENCE_ASSIGN;
    if (t->form > FORM_MATRIX || t->bases[0] == BASE_BOOL || one_in(g, 3)) {
        add_child(n, random_convertible(g, t, depth));
    } else if (one_in(g, 4)) {
        make_step(g, n);
    } else {
        make_compound(g, n, depth);
    }
    lock_place(g, place);
    return n;
}

static node *random_argument(generator *g, const function *f, const variable *parameter, int depth)
{
    const type *t = parameter->type;
    if (!parameter->copied_out) {
        return f->overloaded ? cast(g, t, random_expression(g, t, depth))
                             : random_convertible(g, t, depth);
    }
    node *place = random_place(g, t);
    if (!place || (f->overloaded && place->type != t)) {
        return NULL;
    }
    lock_place(g, place);
    return place;
}

node *random_call(generator *g, const function *f, int depth)
{
    if (g->uniform_only || g->function->cost + f->cost * g->turns > MAX_COST ||
        !lock_globals(g, f)) {
        return NULL;
    }
    const char *text = program_format(g->program, "%s%s(*@)", f->method ? "#." : "", f->name);
    node *n = new_node(g, NODE_CALL, f->result, text, NULL);
    n->function = f;
    for (int i = 0; i < f->parameter_count; i++) {
        node *argument = random_argument(g, f, f->parameters[i], depth);
        if (!argument) {
            return NULL;
        }
        add_child(n, argument);
    }
    g->function->cost += f->cost * g->turns;
    return n;
}

// Makes an expression into one of type `t`, if that is easy.
static node *adapt(generator *g, node *n, const type *t)
{
    if (!n || n->type == t) {
        return n;
    }
    while (n->type->form > FORM_MATRIX && n->type != t) {
        n = part_of(g, n, random_below(g, n->type->count));
    }
    if (n->type != t && t->form <= FORM_VECTOR && with_base(g, n->type, t->bases[0]) != t) {
        n = random_swizzle(g, n, t->size, false);
    }
    if (n->type == t) {
        return n;
    }
    bool same_shape = t->form <= FORM_MATRIX && with_base(g, n->type, t->bases[0]) == t;
    return same_shape ? cast(g, t, n) : NULL;
}

static node *random_effect(generator *g, const type *t, int depth)
{
    if (g->function_count && !one_in(g, 3)) {
        const function *f = g->functions[random_below(g, g->function_count)];
        return f->result ? adapt(g, random_call(g, f, depth), t) : NULL;
    }
    return adapt(g, random_assignment(g, t, depth), t);
}

static node *random_leaf(generator *g, const type *t)
{
    node *n = NULL;
    for (int attempt = 0; attempt < 3 && (!n || n->type != t); attempt++) {
        if (t->size == 1 && one_in(g, 6)) {
            return random_literal(g, t->bases[0]);
        }
        n = random_read(g, t);
    }
    if (n) {
        return adapt(g, n, t);
    }
    if (t->form == FORM_SCALAR) {
        return random_literal(g, t->bases[0]);
    }
    return t->form <= FORM_MATRIX ? random_constructor(g, t, 0)
                                  : cast(g, t, random_literal(g, BASE_UINT));
}

node *random_expression(generator *g, const type *t, int depth)
{
    // The first two can make a struct or an array.
    static node *(*const makers[])(generator *, const type *, int) = {
        random_cast,      random_effect,      random_effect,        random_operation,
        random_operation, random_operation,   random_operation,     random_operation,
        random_selection, random_constructor, random_rearrangement, random_product,
    };
    node *n = NULL;
    if (depth > 0 && !one_in(g, t->form > FORM_MATRIX ? 2 : 8)) {
        int count = t->form > FORM_MATRIX ? 2 : (int)(sizeof makers / sizeof *makers);
        n = makers[random_below(g, count)](g, t, depth - 1);
    }
    return n ? n : random_leaf(g, t);
}
