// Finds the entry points of a file, and their stages, by their semantics.
#include "shader/front/program.h"

#include "base/memory.h"

typedef struct semantics {
    bool any;
    bool position;
    bool pixel_output;
    bool direct3d9_position;
    bool others; // Any but COLOR and DEPTH.
} semantics;

typedef struct signature {
    semantics inputs;
    semantics outputs;
    const sp_variable *lacks_semantic;
    bool has_uniforms;
    bool has_inner_objects;
    bool has_inout;
    const char *other_stage;
} signature;

typedef struct search {
    sp_program *program;
    sp_compilation *compilation;
    const char *const *names; // NULL for all.
    sp_stages stage;          // Which to take a function for, if its semantics allow either.
    sp_entry_points found;
} search;

bool sp_is_uniform_parameter(const sp_variable *parameter)
{
    const sp_object_kind *object = parameter->type->object;
    return !(parameter->modifiers & SP_MODIFIER_OUT) &&
           ((parameter->modifiers & SP_MODIFIER_UNIFORM) ||
            (object && object->class <= SP_OBJECT_SAMPLER));
}

static void read_semantics(sp_compilation *compilation, const sp_variable *declaration,
                           semantics *found, signature *whole)
{
    const sp_type *type = declaration->type;
    sp_charge(compilation, declaration->position, 1);
    whole->has_inner_objects |= type->has_objects;
    if (declaration->semantic) {
        int index;
        const char *name = sp_split_semantic(compilation, declaration->semantic, &index);
        found->any = true;
        found->position |= strcmp(name, "SV_POSITION") == 0;
        found->pixel_output |=
            sp_is_among(name, "SV_TARGET SV_COVERAGE") || strncmp(name, "SV_DEPTH", 8) == 0;
        found->direct3d9_position |= strcmp(name, "POSITION") == 0 && index == 0 &&
                                     sp_is_numeric(type) && type->rows == 1 && type->columns == 4 &&
                                     sp_is_float(type->base);
        found->others |= !sp_is_among(name, "COLOR DEPTH");
    } else if (type->structure && type->scalars) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            read_semantics(compilation, type->structure->fields.items[i].variable, found, whole);
        }
    } else if (type->has_numbers && !whole->lacks_semantic) {
        whole->lacks_semantic = declaration;
    }
}

static const char *other_stage_of(const sp_function *function)
{
    static const char *const marks[][2] = {{"numthreads", "compute"},
                                           {"maxvertexcount", "geometry"},
                                           {"patchconstantfunc", "hull"},
                                           {"domain", "domain"}};
    for (size_t i = 0; i < SP_COUNT_OF(marks); i++) {
        for (uint32_t j = 0; j < function->attributes.count; j++) {
            if (sp_is_among_any_case(function->attributes.items[j].name->name->text, marks[i][0])) {
                return marks[i][1];
            }
        }
    }
    return NULL;
}

static void warn_of_early_depth(sp_compilation *compilation, const sp_function *function)
{
    for (uint32_t i = 0; i < function->attributes.count; i++) {
        const sp_token *name = function->attributes.items[i].name;
        if (sp_is_among_any_case(name->name->text, "earlydepthstencil")) {
            sp_warn(compilation, name->position,
                    "[earlydepthstencil] is ignored, so a discarded pixel writes no depth");
        }
    }
}

static signature read_signature(sp_compilation *compilation, const sp_function *function)
{
    signature whole = {0};
    read_semantics(compilation, &function->result, &whole.outputs, &whole);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const sp_variable *parameter = function->parameters.items[i];
        bool is_output = parameter->modifiers & SP_MODIFIER_OUT;
        whole.has_inout |= is_output && (parameter->modifiers & SP_MODIFIER_IN);
        if (sp_is_uniform_parameter(parameter)) {
            whole.has_uniforms = true;
        } else {
            read_semantics(compilation, parameter, is_output ? &whole.outputs : &whole.inputs,
                           &whole);
        }
    }
    whole.other_stage = whole.outputs.pixel_output ? NULL : other_stage_of(function);
    return whole;
}

// A pixel shader with no outputs is there to discard.
static sp_stages stage_of(const signature *whole)
{
    if (whole->outputs.pixel_output || (!whole->outputs.any && whole->inputs.any)) {
        return SP_STAGE_PIXEL;
    }
    return whole->outputs.position ? SP_STAGE_VERTEX : 0;
}

static sp_stages direct3d9_stage_of(const signature *whole)
{
    if (stage_of(whole) || !whole->outputs.any) {
        return 0;
    }
    return whole->outputs.direct3d9_position ? SP_STAGE_VERTEX
           : whole->outputs.others           ? 0
                                             : SP_STAGE_PIXEL;
}

static bool is_in_technique(const sp_program *program, const sp_function *function)
{
    bool found = false;
    sp_charge(program->compilation, function->result.position, program->compiles.count);
    for (uint32_t i = 0; i < program->compiles.count; i++) {
        found |= program->compiles.items[i]->value->function == function;
    }
    return found;
}

// --- Adding one ---

static const sp_entry_point *find_entry(const search *s, const char *name)
{
    sp_charge(s->compilation, 0, s->found.count);
    for (uint32_t i = 0; i < s->found.count; i++) {
        if (strcmp(s->found.items[i].name, name) == 0) {
            return &s->found.items[i];
        }
    }
    return NULL;
}

static void check_signature(const search *s, const sp_function *function, const signature *whole)
{
    const char *name = function->result.name->text;
    if (whole->other_stage) {
        sp_refuse(s->compilation, function->result.position,
                  "%s is a %s shader, and only vertex and pixel shaders are supported; name the "
                  "entry points to compile just those",
                  name, whole->other_stage);
    }
    const sp_variable *lacks = whole->lacks_semantic;
    if (lacks) {
        sp_refuse(s->compilation, lacks->position,
                  "%s needs a semantic, for %s to be an entry point",
                  lacks->name ? lacks->name->text : "this", name);
    }
}

static void add_entry(search *s, const char *name, sp_entry_source source, sp_stages stage)
{
    const sp_function *function = source.function;
    sp_position at = function->result.position;
    signature whole = read_signature(s->compilation, function);
    const sp_entry_point *same = find_entry(s, name);
    if (same && same->source->function != function) {
        sp_refuse(s->compilation, at, "two entry points are named %s", name);
    }
    if (same) {
        return;
    }
    check_signature(s, function, &whole);
    warn_of_early_depth(s->compilation, function);
    if (whole.has_inner_objects && source.call) {
        sp_refuse(s->compilation, at, "a technique cannot give %s the objects within its inputs",
                  name);
    }
    if ((whole.has_uniforms || whole.has_inner_objects) && !source.call) {
        sp_assign_parameters(s->program, function);
    }
    sp_stages old_stage = direct3d9_stage_of(&whole);
    source.is_direct3d9 = old_stage && (!stage || stage == old_stage);
    stage = whole.outputs.any && stage_of(&whole) ? stage_of(&whole)
            : stage                               ? stage
            : old_stage                           ? old_stage
            : whole.outputs.any                   ? SP_STAGE_VERTEX
                                                  : SP_STAGE_PIXEL;
    source.lacks_position =
        stage == SP_STAGE_VERTEX && !whole.outputs.position && !source.is_direct3d9;
    if (source.lacks_position) {
        sp_warn(s->compilation, at, "%s writes no SV_Position, so nothing can be drawn with it",
                name);
    }
    sp_entry_source *kept = sp_take(s->compilation, 1, sizeof *kept);
    *kept = source;
    SP_APPEND(s->compilation, s->found, (sp_entry_point){name, stage, kept});
}

static bool is_wanted(const search *s, const char *name)
{
    for (const char *const *next = s->names; next && *next; next++) {
        if (strcmp(*next, name) == 0) {
            return true;
        }
    }
    return !s->names;
}

// --- Searching ---

// Such as ps_5_0 or vs_4_0_level_9_1.
static bool is_profile(const char *word)
{
    return strchr("vpghdc", word[0]) && word[1] == 's' && word[2] == '_' && word[3] >= '1' &&
           word[3] <= '5';
}

// A function with uniform parameters is named after the technique, and the pass if it must be.
static void add_compiled(search *s, const sp_statement *compile)
{
    sp_function *function = compile->value->function;
    const char *name = compile->value->token->name->text;
    const char *profile = compile->token->name->text;
    bool has_uniforms = function && read_signature(s->compilation, function).has_uniforms;
    for (int i = 1; has_uniforms && i >= 0; i--) {
        const sp_token *owner = compile->owners[i];
        name = owner ? sp_take_printed(s->compilation, "%s_%s", owner->name->text, name) : name;
    }
    if (!is_profile(profile)) {
        SP_TOLERATE(s->compilation, compile->token->position, "the profile %s", profile);
    }
    if (is_wanted(s, name)) {
        sp_check_compile(s->program, compile->value);
        add_entry(s, name, (sp_entry_source){function, compile->value},
                  sp_lower_case(profile[0]) == 'v' ? SP_STAGE_VERTEX : SP_STAGE_PIXEL);
    }
}

// A function that others call may be a helper that happens to have semantics.
static bool looks_like_entry(const search *s, const sp_function *function, bool as_direct3d9)
{
    signature whole = read_signature(s->compilation, function);
    if (whole.other_stage) {
        return true;
    }
    if ((function->result.modifiers & (SP_MODIFIER_STATIC | SP_MODIFIER_INLINE)) ||
        (whole.has_uniforms &&
         (function->is_called || whole.lacks_semantic || is_in_technique(s->program, function))) ||
        !(as_direct3d9 ? direct3d9_stage_of(&whole) : stage_of(&whole))) {
        return false;
    }
    if (whole.lacks_semantic) {
        return function->result.semantic && !function->is_called;
    }
    return (whole.outputs.any && !whole.has_inout && !whole.has_inner_objects && !as_direct3d9) ||
           !function->is_called;
}

static void add_functions(search *s, bool only_in_main_file, bool as_direct3d9)
{
    const sp_program *program = s->program;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        sp_function *function = program->functions.items[i];
        const char *name = function->result.name->text;
        sp_position at = function->result.position;
        bool is_elsewhere = at < program->main_start || at > program->main_end;
        // A technique may have taken the name for another overload.
        if (function->body && !(only_in_main_file && is_elsewhere) &&
            !(s->names && find_entry(s, name) && is_in_technique(program, function)) &&
            (s->names ? is_wanted(s, name) : looks_like_entry(s, function, as_direct3d9))) {
            add_entry(s, name, (sp_entry_source){function}, s->names ? s->stage : 0);
        }
    }
}

// Says what the last function with any semantic lacks.
_Noreturn static void refuse_without_entry(const search *s)
{
    for (uint32_t i = s->program->functions.count; i-- > 0;) {
        const sp_function *function = s->program->functions.items[i];
        signature whole = read_signature(s->compilation, function);
        if (function->body && whole.outputs.any) {
            check_signature(s, function, &whole);
        }
        if (function->body && whole.outputs.any && !stage_of(&whole)) {
            sp_refuse(s->compilation, function->result.position,
                      "%s writes none of SV_Position, SV_Target and SV_Depth",
                      function->result.name->text);
        }
    }
    sp_refuse(s->compilation, 0,
              "no entry point: a vertex shader writes SV_Position, and a pixel shader writes "
              "SV_Target");
}

static bool has_stage(const search *s, sp_stages stage)
{
    bool found = false;
    for (uint32_t i = 0; i < s->found.count; i++) {
        found |= s->found.items[i].stage == stage;
    }
    return found;
}

sp_entry_points sp_find_entries(sp_program *program, const char *const *names, sp_stages stage)
{
    search s = {program, program->compilation, names && *names ? names : NULL, stage};
    for (uint32_t i = 0; i < program->compiles.count; i++) {
        add_compiled(&s, program->compiles.items[i]);
    }
    add_functions(&s, !s.names, false);
    if (!s.names && !s.found.count) {
        add_functions(&s, false, false);
    }
    // Beside a pair of today's entry points, a function that gives a COLOR is only a helper.
    if (!s.names && !(has_stage(&s, SP_STAGE_VERTEX) && has_stage(&s, SP_STAGE_PIXEL))) {
        add_functions(&s, true, true);
    }
    if (!s.names && !s.found.count) {
        add_functions(&s, false, true);
    }
    for (; s.names && *names; names++) {
        if (!find_entry(&s, *names)) {
            sp_refuse(s.compilation, 0, "there is no entry point %s", *names);
        }
    }
    if (!s.found.count) {
        refuse_without_entry(&s);
    }
    return s.found;
}
