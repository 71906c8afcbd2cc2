// Finds the entry points of a file, and their stages, by their attributes and semantics.
#include "shader/front/program.h"

#include "base/memory.h"

typedef struct semantics {
    bool any;
    bool position;
    bool pixel_output;
    bool direct3d9_position;
    bool factors;
    bool others;   // Any but COLOR and DEPTH.
    bool reserved; // Any that begins with SV_.
} semantics;

typedef struct signature {
    semantics inputs;
    semantics outputs;
    const sp_variable *lacks_semantic;
    bool has_uniforms;
    bool has_inner_objects;
    bool has_inout;
    sp_stages marked_stage;  // By its attributes.
    sp_stages implied_stage; // By a stream, a patch or the like, which helpers may take too.
} signature;

// The stage that a function would have, by one way of telling, or 0.
typedef sp_stages stage_rule(const signature *whole);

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

const sp_type *sp_stream_of(const sp_variable *parameter)
{
    const sp_type *type = parameter->type;
    while (type->scalars == 1 && (type->kind == SP_TYPE_ARRAY || type->kind == SP_TYPE_STRUCT)) {
        uint32_t first;
        type = sp_part_with_scalar(type, 0, &first);
    }
    return sp_is_stream(type) ? type : NULL;
}

static void read_semantics(sp_compilation *compilation, const sp_variable *declaration,
                           const sp_type *type, semantics *found, signature *whole)
{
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
        found->factors |= strcmp(name, "SV_TESSFACTOR") == 0;
        found->others |= !sp_is_among(name, "COLOR DEPTH");
        found->reserved |= strncmp(name, "SV_", 3) == 0;
        if (sp_is_among(name, "SV_DISPATCHTHREADID SV_GROUPID SV_GROUPTHREADID SV_GROUPINDEX")) {
            whole->implied_stage = SP_STAGE_COMPUTE;
        }
    } else if (type->structure && type->scalars) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            const sp_variable *field = type->structure->fields.items[i].variable;
            read_semantics(compilation, field, field->type, found, whole);
        }
    } else if (type->has_numbers && !whole->lacks_semantic) {
        whole->lacks_semantic = declaration;
    }
}

static void read_parameter(sp_compilation *compilation, const sp_variable *parameter,
                           signature *whole)
{
    const sp_type *type = parameter->type;
    bool is_output = parameter->modifiers & SP_MODIFIER_OUT;
    if (sp_is_uniform_parameter(parameter)) {
        whole->has_uniforms = true;
    } else if (sp_stream_of(parameter)) {
        // Only the first stream is drawn.
        bool is_first = whole->implied_stage != SP_STAGE_GEOMETRY;
        read_semantics(compilation, parameter, sp_stream_of(parameter)->element,
                       is_first ? &whole->outputs : &(semantics){0}, whole);
        whole->implied_stage = SP_STAGE_GEOMETRY;
    } else {
        whole->has_inout |= is_output && (parameter->modifiers & SP_MODIFIER_IN);
        read_semantics(compilation, parameter, type, is_output ? &whole->outputs : &whole->inputs,
                       whole);
    }
    if (type->patch && !whole->implied_stage) {
        whole->implied_stage = type->patch->name[0] == 'I' ? SP_STAGE_HULL : SP_STAGE_DOMAIN;
    }
}

static signature read_signature(sp_compilation *compilation, const sp_function *function)
{
    signature whole = {0};
    read_semantics(compilation, &function->result, function->result.type, &whole.outputs, &whole);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        read_parameter(compilation, function->parameters.items[i], &whole);
    }
    whole.marked_stage = whole.outputs.pixel_output ? 0 : sp_stage_by_attributes(function);
    return whole;
}

// A pixel shader with no outputs is there to discard, or to write to a `u` register.
static sp_stages stage_of(const signature *whole)
{
    if (whole->outputs.pixel_output) {
        return SP_STAGE_PIXEL;
    }
    if (whole->marked_stage || whole->implied_stage) {
        return whole->marked_stage ? whole->marked_stage : whole->implied_stage;
    }
    return !whole->outputs.any && whole->inputs.any ? SP_STAGE_PIXEL
           : whole->outputs.position                ? SP_STAGE_VERTEX
                                                    : 0;
}

static sp_stages direct3d9_stage_of(const signature *whole)
{
    if (stage_of(whole) || !whole->outputs.any) {
        return 0;
    }
    return whole->outputs.direct3d9_position && !whole->outputs.factors ? SP_STAGE_VERTEX
           : whole->outputs.others                                      ? 0
                                                                        : SP_STAGE_PIXEL;
}

// A vertex shader that feeds a hull or geometry shader needs no position.
static sp_stages feeding_stage_of(const signature *whole)
{
    return !stage_of(whole) && whole->outputs.any && !whole->outputs.reserved ? SP_STAGE_VERTEX : 0;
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
    if (whole.has_inner_objects && source.call) {
        sp_refuse(s->compilation, at, "a technique cannot give %s the objects within its inputs",
                  name);
    }
    if ((whole.has_uniforms || whole.has_inner_objects) && !source.call) {
        sp_assign_parameters(s->program, function);
    }
    sp_stages old_stage = direct3d9_stage_of(&whole);
    source.is_direct3d9 = old_stage && (!stage || stage == old_stage);
    bool is_certain = whole.outputs.any || whole.marked_stage;
    stage = stage_of(&whole) && (is_certain || !stage) ? stage_of(&whole)
            : stage                                    ? stage
            : old_stage                                ? old_stage
            : whole.outputs.any                        ? SP_STAGE_VERTEX
                                                       : SP_STAGE_PIXEL;
    source.lacks_position = (stage & (SP_STAGE_VERTEX | SP_STAGE_DOMAIN | SP_STAGE_GEOMETRY)) &&
                            !whole.outputs.position && !source.is_direct3d9;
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

static sp_stages stage_of_profile(const char *profile)
{
    for (int row = 0; row < SP_STAGE_COUNT; row++) {
        if (sp_stage_table[row].profile[0] == sp_lower_case(profile[0])) {
            return (sp_stages)(1 << row);
        }
    }
    return SP_STAGE_PIXEL;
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
        add_entry(s, name, (sp_entry_source){function, compile->value}, stage_of_profile(profile));
    }
}

// A function that others call may be a helper that happens to have semantics.
static bool looks_like_entry(const search *s, const sp_function *function, stage_rule *rule)
{
    signature whole = read_signature(s->compilation, function);
    if (whole.marked_stage || (whole.implied_stage && !whole.outputs.pixel_output)) {
        return whole.marked_stage && !(whole.has_uniforms && is_in_technique(s->program, function));
    }
    if ((function->result.modifiers & (SP_MODIFIER_STATIC | SP_MODIFIER_INLINE)) ||
        (whole.has_uniforms &&
         (function->is_called || whole.lacks_semantic || is_in_technique(s->program, function))) ||
        !rule(&whole)) {
        return false;
    }
    if (whole.lacks_semantic) {
        return function->result.semantic && !function->is_called;
    }
    return (whole.outputs.any && !whole.has_inout && !whole.has_inner_objects &&
            rule == stage_of) ||
           !function->is_called;
}

static void add_functions(search *s, bool only_in_main_file, stage_rule *rule)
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
            (s->names ? is_wanted(s, name) : looks_like_entry(s, function, rule))) {
            add_entry(s, name, (sp_entry_source){function},
                      s->names                   ? s->stage
                      : rule == feeding_stage_of ? SP_STAGE_VERTEX
                                                 : 0);
        }
    }
}

// Says what the last function with any semantic lacks.
_Noreturn static void refuse_without_entry(const search *s)
{
    for (uint32_t i = s->program->functions.count; i-- > 0;) {
        const sp_function *function = s->program->functions.items[i];
        signature whole = read_signature(s->compilation, function);
        if (function->body && whole.implied_stage) {
            sp_read_attributes(s->program, function, whole.implied_stage);
        }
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
              "no entry point: a vertex shader writes SV_Position, a pixel shader writes "
              "SV_Target, and the other stages have attributes such as [numthreads]");
}

static bool has_stage(const search *s, unsigned stages)
{
    bool found = false;
    for (uint32_t i = 0; i < s->found.count; i++) {
        found |= (s->found.items[i].stage & stages) != 0;
    }
    return found;
}

sp_entry_points sp_find_entries(sp_program *program, const char *const *names, sp_stages stage)
{
    search s = {program, program->compilation, names && *names ? names : NULL, stage};
    for (uint32_t i = 0; i < program->compiles.count; i++) {
        add_compiled(&s, program->compiles.items[i]);
    }
    add_functions(&s, !s.names, stage_of);
    if (!s.names && !s.found.count) {
        add_functions(&s, false, stage_of);
    }
    if (!s.names && has_stage(&s, SP_STAGE_HULL | SP_STAGE_GEOMETRY)) {
        add_functions(&s, true, feeding_stage_of);
    }
    // Beside a pair of today's entry points, a function that gives a COLOR is only a helper.
    if (!s.names && !(has_stage(&s, SP_STAGE_VERTEX) && has_stage(&s, SP_STAGE_PIXEL))) {
        add_functions(&s, true, direct3d9_stage_of);
    }
    if (!s.names && !s.found.count) {
        add_functions(&s, false, direct3d9_stage_of);
    }
    if (!s.names && !s.found.count) {
        add_functions(&s, true, feeding_stage_of);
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
