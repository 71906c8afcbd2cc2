// The registers of cbuffers, textures and samplers, and the layouts of cbuffers.
#include "shaderc/spirv/reader.h"

#include <string.h>

enum {
    REGISTER_BYTES = 16,
    MAX_CBUFFER_BYTES = 65536,
    MAX_SLOT = 0xFFFF, // Far past every limit, which is checked if the resource is used.
};

// The operands of OpTypeImage.
enum {
    IMAGE_SAMPLED_TYPE,
    IMAGE_DIMENSION,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
};

// --- Layouts. Offsets are kept, but must be ones that a cbuffer can have. ---

typedef struct packer {
    sp_spirv_reader *reader;
    const char *cbuffer;
} packer;

// How the matrices in a struct's member are stored.
typedef struct matrix_order {
    bool column_major;
    uint32_t stride;
} matrix_order;

static sp_shader_member lay_out(const packer *pack, const sp_instruction *type, matrix_order order);

static int whole_registers(int bytes)
{
    return (bytes + REGISTER_BYTES - 1) / REGISTER_BYTES * REGISTER_BYTES;
}

static int checked_size(const packer *pack, uint64_t size)
{
    if (size > MAX_CBUFFER_BYTES) {
        sp_spirv_refuse(pack->reader, "cbuffer %s is larger than the limit of %d bytes",
                        pack->cbuffer, MAX_CBUFFER_BYTES);
    }
    return (int)size;
}

static void require_stride(const packer *pack, const char *whose, uint32_t given, int stride)
{
    if (given != (uint32_t)stride) {
        sp_spirv_refuse(pack->reader, "in cbuffer %s, %s stride is %u, where a cbuffer has %d",
                        pack->cbuffer, whose, given, stride);
    }
}

static int add_member(sp_spirv_reader *reader, sp_shader_member member)
{
    SP_APPEND(reader->compilation, reader->unit->members, member);
    return (int)reader->unit->members.count - 1;
}

// Scalars and vectors may not cross into the next register. Everything else starts one.
static bool fits_at(const sp_shader_member *member, uint32_t offset)
{
    int within = (int)(offset % REGISTER_BYTES);
    return within == 0 || (member->kind == SP_MEMBER_VECTOR && within % 4 == 0 &&
                           within + member->size <= REGISTER_BYTES);
}

static sp_shader_member place_member(const packer *pack, const sp_instruction *type, int index,
                                     int end)
{
    const sp_spirv *spirv = &pack->reader->spirv;
    // A SPIR-V column is an HLSL row, so HLSL's column_major arrives as RowMajor.
    matrix_order order = {sp_spirv_decoration(spirv, type->id, index, SpvDecorationRowMajor, NULL),
                          REGISTER_BYTES};
    sp_spirv_decoration(spirv, type->id, index, SpvDecorationMatrixStride, &order.stride);
    sp_shader_member member =
        lay_out(pack, sp_child_type(pack->reader, type, (uint32_t)index), order);
    member.name = sp_spirv_name(spirv, type->id, index);
    uint32_t offset = (uint32_t)(fits_at(&member, (uint32_t)end) ? end : whole_registers(end));
    sp_spirv_decoration(spirv, type->id, index, SpvDecorationOffset, &offset);
    if (!fits_at(&member, offset)) {
        sp_spirv_refuse(pack->reader, "in cbuffer %s, %s cannot start at byte %u", pack->cbuffer,
                        member.name, offset);
    }
    member.offset = checked_size(pack, (uint64_t)offset + (uint32_t)member.size) - member.size;
    return member;
}

static void place_members(const packer *pack, const sp_instruction *type, sp_id_record *record)
{
    sp_spirv_reader *reader = pack->reader;
    int first = (int)reader->unit->members.count;
    for (uint32_t i = 0; i < record->child_count; i++) {
        add_member(reader, (sp_shader_member){0});
    }
    for (int i = 0; i < (int)record->child_count; i++) {
        sp_shader_member member = place_member(pack, type, i, record->byte_size);
        sp_shader_member *members = reader->unit->members.items + first;
        int end = member.offset + member.size;
        sp_charge(reader->compilation, 0, member.offset < record->byte_size ? (uint64_t)i : 0);
        for (int k = 0; k < i && member.offset < record->byte_size; k++) {
            if (members[k].offset < end && member.offset < members[k].offset + members[k].size) {
                sp_spirv_refuse(reader, "in cbuffer %s, %s overlaps %s", pack->cbuffer, member.name,
                                members[k].name);
            }
        }
        members[i] = member;
        record->byte_size = end > record->byte_size ? end : record->byte_size;
    }
    record->first_member = first + 1;
}

static sp_shader_member lay_out_array(const packer *pack, const sp_instruction *type,
                                      matrix_order order)
{
    sp_spirv_reader *reader = pack->reader;
    sp_shader_member element = lay_out(pack, sp_child_type(reader, type, 0), order);
    uint32_t count = sp_record_of(reader, type->id)->child_count;
    int stride = whole_registers(element.size);
    uint32_t given = (uint32_t)stride;
    sp_spirv_decoration(&reader->spirv, type->id, SP_SPIRV_WHOLE, SpvDecorationArrayStride, &given);
    require_stride(pack, "an array's", given, stride);
    int size = checked_size(pack, (uint64_t)(count - 1) * given + (uint32_t)element.size);
    return (sp_shader_member){"",
                              "",
                              SP_MEMBER_ARRAY,
                              .size = size,
                              .count = (int)count,
                              .stride = stride,
                              .first_child = add_member(reader, element)};
}

static sp_shader_member lay_out(const packer *pack, const sp_instruction *type, matrix_order order)
{
    sp_spirv_reader *reader = pack->reader;
    sp_id_record *record = sp_record_of(reader, type->id);
    int count = (int)record->child_count;
    sp_shader_member member = {"", ""};
    if (type->op == SpvOpTypeFloat || type->op == SpvOpTypeInt) {
        member.type = type->op == SpvOpTypeFloat ? SP_SCALAR_FLOAT
                      : sp_operand(type, 1)      ? SP_SCALAR_INT
                                                 : SP_SCALAR_UINT;
        member.rows = member.columns = 1;
        member.size = 4;
    } else if (type->op == SpvOpTypeVector) {
        member = lay_out(pack, sp_child_type(reader, type, 0), order);
        member.columns = count;
        member.size *= count;
    } else if (type->op == SpvOpTypeMatrix) {
        require_stride(pack, "a matrix's", order.stride, REGISTER_BYTES);
        member = lay_out(pack, sp_child_type(reader, type, 0), order);
        member.kind = SP_MEMBER_MATRIX;
        member.rows = count;
        member.column_major = order.column_major;
        member.size = order.column_major ? (member.columns - 1) * REGISTER_BYTES + count * 4
                                         : (count - 1) * REGISTER_BYTES + member.size;
    } else if (type->op == SpvOpTypeArray) {
        member = lay_out_array(pack, type, order);
    } else if (type->op == SpvOpTypeStruct && count > 0) {
        if (!record->first_member) {
            place_members(pack, type, record);
        }
        member.type_name = sp_spirv_name(&reader->spirv, type->id, SP_SPIRV_WHOLE);
        member.kind = SP_MEMBER_STRUCT;
        member.size = record->byte_size;
        member.count = count;
        member.first_child = record->first_member - 1;
    } else {
        sp_spirv_refuse(reader, "cbuffer %s holds something other than a fixed count of numbers",
                        pack->cbuffer);
    }
    return member;
}

// --- Registers ---

static const char *unsupported_image(const sp_spirv *spirv, const sp_instruction *type)
{
    uint32_t dimension = sp_operand(type, IMAGE_DIMENSION);
    if (sp_operand(type, IMAGE_SAMPLED) != 1) {
        return "an RWTexture or RWBuffer";
    }
    if (dimension != SpvDim2D && dimension != SpvDimCube) {
        return dimension == SpvDim1D   ? "a Texture1D"
               : dimension == SpvDim3D ? "a Texture3D"
                                       : "a Buffer";
    }
    if (sp_operand(type, IMAGE_MULTISAMPLED)) {
        return "a Texture2DMS";
    }
    if (dimension == SpvDimCube && sp_operand(type, IMAGE_ARRAYED)) {
        return "a TextureCubeArray";
    }
    if (sp_spirv_def(spirv, sp_operand(type, IMAGE_SAMPLED_TYPE))->op != SpvOpTypeFloat) {
        return "a texture of integers";
    }
    return NULL;
}

// Returns what a variable is, if the back ends lack that.
static const char *classify(const sp_spirv_reader *reader, const sp_instruction *type,
                            sp_ir_resource *resource, uint32_t *count)
{
    uint32_t storage = sp_operand(reader->at, 0);
    if (storage == SpvStorageClassUniformConstant) {
        if (type->op == SpvOpTypeArray) {
            *count = sp_shape_of(reader, type->id).count;
            type = sp_child_type(reader, type, 0);
        }
        resource->kind = type->op == SpvOpTypeSampler ? SP_REGISTER_SAMPLER : SP_REGISTER_TEXTURE;
        resource->texture_kind = sp_operand(type, IMAGE_DIMENSION) == SpvDimCube ? SP_TEXTURE_CUBE
                                 : sp_operand(type, IMAGE_ARRAYED) ? SP_TEXTURE_2D_ARRAY
                                                                   : SP_TEXTURE_2D;
        return type->op == SpvOpTypeSampler        ? NULL
               : type->op == SpvOpTypeImage        ? unsupported_image(&reader->spirv, type)
               : type->op == SpvOpTypeSampledImage ? "a texture and a sampler in one"
                                                   : "an array of arrays, or of no fixed size";
    }
    resource->kind = SP_REGISTER_CONSTANTS;
    if (storage == SpvStorageClassWorkgroup || storage == SpvStorageClassPushConstant) {
        return storage == SpvStorageClassWorkgroup ? "groupshared" : "a push constant";
    }
    if (storage != SpvStorageClassUniform ||
        sp_spirv_decoration(&reader->spirv, type->id, SP_SPIRV_WHOLE, SpvDecorationBufferBlock,
                            NULL)) {
        return "a StructuredBuffer, ByteAddressBuffer or tbuffer";
    }
    return type->op == SpvOpTypeStruct ? NULL : "an array of cbuffers";
}

static const char *source_name(const sp_spirv *spirv, uint32_t variable)
{
    const char *name = sp_spirv_name(spirv, variable, SP_SPIRV_WHOLE);
    if (!name[0]) {
        name = sp_spirv_name(spirv, sp_spirv_pointee(spirv, variable)->id, SP_SPIRV_WHOLE);
    }
    const char *scope = strrchr(name, ':');
    return scope ? scope + 1 : strncmp(name, "$Global", strlen("$Global")) == 0 ? "Globals" : name;
}

// Compilers can add a base to each letter's registers, to keep them apart for Vulkan.
static void choose_slot(const sp_spirv_reader *reader, sp_ir_resource *resource)
{
    static const struct {
        char letter;
        uint32_t base;
    } files[] = {
        [SP_REGISTER_CONSTANTS] = {'b', 0},
        [SP_REGISTER_TEXTURE] = {'t', 16},
        [SP_REGISTER_SAMPLER] = {'s', 32},
    };
    uint32_t binding = 0;
    sp_spirv_decoration(&reader->spirv, reader->at->id, SP_SPIRV_WHOLE, SpvDecorationBinding,
                        &binding);
    binding -= binding >= files[resource->kind].base ? files[resource->kind].base : 0;
    resource->slot = binding < MAX_SLOT ? (int)binding : MAX_SLOT;
    if (!resource->name[0]) {
        resource->name = sp_take_printed(reader->compilation, "%c%d", files[resource->kind].letter,
                                         resource->slot);
    }
}

void sp_declare_resource(sp_spirv_reader *reader)
{
    sp_compilation *compilation = reader->compilation;
    sp_id_record *record = sp_record_of(reader, reader->at->id);
    const sp_instruction *type = sp_spirv_pointee(&reader->spirv, reader->at->id);
    sp_ir_resource resource = {source_name(&reader->spirv, reader->at->id)};
    uint32_t count = 1;
    const char *unsupported = classify(reader, type, &resource, &count);
    if (unsupported) {
        record->refusal =
            sp_take_printed(compilation, "%.200s is %s, which the back ends do not support",
                            resource.name, unsupported);
        return;
    }
    choose_slot(reader, &resource);
    if (resource.kind == SP_REGISTER_CONSTANTS) {
        sp_shader_member root = lay_out(&(packer){reader, resource.name}, type, (matrix_order){0});
        root.name = resource.name;
        record->pointer.member = add_member(reader, root);
        resource.size = whole_registers(root.size);
    }
    sp_shader_resource whole = {resource.name, resource.kind, resource.slot, (int)count,
                                resource.size};
    SP_APPEND(compilation, reader->unit->declarations,
              (sp_shader_declaration){whole, record->pointer.member});
    record->first_resource = reader->module->resources.count;
    sp_charge(compilation, 0, 64 * (uint64_t)count);
    for (uint32_t i = 0; i < count; i++, resource.slot++) {
        SP_APPEND(compilation, reader->module->resources, resource);
    }
}
