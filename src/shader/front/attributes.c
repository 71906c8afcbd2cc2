// The attributes of entry points, with Direct3D 11's limits on them.
#include "shader/front/check/checker.h"

#include "base/memory.h"

enum {
    MAX_GROUP_DEPTH = 64,
    MAX_EMITTED_VERTICES = 1024,
    MAX_GEOMETRY_INSTANCES = 32,
    MAX_FACTOR = 64,
};

typedef struct reader {
    sp_checker checker;
    const sp_function *function;
    sp_stages stage;
} reader;

static reader new_reader(sp_program *program, const sp_function *function, sp_stages stage)
{
    return (reader){
        {program, program->compilation, &program->types, function->scope}, function, stage};
}

// The last one counts.
static const sp_attribute *find(const sp_function *function, const char *names)
{
    for (uint32_t i = function->attributes.count; i-- > 0;) {
        if (sp_is_among_any_case(function->attributes.items[i].name->name->text, names)) {
            return &function->attributes.items[i];
        }
    }
    return NULL;
}

sp_stages sp_stage_by_attributes(const sp_function *function)
{
    return find(function, "numthreads")       ? SP_STAGE_COMPUTE
           : find(function, "maxvertexcount") ? SP_STAGE_GEOMETRY
           : find(function, "patchconstantfunc outputcontrolpoints outputtopology") ? SP_STAGE_HULL
           : find(function, "domain") ? SP_STAGE_DOMAIN
                                      : 0;
}

// --- Arguments ---

static const sp_attribute *require(const reader *r, const char *name, uint32_t count)
{
    const sp_attribute *attribute = find(r->function, name);
    if (!attribute) {
        sp_refuse(r->checker.compilation, r->function->result.position,
                  "%s needs [%s], to be a %s shader", r->function->result.name->text, name,
                  sp_stage_name(r->stage));
    }
    if (attribute->arguments.count != count) {
        sp_refuse(r->checker.compilation, attribute->name->position,
                  "[%s] takes %u argument%s, not %u", name, count, count == 1 ? "" : "s",
                  attribute->arguments.count);
    }
    return attribute;
}

static int read_integer(reader *r, const sp_attribute *attribute, int index, int least, int most)
{
    sp_expression *argument = attribute->arguments.items[index];
    int32_t number = sp_check_integer(&r->checker, argument, "an attribute's argument");
    if (number < least || number > most) {
        sp_refuse(r->checker.compilation, argument->token->position,
                  "[%s] takes %d to %d here, not %d", attribute->name->name->text, least, most,
                  number);
    }
    return number;
}

// Without its quotes.
static const char *read_string(const reader *r, const sp_attribute *attribute)
{
    const sp_expression *argument = attribute->arguments.items[0];
    const char *text = argument->token->name->text;
    if (argument->kind != SP_EXPRESSION_STRING || strlen(text) < 2) {
        sp_refuse(r->checker.compilation, argument->token->position, "[%s] takes a string",
                  attribute->name->name->text);
    }
    return sp_take_text(r->checker.compilation, text + 1, strlen(text) - 2);
}

// The index of the attribute's string among `choices`, which end with NULL.
static int read_choice(const reader *r, const char *name, const char *const *choices)
{
    const sp_attribute *attribute = require(r, name, 1);
    const char *given = read_string(r, attribute);
    const char *list = "";
    for (int i = 0; choices[i]; i++) {
        if (sp_is_among_any_case(given, choices[i])) {
            return i;
        }
        list = sp_take_printed(r->checker.compilation, "%s%s\"%s\"", list,
                               i == 0           ? ""
                               : choices[i + 1] ? ", "
                                                : " or ",
                               choices[i]);
    }
    sp_refuse(r->checker.compilation, attribute->arguments.items[0]->token->position,
              "[%s] takes %s", name, list);
}

// --- The stages ---

static void read_compute(reader *r, sp_shader_traits *traits)
{
    const sp_attribute *attribute = require(r, "numthreads", 3);
    int threads = 1;
    for (int axis = 0; axis < 3; axis++) {
        int most = axis == 2 ? MAX_GROUP_DEPTH : SP_MAX_GROUP_THREADS;
        traits->group_size[axis] = read_integer(r, attribute, axis, 1, most);
        threads *= traits->group_size[axis];
    }
    if (threads > SP_MAX_GROUP_THREADS) {
        sp_refuse(r->checker.compilation, attribute->name->position,
                  "a group of %d threads passes the limit of %d", threads, SP_MAX_GROUP_THREADS);
    }
}

static void read_geometry(reader *r, sp_shader_traits *traits)
{
    traits->output_points =
        read_integer(r, require(r, "maxvertexcount", 1), 0, 1, MAX_EMITTED_VERTICES);
    traits->instances = find(r->function, "instance") ? read_integer(r, require(r, "instance", 1),
                                                                     0, 1, MAX_GEOMETRY_INSTANCES)
                                                      : 1;
}

static void read_domain(reader *r, sp_shader_traits *traits)
{
    static const char *const domains[] = {"isoline", "tri", "quad", NULL};
    traits->domain = (sp_domain)(SP_DOMAIN_ISOLINES + read_choice(r, "domain", domains));
}

static float read_max_factor(reader *r)
{
    if (!find(r->function, "maxtessfactor")) {
        return MAX_FACTOR;
    }
    sp_expression *argument = require(r, "maxtessfactor", 1)->arguments.items[0];
    sp_check_scalar(&r->checker, argument, "an attribute's argument");
    float factor = sp_evaluate_float(r->checker.program, argument, "an attribute's argument");
    if (!(factor >= 1 && factor <= MAX_FACTOR)) {
        sp_refuse(r->checker.compilation, argument->token->position,
                  "[maxtessfactor] takes 1 to %d", MAX_FACTOR);
    }
    return factor;
}

static void read_hull(reader *r, sp_shader_traits *traits)
{
    static const char *const partitionings[] = {"integer", "pow2", "fractional_odd",
                                                "fractional_even", NULL};
    static const char *const topologies[] = {"point", "line", "triangle_cw", "triangle_ccw", NULL};
    static const sp_primitive primitives[] = {SP_PRIMITIVE_POINTS, SP_PRIMITIVE_LINES,
                                              SP_PRIMITIVE_TRIANGLES, SP_PRIMITIVE_TRIANGLES};
    read_domain(r, traits);
    traits->partitioning = (sp_partitioning)read_choice(r, "partitioning", partitionings);
    int topology = read_choice(r, "outputtopology", topologies);
    traits->output = primitives[topology];
    traits->counter_clockwise = strcmp(topologies[topology], "triangle_ccw") == 0;
    bool has_lines = traits->domain == SP_DOMAIN_ISOLINES;
    if (traits->output == (has_lines ? SP_PRIMITIVE_TRIANGLES : SP_PRIMITIVE_LINES)) {
        sp_refuse(r->checker.compilation, find(r->function, "outputtopology")->name->position,
                  "this domain gives points or %s", has_lines ? "lines" : "triangles");
    }
    int points = read_integer(r, require(r, "outputcontrolpoints", 1), 0, 0, SP_MAX_PATCH_POINTS);
    traits->output_points = points > 0 ? points : 1; // Vulkan has no patch without points.
    traits->max_factor = read_max_factor(r);
}

static void read_pixel(reader *r, sp_shader_traits *traits)
{
    traits->early_tests = find(r->function, "earlydepthstencil") != NULL;
}

static void read_vertex(reader *r, sp_shader_traits *traits)
{
    (void)traits;
    const sp_attribute *planes = find(r->function, "clipplanes");
    if (planes) {
        sp_warn(r->checker.compilation, planes->name->position,
                "[clipplanes] is ignored; write SV_ClipDistance instead");
    }
}

sp_shader_traits sp_read_attributes(sp_program *program, const sp_function *function,
                                    sp_stages stage)
{
    static void (*const readers[SP_STAGE_COUNT])(reader *, sp_shader_traits *) = {
        [SP_VERTEX_STAGE] = read_vertex,     [SP_PIXEL_STAGE] = read_pixel,
        [SP_GEOMETRY_STAGE] = read_geometry, [SP_HULL_STAGE] = read_hull,
        [SP_DOMAIN_STAGE] = read_domain,     [SP_COMPUTE_STAGE] = read_compute,
    };
    reader r = new_reader(program, function, stage);
    sp_shader_traits traits = {0};
    readers[sp_stage_row(stage)](&r, &traits);
    return traits;
}

// Of several overloads, the last is taken.
const sp_function *sp_find_patch_function(sp_program *program, const sp_function *hull)
{
    reader r = new_reader(program, hull, SP_STAGE_HULL);
    const sp_attribute *attribute = require(&r, "patchconstantfunc", 1);
    const char *name = read_string(&r, attribute);
    const sp_function *found = NULL;
    sp_charge(program->compilation, attribute->name->position, program->functions.count);
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const sp_function *function = program->functions.items[i];
        if (function->body && function != hull && strcmp(function->result.name->text, name) == 0) {
            found = function;
        }
    }
    if (!found) {
        sp_refuse(program->compilation, attribute->arguments.items[0]->token->position,
                  "there is no patch constant function %s", name);
    }
    for (uint32_t i = 0; i < found->parameters.count; i++) {
        if (sp_is_uniform_parameter(found->parameters.items[i])) {
            sp_refuse(program->compilation, found->parameters.items[i]->position,
                      "a patch constant function cannot have uniform parameters");
        }
    }
    return found;
}
