// Runs a program for one pixel at a time, as plainly as can be.
#include "operations.h"

#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct value {
    double at[MAX_COMPONENTS];
} value;

typedef struct place {
    int cells[MAX_COMPONENTS];
} place;

typedef enum flow {
    FLOW_ON,
    FLOW_BREAK,
    FLOW_CONTINUE,
    FLOW_RETURN,
} flow;

typedef struct machine {
    double *cells;
    value returned;
    uint32_t sum;
    bool discarded;
    node *open; // The first node whose result Direct3D leaves open.
} machine;

static value evaluate(machine *m, node *n);
static flow execute(machine *m, node *n);

// Blames a node for a result that is open, and goes on with a harmless one.
static double settle(machine *m, node *blamed, double x)
{
    if (isnan(x) && !m->open && !m->discarded) {
        m->open = blamed;
    }
    return isnan(x) ? 0 : x;
}

// A scalar is spread, a matrix keeps its upper left, and all else keeps its first components.
static value convert(machine *m, node *blamed, const value *v, const type *from, const type *to)
{
    value result = {0};
    for (int i = 0; i < to->size; i++) {
        int source = from->size == 1 ? 0 : i;
        if (from->form == FORM_MATRIX && to->form == FORM_MATRIX) {
            source = i / to->element->size * from->element->size + i % to->element->size;
        }
        result.at[i] =
            settle(m, blamed, component_convert(v->at[source], from->bases[source], to->bases[i]));
    }
    return result;
}

static value evaluate_as(machine *m, node *n, const type *to)
{
    value v = evaluate(m, n);
    return convert(m, n, &v, n->type, to);
}

static double evaluate_scalar(machine *m, node *n)
{
    return evaluate(m, n).at[0];
}

// Which of its child's components a pick or an index takes.
static place choose(machine *m, node *n)
{
    place chosen = {0};
    int index = n->kind == NODE_INDEX ? (int)evaluate_scalar(m, n->first->next) : 0;
    for (int i = 0; i < n->type->size; i++) {
        chosen.cells[i] = n->kind == NODE_INDEX ? index * n->type->size + i : n->picks[i];
        assert_in_range(chosen.cells[i], 0, n->first->type->size - 1);
    }
    return chosen;
}

static place place_of(const variable *v)
{
    place p = {0};
    for (int i = 0; i < v->type->size; i++) {
        p.cells[i] = v->cell + i;
    }
    return p;
}

static place locate(machine *m, node *n)
{
    if (n->kind == NODE_VARIABLE) {
        return place_of(n->variable);
    }
    place whole = locate(m, n->first);
    place part = choose(m, n);
    for (int i = 0; i < n->type->size; i++) {
        part.cells[i] = whole.cells[part.cells[i]];
    }
    return part;
}

static value load(const double *cells, place p, const type *t)
{
    value v = {0};
    for (int i = 0; i < t->size; i++) {
        v.at[i] = cells[p.cells[i]];
    }
    return v;
}

static void store(machine *m, place p, const type *t, value v)
{
    for (int i = 0; i < t->size; i++) {
        m->cells[p.cells[i]] = v.at[i];
    }
}

static value evaluate_list(machine *m, node *n)
{
    value result = {0};
    int filled = 0;
    for (node *child = n->first; child; child = child->next) {
        value v = evaluate(m, child);
        for (int i = 0; i < child->type->size; i++, filled++) {
            result.at[filled] =
                settle(m, child,
                       component_convert(v.at[i], child->type->bases[i], n->type->bases[filled]));
        }
    }
    return result;
}

static value operate(machine *m, node *n, const value *operands, base to)
{
    value result = {0};
    for (int i = 0; i < n->type->size; i++) {
        double x[3] = {operands[0].at[i], operands[1].at[i], operands[2].at[i]};
        result.at[i] = settle(m, n, operation_apply(n->operation, x, to));
    }
    return result;
}

// Nothing is short-circuited: && and || evaluate both sides, and ?: all three.
static value evaluate_operation(machine *m, node *n)
{
    value operands[3] = {0};
    value *operand = operands;
    for (node *child = n->first; child; child = child->next) {
        bool condition = n->kind == NODE_SELECT && child == n->first;
        *operand++ = evaluate_as(m, child, condition || n->operation ? n->operand : n->type);
    }
    if (n->operation) {
        return operate(m, n, operands, n->type->bases[0]);
    }
    for (int i = 0; i < n->type->size; i++) {
        operands[0].at[i] = operands[operands[0].at[i] != 0 ? 1 : 2].at[i];
    }
    return operands[0];
}

static value evaluate_product(machine *m, node *n)
{
    value left = evaluate(m, n->first);
    value right = evaluate(m, n->first->next);
    int terms = (int)n->number;
    int columns = n->first->next->type->size / terms;
    base to = n->type->bases[0];
    value result = {0};
    for (int i = 0; i < n->type->size; i++) {
        for (int k = 0; k < terms; k++) {
            double x[2] = {left.at[i / columns * terms + k], right.at[k * columns + i % columns]};
            x[0] = operation_apply(operation_named("*"), x, to);
            x[1] = result.at[i];
            result.at[i] = settle(m, n, operation_apply(operation_named("+"), x, to));
        }
    }
    return result;
}

static value evaluate_at_least(machine *m, node *n)
{
    value v = evaluate(m, n->first);
    int count = 0;
    for (int i = 0; i < n->first->type->size; i++) {
        count += v.at[i] != 0;
    }
    return (value){{count >= n->number}};
}

// `a op= b` is `a = a op b`, with the place found once.
static value evaluate_assignment(machine *m, node *n)
{
    place target = locate(m, n->first);
    value old = load(m->cells, target, n->type);
    value v = evaluate_as(m, n->first->next, n->operation ? n->operand : n->type);
    if (n->operation) {
        value operands[3] = {convert(m, n, &old, n->type, n->operand), v};
        v = operate(m, n, operands, n->operand->bases[0]);
        v = convert(m, n, &v, n->operand, n->type);
    }
    store(m, target, n->type, v);
    return n->number != 0 ? old : v;
}

static value evaluate_call(machine *m, node *n)
{
    const function *f = n->function;
    value arguments[MAX_PARAMETERS] = {0};
    place places[MAX_PARAMETERS] = {0};
    node *child = n->first;
    for (int i = 0; i < f->parameter_count; i++, child = child->next) {
        const variable *parameter = f->parameters[i];
        if (!parameter->copied_out) {
            arguments[i] = evaluate_as(m, child, parameter->type);
            continue;
        }
        places[i] = locate(m, child);
        if (parameter->copied_in) {
            value v = load(m->cells, places[i], child->type);
            arguments[i] = convert(m, n, &v, child->type, parameter->type);
        }
    }
    for (int i = 0; i < f->parameter_count; i++) {
        store(m, place_of(f->parameters[i]), f->parameters[i]->type, arguments[i]);
    }
    execute(m, f->body);
    child = n->first;
    for (int i = 0; i < f->parameter_count; i++, child = child->next) {
        const variable *parameter = f->parameters[i];
        if (parameter->copied_out) {
            value v = load(m->cells, place_of(parameter), parameter->type);
            store(m, places[i], child->type, convert(m, n, &v, parameter->type, child->type));
        }
    }
    return m->returned;
}

static value evaluate(machine *m, node *n)
{
    value v = {0};
    if (n->removed || n->kind == NODE_LITERAL) {
        for (int i = 0; i < MAX_COMPONENTS; i++) {
            v.at[i] = n->removed ? 1 : n->number;
        }
        return v;
    }
    switch (n->kind) {
    case NODE_VARIABLE:
        return load(m->cells, place_of(n->variable), n->type);
    case NODE_PICK:
    case NODE_INDEX:
        v = evaluate(m, n->first);
        return load(v.at, choose(m, n), n->type);
    case NODE_CAST:
        return evaluate_as(m, n->first, n->type);
    case NODE_LIST:
        return evaluate_list(m, n);
    case NODE_PRODUCT:
        return evaluate_product(m, n);
    case NODE_AT_LEAST:
        return evaluate_at_least(m, n);
    case NODE_ASSIGN:
        return evaluate_assignment(m, n);
    case NODE_CALL:
        return evaluate_call(m, n);
    default:
        return evaluate_operation(m, n);
    }
}

static flow execute_all(machine *m, node *first)
{
    flow next = FLOW_ON;
    for (node *n = first; n && next == FLOW_ON; n = n->next) {
        next = execute(m, n);
    }
    return next;
}

// The counter holds how many turns are finished.
static flow execute_loop(machine *m, node *n)
{
    node *limit = n->first;
    node *condition = limit->next;
    double *counter = &m->cells[n->variable->cell];
    for (int turn = 0;; turn++) {
        *counter = turn;
        if (turn > 0 || n->number == 0) {
            bool within = turn < evaluate_scalar(m, limit);
            bool wanted = evaluate_scalar(m, condition) != 0;
            if (!within || !wanted) {
                return FLOW_ON;
            }
        }
        flow next = execute(m, condition->next);
        if (next == FLOW_BREAK || next == FLOW_RETURN) {
            return next == FLOW_BREAK ? FLOW_ON : next;
        }
    }
}

static flow execute_switch(machine *m, node *n)
{
    int selector = (int)evaluate_scalar(m, n->first);
    node *chosen = NULL;
    for (node *c = n->first->next; c; c = c->next) {
        if (!c->removed && ((int)c->number >> selector & 1 || (c->number == 0 && !chosen))) {
            chosen = c;
        }
    }
    flow next = chosen ? execute_all(m, chosen->first) : FLOW_ON;
    return next == FLOW_BREAK ? FLOW_ON : next;
}

static void execute_discard(machine *m, node *n)
{
    value v = n->first ? evaluate(m, n->first) : (value){{-1}};
    for (int i = 0; i < (n->first ? n->first->type->size : 1); i++) {
        m->discarded |= v.at[i] < 0;
    }
}

static flow execute(machine *m, node *n)
{
    switch (n->removed ? NODE_TEXT : n->kind) {
    case NODE_BLOCK:
        return execute_all(m, n->first);
    case NODE_DECLARE:
        store(m, place_of(n->variable), n->variable->type,
              n->first ? evaluate_as(m, n->first, n->variable->type) : (value){0});
        return FLOW_ON;
    case NODE_EFFECT:
        evaluate(m, n->first);
        return FLOW_ON;
    case NODE_NOTE: {
        double scale = n->first->type->bases[0] == BASE_FLOAT ? 256 : 1;
        uint32_t noted = (uint32_t)(int64_t)(evaluate_scalar(m, n->first) * scale);
        m->sum += noted * (uint32_t)n->number;
        return FLOW_ON;
    }
    case NODE_IF: {
        node *taken = evaluate_scalar(m, n->first) != 0 ? n->first->next : n->first->next->next;
        return taken ? execute(m, taken) : FLOW_ON;
    }
    case NODE_LOOP:
        return execute_loop(m, n);
    case NODE_SWITCH:
        return execute_switch(m, n);
    case NODE_BREAK:
        return FLOW_BREAK;
    case NODE_CONTINUE:
        return FLOW_CONTINUE;
    case NODE_RETURN:
        m->returned = n->first ? evaluate_as(m, n->first, n->type) : (value){0};
        return FLOW_RETURN;
    case NODE_DISCARD:
        execute_discard(m, n);
        return FLOW_ON;
    default:
        return FLOW_ON;
    }
}

static node *evaluate_pixel(program *p, double *cells, int x, int y)
{
    machine m = {cells};
    memcpy(cells, p->uniforms, sizeof p->uniforms);
    memcpy(cells + PLACE_CELL, (double[]){x + 0.5, y + 0.5, x, y}, 4 * sizeof *cells);
    execute(&m, p->root);
    execute(&m, p->main);
    double color[4] = {m.returned.at[0], m.returned.at[1], m.sum & 0xffff, m.sum >> 16};
    for (int i = 0; i < 4; i++) {
        p->picture[y][x][i] = m.discarded ? PICTURE_CLEAR : (float)color[i];
    }
    return m.open;
}

node *program_evaluate(program *p)
{
    double *cells = calloc((size_t)p->cell_count, sizeof *cells);
    assert_non_null(cells);
    node *open = NULL;
    for (int i = 0; i < PICTURE_WIDTH * PICTURE_HEIGHT && !open; i++) {
        open = evaluate_pixel(p, cells, i % PICTURE_WIDTH, i / PICTURE_WIDTH);
    }
    free(cells);
    return open;
}
