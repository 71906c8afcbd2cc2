// Parts of variables, and which of them an expression may still use.
#include "generator.h"

#include <string.h>

enum {
    ATTEMPTS = 12,
    MAX_OPEN_INDICES = 3,
};

void begin_expression(generator *g)
{
    memset(g->uses, 0, sizeof g->uses);
    g->uniform_only = false;
}

static use *use_of(generator *g, const variable *v)
{
    int index = 0;
    while (!v->global && g->visible[index] != v) {
        index++;
    }
    return &g->uses[index];
}

static bool claim(generator *g, const variable *v, bool writing)
{
    if (g->uniform_only && !v->uniform) {
        return false;
    }
    if (v->read_only) {
        return !writing;
    }
    use *so_far = use_of(g, v);
    if (*so_far == USE_WRITTEN || (writing && *so_far == USE_READ)) {
        return false;
    }
    *so_far = USE_READ;
    g->function->reads_globals |= v->global;
    g->function->writes_globals |= v->global && writing;
    return true;
}

void lock_place(generator *g, const node *place)
{
    while (place->kind != NODE_VARIABLE) {
        place = place->first;
    }
    *use_of(g, place->variable) = USE_WRITTEN;
}

bool lock_globals(generator *g, const function *f)
{
    const variable globals = {.global = true};
    if (f->reads_globals && !claim(g, &globals, f->writes_globals)) {
        return false;
    }
    if (f->writes_globals) {
        *use_of(g, &globals) = USE_WRITTEN;
    }
    return true;
}

node *random_swizzle(generator *g, node *of, int size, bool distinct)
{
    const type *t = of->type;
    if (distinct && size > t->size) {
        return NULL;
    }
    node *n = new_node(g, NODE_PICK, numeric_type(g, t->bases[0], 1, size), "#.", of);
    bool other_spelling = one_in(g, 4);
    unsigned taken = 0;
    for (int i = 0; i < size; i++) {
        int pick = random_below(g, t->size);
        while (distinct && taken >> pick & 1) {
            pick = (pick + 1) % t->size;
        }
        taken |= 1u << pick;
        n->picks[i] = pick;
        if (t->form == FORM_MATRIX) {
            n->text = program_format(g->program, other_spelling ? "%s_%d%d" : "%s_m%d%d", n->text,
                                     pick / t->element->size + other_spelling,
                                     pick % t->element->size + other_spelling);
        } else {
            n->text = program_format(g->program, "%s%c", n->text,
                                     (other_spelling ? "rgba" : "xyzw")[pick]);
        }
    }
    return n;
}

static node *random_part(generator *g, node *whole)
{
    const type *t = whole->type;
    if (t->form == FORM_STRUCT || g->open_indices == MAX_OPEN_INDICES || one_in(g, 2)) {
        return part_of(g, whole, random_below(g, t->count));
    }
    node *n = new_node(g, NODE_INDEX, t->element, "#[@]", whole);
    g->open_indices++;
    add_child(n, random_index(g, t->count, 0));
    g->open_indices--;
    return n;
}

static bool fits(const generator *g, const type *t, const type *wanted)
{
    return t == wanted || (t->form <= FORM_MATRIX && wanted->form <= FORM_MATRIX &&
                           with_base(g, t, wanted->bases[0]) == wanted);
}

static bool contains(const generator *g, const type *t, const type *wanted)
{
    bool found = !wanted || wanted->form <= FORM_VECTOR || fits(g, t, wanted);
    for (int i = 0; t->form >= FORM_ARRAY && i < t->count; i++) {
        found |= contains(g, t->form == FORM_ARRAY ? t->element : t->members[i], wanted);
    }
    return found;
}

static node *descend(generator *g, node *n, const type *wanted, bool writing)
{
    for (;;) {
        const type *t = n->type;
        if (wanted ? fits(g, t, wanted) && (t->form != FORM_VECTOR || !one_in(g, 3))
                   : t->form == FORM_SCALAR || one_in(g, 3)) {
            return n;
        }
        bool deeper = t->form >= FORM_ARRAY || (t->form == FORM_MATRIX && !one_in(g, 3)) ||
                      (t->form == FORM_VECTOR && (!wanted || wanted->size == 1) && one_in(g, 3));
        if (!deeper && wanted && wanted->form > FORM_VECTOR) {
            return NULL;
        }
        if (!deeper) {
            return random_swizzle(g, n, wanted ? wanted->size : 1 + random_below(g, 3), writing);
        }
        n = random_part(g, n);
    }
}

static node *random_access(generator *g, const type *wanted, bool writing)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const variable *v = g->visible[random_below(g, g->visible_count)];
        if (v->uniform && !g->uniform_only && !one_in(g, 3)) {
            continue;
        }
        if (contains(g, v->type, wanted) && claim(g, v, writing)) {
            node *found = descend(g, name_of(g, v), wanted, writing);
            for (node *n = found; writing && n; n = n->first) {
                n->needed = true;
            }
            if (found) {
                return found;
            }
        }
    }
    return NULL;
}

node *random_read(generator *g, const type *wanted)
{
    return random_access(g, wanted, false);
}

node *random_place(generator *g, const type *wanted)
{
    return random_access(g, wanted, true);
}
