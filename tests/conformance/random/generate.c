// The declarations of a random file: its inputs, types, statics and functions.
#include "generator.h"

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static const char prelude[] = "cbuffer Inputs : register(b0) {\n"
                              "int4 Ints;\n"
                              "uint4 Uints;\n"
                              "bool4 Bools;\n"
                              "float4 Table[3];\n"
                              "row_major float4x4 Grid;\n"
                              "};\n"
                              "static float2 Place;\n"
                              "static int2 Pixel;\n"
                              "static uint Sum;\n"
                              "float4 Finish(float2 result) {\n"
                              "return float4(result, Sum & 0xffff, Sum >> 16);\n"
                              "}\n"
                              "*@";

static const char entry_point[] = "float4 PS(float4 position : SV_Position) : SV_Target {\n"
                                  "Place = position.xy;\n"
                                  "Pixel = position.xy;\n"
                                  "@}\n";

static variable *add_input(generator *g, const char *name, const type *t)
{
    variable *v = new_variable(g, name, t);
    v->read_only = true;
    v->global = true;
    return v;
}

static void add_uniform(generator *g, const char *name, const type *t)
{
    variable *v = add_input(g, name, t);
    v->uniform = true;
    for (int i = 0; i < t->size; i++) {
        base b = t->bases[i];
        int whole =
            random_below(g, b == BASE_BOOL ? 2 : 10) - (b == BASE_INT || b == BASE_FLOAT) * 3;
        float half = (float)whole / 2;
        uint32_t *word = &g->program->constants[v->cell + i];
        *word = (uint32_t)whole;
        if (b == BASE_FLOAT) {
            memcpy(word, &half, sizeof half);
        }
        g->program->uniforms[v->cell + i] = b == BASE_FLOAT ? (double)half : whole;
    }
}

// Pixel is the first visible variable.
static void add_inputs(generator *g)
{
    add_input(g, "Pixel", numeric_type(g, BASE_INT, 1, 2))->cell = PIXEL_CELL;
    add_input(g, "Place", numeric_type(g, BASE_FLOAT, 1, 2))->cell = PLACE_CELL;
    g->program->cell_count = 0;
    add_uniform(g, "Ints", numeric_type(g, BASE_INT, 1, 4));
    add_uniform(g, "Uints", numeric_type(g, BASE_UINT, 1, 4));
    add_uniform(g, "Bools", numeric_type(g, BASE_BOOL, 1, 4));
    add_uniform(g, "Table", array_type(g, numeric_type(g, BASE_FLOAT, 1, 4), 3));
    add_uniform(g, "Grid", numeric_type(g, BASE_FLOAT, 4, 4));
    g->program->cell_count = PIXEL_CELL + 2;
}

// A method sees its object's members by name, and not the object.
static void add_object(generator *g, function *f, const type *owner)
{
    variable *object = new_variable(g, "this", owner);
    g->visible_count--;
    object->copied_in = true;
    object->copied_out = true;
    f->method = true;
    f->parameters[f->parameter_count++] = object;
    for (int i = 0, cell = object->cell; i < owner->count; cell += owner->members[i++]->size) {
        new_variable(g, program_format(g->program, "m%d", i), owner->members[i])->cell = cell;
    }
}

static const char *add_parameters(generator *g, function *f)
{
    static const char *const directions[] = {"", "in ", "", "out ", "inout "};
    const char *text = "";
    for (int count = 1 + random_below(g, 3); count > 0; count--) {
        int direction = random_below(g, 5);
        const type *t = random_type(g);
        variable *v = new_variable(g, new_name(g, "p"), t);
        v->copied_in = direction != 3;
        v->copied_out = direction >= 3;
        f->parameters[f->parameter_count++] = v;
        text = program_format(g->program, "%s%s%s%s %s%s", text, *text ? ", " : "",
                              directions[direction], t->name, v->name, t->suffix);
    }
    return text;
}

// Overloads differ in the type of their first parameter, which is a number.
static bool can_overload(const generator *g, const function *f)
{
    const type *first = f->parameters[0]->type;
    for (int i = 0; i < g->function_count; i++) {
        if (g->functions[i]->overloaded && g->functions[i]->parameters[0]->type == first) {
            return false;
        }
    }
    return first->form <= FORM_MATRIX;
}

static node *random_function(generator *g, const type *owner)
{
    function *outside = g->function;
    int first_visible = g->visible_count;
    function *f = program_allocate(g->program, sizeof *f);
    g->function = f;
    if (owner) {
        add_object(g, f, owner);
    }
    const char *parameters = add_parameters(g, f);
    f->overloaded = can_overload(g, f) && one_in(g, 2);
    f->name = f->overloaded ? "Overloaded" : new_name(g, "Function");
    f->result = random_type(g);
    if (f->result->form == FORM_ARRAY || one_in(g, 6)) {
        f->result = NULL;
    }
    f->body = random_body(g, first_visible, 1 + random_below(g, 4));
    const char *text = program_format(g->program, "%s %s(%s) {\n@}\n",
                                      f->result ? f->result->name : "void", f->name, parameters);
    g->functions[g->function_count++] = f;
    g->function = outside;
    g->visible_count = first_visible;
    node *definition = new_node(g, NODE_TEXT, NULL, text, f->body);
    // Without it, its calls would go to another overload.
    definition->needed = f->overloaded;
    return definition;
}

static node *random_struct(generator *g)
{
    type *t = program_allocate(g->program, sizeof *t);
    *t = (type){FORM_STRUCT, new_name(g, "Struct"), ""};
    const char *text = program_format(g->program, "struct %s {\n", t->name);
    while (t->count < MAX_MEMBERS) {
        const type *member = random_type(g);
        if (t->size + member->size > MAX_COMPONENTS / 2) {
            member = scalar_type(g, member->bases[0]);
        }
        memcpy(t->bases + t->size, member->bases, (size_t)member->size * sizeof *t->bases);
        t->size += member->size;
        text = program_format(g->program, "%s%s m%d%s;\n", text, member->name, t->count,
                              member->suffix);
        t->members[t->count++] = member;
    }
    node *n = new_node(g, NODE_TEXT, NULL, program_format(g->program, "%s*@};\n", text), NULL);
    if (one_in(g, 2)) {
        add_child(n, random_function(g, t));
    }
    g->aggregates[g->aggregate_count++] = t;
    return n;
}

static void add_array_type(generator *g)
{
    const type *element = random_type(g);
    int count = 2 + random_below(g, 4);
    while (count * element->size > MAX_COMPONENTS) {
        count--;
    }
    if (count >= 2) {
        g->aggregates[g->aggregate_count++] = array_type(g, element, count);
    }
}

static void generate_file(generator *g)
{
    program *p = g->program;
    add_inputs(g);
    p->root = new_node(g, NODE_BLOCK, NULL, prelude, NULL);
    for (int count = random_below(g, 3); count > 0; count--) {
        add_array_type(g);
        if (!one_in(g, 3)) {
            add_child(p->root, random_struct(g));
        }
        add_child(p->root, random_declaration(g, true));
    }
    for (int count = random_below(g, 5); count > 0; count--) {
        add_child(p->root, random_function(g, NULL));
    }
    p->main = random_body(g, 0, 4 + random_below(g, 8));
    node *entry = new_node(g, NODE_TEXT, NULL, entry_point, p->main);
    entry->needed = true;
    p->root->needed = true;
    add_child(p->root, entry);
}

program *program_generate(unsigned seed)
{
    program *p = calloc(1, sizeof *p);
    assert_non_null(p);
    generator *g = program_allocate(p, sizeof *g);
    g->program = p;
    g->seed = seed;
    g->turns = 1;
    make_numeric_types(g);
    // The entry point is the function with no name.
    g->function = program_allocate(p, sizeof *g->function);
    g->function->result = numeric_type(g, BASE_FLOAT, 1, 2);
    generate_file(g);
    for (node *open = program_evaluate(p); open; open = program_evaluate(p)) {
        assert_false(open->removed);
        open->removed = true;
    }
    return p;
}
