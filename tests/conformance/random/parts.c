// Types, variables and the simplest nodes.
#include "generator.h"

#include "support/support.h"

int random_below(generator *g, int limit)
{
    return (int)(test_random(&g->seed) % (uint32_t)limit);
}

bool one_in(generator *g, int odds)
{
    return random_below(g, odds) == 0;
}

const char *new_name(generator *g, const char *stem)
{
    return program_format(g->program, "%s%d", stem, ++g->names);
}

static void make_numeric_type(generator *g, base b, int rows, int columns)
{
    static const char *const names[] = {"bool", "int", "uint", "float"};
    type *t = &g->numeric[b][rows - 1][columns - 1];
    *t = (type){FORM_SCALAR, names[b], "", rows * columns};
    for (int i = 0; i < t->size; i++) {
        t->bases[i] = b;
    }
    if (rows > 1) {
        t->form = FORM_MATRIX;
        t->name = program_format(g->program, "%s%dx%d", names[b], rows, columns);
        t->count = rows;
        t->element = numeric_type(g, b, 1, columns);
    } else if (columns > 1) {
        t->form = FORM_VECTOR;
        t->name = program_format(g->program, "%s%d", names[b], columns);
        t->count = columns;
        t->element = scalar_type(g, b);
    }
}

void make_numeric_types(generator *g)
{
    for (int i = 0; i < BASE_COUNT * 16; i++) {
        make_numeric_type(g, (base)(i / 16), i / 4 % 4 + 1, i % 4 + 1);
    }
}

const type *numeric_type(const generator *g, base b, int rows, int columns)
{
    return &g->numeric[b][rows - 1][columns - 1];
}

const type *scalar_type(const generator *g, base b)
{
    return numeric_type(g, b, 1, 1);
}

const type *with_base(const generator *g, const type *t, base b)
{
    int rows = t->form == FORM_MATRIX ? t->count : 1;
    return numeric_type(g, b, rows, t->size / rows);
}

const type *array_type(generator *g, const type *element, int count)
{
    type *t = program_allocate(g->program, sizeof *t);
    *t = (type){FORM_ARRAY, element->name, .size = count * element->size, .count = count};
    t->suffix = program_format(g->program, "[%d]%s", count, element->suffix);
    t->element = element;
    for (int i = 0; i < t->size; i++) {
        t->bases[i] = element->bases[i % element->size];
    }
    return t;
}

const type *random_numeric_type(generator *g)
{
    static const base bases[] = {BASE_BOOL,  BASE_INT,   BASE_INT,  BASE_UINT,
                                 BASE_FLOAT, BASE_FLOAT, BASE_FLOAT};
    base b = bases[random_below(g, sizeof bases / sizeof *bases)];
    if (one_in(g, 8)) {
        int rows = 2 + random_below(g, 3);
        return numeric_type(g, b, rows, 2 + random_below(g, rows == 4 ? 3 : 2));
    }
    return numeric_type(g, b, 1, one_in(g, 3) ? 1 : 1 + random_below(g, 4));
}

const type *random_type(generator *g)
{
    if (g->aggregate_count && one_in(g, 3)) {
        return g->aggregates[random_below(g, g->aggregate_count)];
    }
    return random_numeric_type(g);
}

variable *new_variable(generator *g, const char *name, const type *t)
{
    variable *v = program_allocate(g->program, sizeof *v);
    *v = (variable){name, t, g->program->cell_count};
    g->program->cell_count += t->size;
    assert_true(g->visible_count < MAX_VISIBLE);
    g->visible[g->visible_count++] = v;
    return v;
}

node *new_node(generator *g, node_kind kind, const type *t, const char *text, node *child)
{
    node *n = program_allocate(g->program, sizeof *n);
    *n = (node){kind, t, text, PRECEDENCE_POSTFIX, child, .older = g->program->newest};
    g->program->newest = n;
    g->function->cost += g->turns;
    return n;
}

node *add_child(node *parent, node *child)
{
    node **link = &parent->first;
    while (*link) {
        link = &(*link)->next;
    }
    *link = child;
    return parent;
}

node *name_of(generator *g, const variable *v)
{
    node *n = new_node(g, NODE_VARIABLE, v->type, v->name, NULL);
    n->variable = v;
    return n;
}

node *literal(generator *g, base b, double number)
{
    const char *text = number != 0 ? "true" : "false";
    if (b == BASE_FLOAT) {
        text = program_format(g->program, "%.3f", number);
    } else if (b != BASE_BOOL) {
        text = program_format(g->program, "%.0f%s", number, b == BASE_UINT ? "u" : "");
    }
    node *n = new_node(g, NODE_LITERAL, scalar_type(g, b), text, NULL);
    n->number = number;
    n->precedence = PRECEDENCE_UNARY;
    n->needed = true;
    return n;
}

node *random_literal(generator *g, base b)
{
    if (b == BASE_BOOL) {
        return literal(g, b, random_below(g, 2));
    }
    if (b == BASE_FLOAT) {
        int whole = random_below(g, 17) - 6;
        return literal(g, b, (double)whole / (1 << random_below(g, 3)));
    }
    if (one_in(g, 12)) {
        // The cast keeps it from being a literal of 64 bits, as Microsoft's compiler has them.
        node *large = literal(g, BASE_UINT, test_random(&g->seed));
        large->needed = false;
        return cast(g, scalar_type(g, b), large);
    }
    return literal(g, b, random_below(g, 12) - (b == BASE_INT ? 3 : 0));
}

node *cast(generator *g, const type *t, node *from)
{
    const char *text = program_format(g->program, "(%s%s)#", t->name, t->suffix);
    node *n = new_node(g, NODE_CAST, t, text, from);
    n->precedence = PRECEDENCE_UNARY;
    return n;
}

node *part_of(generator *g, node *whole, int index)
{
    const type *t = whole->type;
    bool member = t->form == FORM_STRUCT;
    const char *text = program_format(g->program, member ? "#.m%d" : "#[%d]", index);
    node *n = new_node(g, NODE_PICK, member ? t->members[index] : t->element, text, whole);
    int first = 0;
    for (int i = 0; i < index; i++) {
        first += member ? t->members[i]->size : t->element->size;
    }
    for (int i = 0; i < n->type->size; i++) {
        n->picks[i] = first + i;
    }
    return n;
}
