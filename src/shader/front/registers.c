// Gives each cbuffer, texture, buffer and sampler its register. A resource that asks for none takes
// the lowest that is free, used or not, so that it has one slot for all the entry points of its
// file.
#include "shader/front/program.h"

#include "shader/front/builtins.h"
#include "shader/passes/interface.h"

enum {
    REGISTER_KINDS = SP_REGISTER_WRITABLE + 1,
    NO_REGISTER = -1,
    MAX_RESOURCES = 1 << 14,
};

static int kind_of(const sp_object_kind *object)
{
    if (object->class == SP_OBJECT_SAMPLER) {
        return SP_REGISTER_SAMPLER;
    }
    if (!object->form) {
        return NO_REGISTER;
    }
    return object->traits & SP_OBJECT_WRITABLE ? SP_REGISTER_WRITABLE : SP_REGISTER_TEXTURE;
}

static sp_register_kind kind_of_cbuffer(const sp_cbuffer *cbuffer)
{
    return cbuffer->kind == SP_CBUFFER_TBUFFER ? SP_REGISTER_TEXTURE : SP_REGISTER_CONSTANTS;
}

// How many registers of a kind a variable takes. One with no type names a cbuffer.
static int count_registers(sp_program *program, const sp_variable *variable, int kind)
{
    const sp_type *type = variable->type;
    if (!type) {
        return kind == (int)kind_of_cbuffer(variable->cbuffer);
    }
    int count = 0;
    sp_charge(program->compilation, variable->position, (uint64_t)type->scalars * type->leaves);
    for (uint32_t i = 0; i < type->scalars; i++) {
        const sp_type *scalar = sp_scalar_at(&program->types, type, i);
        count += scalar->kind == SP_TYPE_OBJECT && kind_of(scalar->object) == kind;
    }
    return count;
}

// The register that a variable asks for, or NO_REGISTER.
static int asked_slot(sp_compilation *compilation, const sp_variable *variable, int kind)
{
    const sp_reservation *found = NULL;
    for (uint32_t i = 0; i < variable->reservations.count; i++) {
        const sp_reservation *next = &variable->reservations.items[i];
        if (next->letter != sp_register_files[kind].letter || next->is_packoffset) {
            continue;
        }
        if (found && found->number != next->number) {
            sp_warn(compilation, next->token->position,
                    "%s has one register for all stages, so one of these is ignored",
                    variable->name->text);
        }
        found = !found || (found->has_profile && !next->has_profile) ? next : found;
    }
    const sp_type *type = variable->type;
    if (!found && variable->reservations.count && (!type || type->object) &&
        !variable->reservations.items[0].is_packoffset) {
        const sp_token *other = variable->reservations.items[0].token;
        sp_warn(compilation, other->position, "%s needs a %c register, so %s is ignored",
                variable->name->text, sp_register_files[kind].letter, other->name->text);
    }
    return found ? found->number : NO_REGISTER;
}

static bool is_free(sp_program *program, sp_register_run wanted, int *after_obstacle)
{
    sp_charge(program->compilation, 0, program->taken.count);
    for (uint32_t i = 0; i < program->taken.count; i++) {
        const sp_register_run *other = &program->taken.items[i];
        if (other->kind == wanted.kind && other->first < wanted.first + wanted.count &&
            wanted.first < other->first + other->count) {
            *after_obstacle = other->first + other->count;
            return false;
        }
    }
    return true;
}

// Takes the lowest free run from `wanted.first` on.
static int take_run(sp_program *program, sp_register_run wanted)
{
    while (!is_free(program, wanted, &wanted.first)) {
    }
    SP_APPEND(program->compilation, program->taken, wanted);
    return wanted.first;
}

static void take_asked(sp_program *program, const sp_variable *variable)
{
    for (int kind = 0; kind < REGISTER_KINDS; kind++) {
        int count = count_registers(program, variable, kind);
        int slot = count ? asked_slot(program->compilation, variable, kind) : NO_REGISTER;
        if (slot != NO_REGISTER) {
            SP_APPEND(program->compilation, program->taken, (sp_register_run){kind, slot, count});
        }
    }
}

static int slot_for(sp_program *program, const sp_variable *variable, int kind)
{
    int count = count_registers(program, variable, kind);
    int asked = count ? asked_slot(program->compilation, variable, kind) : 0;
    int lowest = kind == SP_REGISTER_WRITABLE ? program->first_writable : 0;
    return asked != NO_REGISTER ? asked : take_run(program, (sp_register_run){kind, lowest, count});
}

// --- Resources ---

// Returns its handle.
static uint32_t add_resource(sp_program *program, sp_ir_resource resource)
{
    if (program->resources.count == MAX_RESOURCES) {
        sp_refuse(program->compilation, resource.position, "there are more than %d resources",
                  MAX_RESOURCES);
    }
    SP_APPEND(program->compilation, program->resources, resource);
    return program->resources.count;
}

static void declare(sp_program *program, const sp_ir_resource *first, uint32_t count, int root)
{
    sp_shader_resource resource = {first->name, first->kind, first->slot,
                                   (int)count,  first->size, .view_kind = first->view_kind};
    SP_APPEND(program->compilation, program->unit->declarations,
              (sp_shader_declaration){resource, root});
}

static void add_cbuffer(sp_program *program, sp_cbuffer *cbuffer, int slot)
{
    if (cbuffer->kind == SP_CBUFFER_IMPLIED && !cbuffer->variables.count) {
        return;
    }
    int root = sp_pack_cbuffer(program, cbuffer);
    int registers =
        (program->unit->members.items[root].size + SP_REGISTER_BYTES - 1) / SP_REGISTER_BYTES;
    sp_ir_resource resource = {cbuffer->name, kind_of_cbuffer(cbuffer), slot,
                               registers * SP_REGISTER_BYTES, .position = cbuffer->position};
    if (cbuffer->kind == SP_CBUFFER_TBUFFER) {
        resource.view_kind = SP_VIEW_RAW;
        resource.type = SP_SCALAR_UINT;
    }
    cbuffer->resource = add_resource(program, resource) - 1;
    declare(program, &resource, 1, root);
}

// What remains to be given to the objects within one variable.
typedef struct objects {
    const sp_variable *variable;
    int slots[REGISTER_KINDS];
    uint32_t *handles;
} objects;

static sp_texture_kind texture_kind_of(const sp_object_kind *object)
{
    bool is_layered = object->traits & SP_OBJECT_LAYERED;
    if (object->class != SP_OBJECT_TEXTURE || (object->traits & SP_OBJECT_BUFFER)) {
        return SP_TEXTURE_2D;
    }
    if (object->traits & SP_OBJECT_CUBE) {
        return is_layered ? SP_TEXTURE_CUBE_ARRAY : SP_TEXTURE_CUBE;
    }
    if (object->axes == 1) {
        return is_layered ? SP_TEXTURE_1D_ARRAY : SP_TEXTURE_1D;
    }
    return object->axes == 3 ? SP_TEXTURE_3D : is_layered ? SP_TEXTURE_2D_ARRAY : SP_TEXTURE_2D;
}

// Says what a `t` or `u` register holds. Returns the root of a structured buffer's element, or 0.
static int describe_view(sp_program *program, const sp_variable *variable, const sp_type *type,
                         sp_ir_resource *view)
{
    const sp_object_kind *object = type->object;
    view->coherent = variable->modifiers & SP_MODIFIER_COHERENT;
    if (object->class == SP_OBJECT_TEXTURE) {
        // Vulkan has no multisampled view of one sample. Its sample 0 is a plain texture's level 0.
        bool has_samples = (object->traits & SP_OBJECT_MULTISAMPLED) && !type->has_one_sample;
        view->view_kind = object->traits & SP_OBJECT_BUFFER ? SP_VIEW_TYPED
                          : has_samples                     ? SP_VIEW_MULTISAMPLED
                                                            : SP_VIEW_TEXTURE;
        view->type = sp_scalar_type_of(sp_texel_base(&program->types, type->element));
        view->components = (int)type->element->scalars;
        return 0;
    }
    view->view_kind = type->element ? SP_VIEW_STRUCTURED : SP_VIEW_RAW;
    view->type = SP_SCALAR_UINT;
    if (!type->element || sp_obstacle_to_object(&program->types, type)) {
        return 0;
    }
    view->size = (int)(type->element->scalars * sizeof(uint32_t));
    return sp_describe_element(program, variable, type->element);
}

static void add_run(sp_program *program, objects *left, const char *name, const sp_type *type)
{
    const sp_object_kind *object = type->object;
    int kind = kind_of(object);
    if (kind == NO_REGISTER) {
        return;
    }
    sp_ir_resource resource = {name,
                               (sp_register_kind)kind,
                               left->slots[kind],
                               .texture_kind = texture_kind_of(object),
                               .compares = object->traits & SP_OBJECT_COMPARES,
                               .position = left->variable->position};
    const sp_type *one = sp_scalar_at(&program->types, type, 0);
    int root = object->form ? describe_view(program, left->variable, one, &resource) : 0;
    declare(program, &resource, type->scalars, root);
    for (uint32_t i = 0; i < type->scalars; i++) {
        resource.slot = left->slots[kind]++;
        left->handles[i] = add_resource(program, resource);
    }
}

// An object within a struct is named by its path.
static void add_objects(sp_program *program, objects *left, const char *name, const sp_type *type)
{
    uint32_t *end = left->handles + type->scalars;
    if (type->object) {
        add_run(program, left, name, type);
    } else if (type->has_objects && type->kind == SP_TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length; i++) {
            add_objects(program, left, sp_take_printed(program->compilation, "%s[%u]", name, i),
                        type->element);
        }
    } else if (type->has_objects) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            const sp_variable *field = type->structure->fields.items[i].variable;
            add_objects(program, left,
                        sp_take_printed(program->compilation, "%s.%s", name, field->name->text),
                        field->type);
        }
    }
    left->handles = end;
}

static void add_variable(sp_program *program, sp_variable *variable, const char *name)
{
    if (!variable->type) {
        add_cbuffer(program, variable->cbuffer,
                    slot_for(program, variable, (int)kind_of_cbuffer(variable->cbuffer)));
        return;
    }
    variable->handles = sp_take(program->compilation, variable->type->scalars, sizeof(uint32_t));
    objects left = {variable, .handles = variable->handles};
    for (int kind = 0; kind < REGISTER_KINDS; kind++) {
        left.slots[kind] = slot_for(program, variable, kind);
    }
    add_objects(program, &left, name, variable->type);
}

// --- Direct3D 9's samplers, which stand for their textures too ---

static const sp_texture_kind companion_kinds[SP_COMPANION_KINDS] = {
    [SP_COMPANION_FLAT] = SP_TEXTURE_2D,
    [SP_COMPANION_CUBE] = SP_TEXTURE_CUBE,
    [SP_COMPANION_VOLUME] = SP_TEXTURE_3D,
};

static uint32_t add_companion_texture(sp_program *program, const sp_ir_resource *sampler,
                                      const sp_variable *named, uint32_t count)
{
    int asked = named ? asked_slot(program->compilation, named, SP_REGISTER_TEXTURE) : NO_REGISTER;
    sp_register_run wanted = {SP_REGISTER_TEXTURE, sampler->slot, (int)count};
    int unused;
    wanted.first = is_free(program, wanted, &unused) ? wanted.first : 0;
    sp_ir_resource texture = {
        named ? named->name->text
              : sp_take_printed(program->compilation, "%s_texture", sampler->name),
        SP_REGISTER_TEXTURE, asked != NO_REGISTER ? asked : take_run(program, wanted),
        .position = sampler->position};
    declare(program, &texture, count, 0);
    uint32_t first = program->resources.count + 1;
    for (uint32_t i = 0; i < count; i++, texture.slot++) {
        for (int kind = 0; kind < SP_COMPANION_KINDS; kind++) {
            texture.texture_kind = companion_kinds[kind];
            add_resource(program, texture);
        }
    }
    return first;
}

static sp_companion companion_at(uint32_t sampler, uint32_t first_texture)
{
    sp_companion companion = {sampler};
    for (uint32_t as = 0; as < SP_COMPANION_KINDS; as++) {
        companion.textures[as] = first_texture + as;
    }
    return companion;
}

// Each sampler within a struct has a texture of its own.
static void add_inner_companions(sp_program *program, const sp_variable *variable)
{
    for (uint32_t i = 0; i < variable->type->scalars; i++) {
        uint32_t handle = variable->handles[i];
        if (handle && program->resources.items[handle - 1].kind == SP_REGISTER_SAMPLER) {
            sp_ir_resource sampler = program->resources.items[handle - 1];
            sp_companion companion =
                companion_at(handle, add_companion_texture(program, &sampler, NULL, 1));
            SP_APPEND(program->compilation, program->companions, companion);
        }
    }
}

static void add_companions(sp_program *program, const sp_variable *variable)
{
    const sp_type *type = variable->type;
    const sp_object_kind *kind = type ? type->object : NULL;
    if (type && !kind && variable->reads_own_texture) {
        add_inner_companions(program, variable);
    }
    if (!kind || kind->class != SP_OBJECT_SAMPLER || !program->samples_as_direct3d9 ||
        !(variable->reads_own_texture || kind->name[0] == 's')) {
        return;
    }
    const sp_variable *named = variable->texture;
    bool is_usable = named && named->handles && named->type->kind == SP_TYPE_OBJECT &&
                     type->scalars == 1 &&
                     (named->type->object->class == SP_OBJECT_UNTYPED_TEXTURE ||
                      (sp_is_among(named->type->object->name, "Texture2D TextureCube Texture3D") &&
                       sp_texel_base(&program->types, named->type->element) == SP_BASE_FLOAT));
    uint32_t first = is_usable ? *named->handles : 0;
    if (!first) {
        sp_ir_resource sampler = program->resources.items[*variable->handles - 1];
        first = add_companion_texture(program, &sampler, is_usable ? named : NULL, type->scalars);
    }
    if (is_usable) {
        *named->handles = first;
    }
    for (uint32_t i = 0; i < type->scalars; i++) {
        sp_companion companion = companion_at(variable->handles[i], first + SP_COMPANION_KINDS * i);
        bool has_shape = is_usable && named->type->object->class == SP_OBJECT_TEXTURE;
        for (uint32_t as = 0; has_shape && as < SP_COMPANION_KINDS; as++) {
            bool suits = texture_kind_of(named->type->object) == companion_kinds[as];
            companion.textures[as] = suits ? first : 0;
        }
        SP_APPEND(program->compilation, program->companions, companion);
    }
}

// --- An entry point's uniform parameters ---

// They come after all that the file shares, and another function's may have the same slots.
void sp_assign_parameters(sp_program *program, const sp_function *function)
{
    const char *owner = function->result.name->text;
    uint32_t shared_count = program->taken.count;
    sp_cbuffer *cbuffer = sp_take(program->compilation, 1, sizeof *cbuffer);
    *cbuffer =
        (sp_cbuffer){SP_CBUFFER_IMPLIED, sp_take_printed(program->compilation, "%s_Params", owner),
                     function->result.position};
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        sp_variable *parameter = function->parameters.items[i];
        bool is_uniform = sp_is_uniform_parameter(parameter);
        if (!is_uniform && !parameter->type->has_objects) {
            continue;
        }
        if (!parameter->name) {
            sp_refuse(program->compilation, parameter->position,
                      "a uniform parameter needs a name");
        }
        if (is_uniform && parameter->type->has_numbers) {
            parameter->cbuffer = cbuffer;
            SP_APPEND(program->compilation, cbuffer->variables, parameter);
        }
        if (parameter->type->has_objects) {
            take_asked(program, parameter);
            add_variable(
                program, parameter,
                sp_take_printed(program->compilation, "%s_%s", owner, parameter->name->text));
            add_companions(program, parameter);
        }
    }
    add_cbuffer(program, cbuffer,
                take_run(program, (sp_register_run){SP_REGISTER_CONSTANTS, 0, 1}));
    program->taken.count = shared_count;
}

// --- The file ---

static void pass_targets(sp_program *program, const sp_variable *output)
{
    const sp_type *type = output->type;
    sp_charge(program->compilation, output->position, 1);
    if (output->semantic) {
        int index;
        const char *name = sp_split_semantic(program->compilation, output->semantic, &index);
        int end = index + (type->kind == SP_TYPE_ARRAY ? (int)type->length : 1);
        if (strcmp(name, "SV_TARGET") == 0 && end > program->first_writable) {
            program->first_writable = end;
        }
    } else if (type->kind == SP_TYPE_STRUCT && type->scalars) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            pass_targets(program, type->structure->fields.items[i].variable);
        }
    }
}

// In Direct3D 11, colour targets and a pixel shader's `u` registers count from the same 0.
static void find_first_writable(sp_program *program)
{
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const sp_function *function = program->functions.items[i];
        pass_targets(program, &function->result);
        for (uint32_t j = 0; j < function->parameters.count; j++) {
            pass_targets(program, function->parameters.items[j]);
        }
    }
}

static bool is_tbuffer(const sp_variable *variable)
{
    return !variable->type && variable->cbuffer->kind == SP_CBUFFER_TBUFFER;
}

// A tbuffer comes last, so that adding one moves no texture.
void sp_assign_registers(sp_program *program)
{
    sp_variables bound = program->bound;
    find_first_writable(program);
    for (uint32_t i = 0; i < bound.count; i++) {
        take_asked(program, bound.items[i]);
    }
    if (program->globals.variables.count) {
        add_cbuffer(program, &program->globals,
                    take_run(program, (sp_register_run){SP_REGISTER_CONSTANTS, 0, 1}));
    }
    for (uint32_t i = 0; i < bound.count; i++) {
        if (!is_tbuffer(bound.items[i])) {
            add_variable(program, bound.items[i], bound.items[i]->name->text);
        }
    }
    for (uint32_t i = 0; i < bound.count; i++) {
        add_companions(program, bound.items[i]);
    }
    for (uint32_t i = 0; i < bound.count; i++) {
        if (is_tbuffer(bound.items[i])) {
            add_variable(program, bound.items[i], bound.items[i]->name->text);
        }
    }
}
