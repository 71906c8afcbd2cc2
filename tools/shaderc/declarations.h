// The registers of a file's cbuffers, textures and samplers, which all its entry points share.
#ifndef SP_SHADERC_DECLARATIONS_H
#define SP_SHADERC_DECLARATIONS_H

#include "shaderc/spirv_module.h"
#include "shaderc/tokens.h"

// The cbuffer of the variables that are declared outside any.
#define SP_GLOBALS_NAME "Globals"

typedef enum sp_resource_kind {
    SP_RESOURCE_CBUFFER,
    SP_RESOURCE_TEXTURE,
    SP_RESOURCE_SAMPLER,
    SP_RESOURCE_KINDS,
} sp_resource_kind;

typedef struct sp_register_space {
    char letter;
    int slots;
    uint32_t first_binding;
} sp_register_space;

extern const sp_register_space sp_register_spaces[SP_RESOURCE_KINDS];

typedef struct sp_resource {
    char name[SP_NAME_SIZE];
    sp_resource_kind kind;
    int slot;  // Negative until it is assigned.
    int count; // Of an array's elements, else 1.
} sp_resource;

// A cbuffer member that packoffset() or register(c) places.
typedef struct sp_placement {
    char name[SP_NAME_SIZE];
    uint32_t offset;
} sp_placement;

typedef struct sp_declarations {
    // False for a SPIR-V file, whose offsets, bindings and arithmetic are taken as they are.
    bool from_hlsl;
    sp_resource *resources;
    size_t resource_count;
    size_t resource_capacity;
    sp_placement *placements;
    size_t placement_count;
    size_t placement_capacity;
} sp_declarations;

bool sp_declare_resource(sp_declarations *declarations, const sp_resource *resource);

// Gives each resource that has no register the lowest free one, in order.
void sp_assign_registers(sp_declarations *declarations);

// Lists the resources of a SPIR-V file.
bool sp_declare_from_spirv(const sp_spirv *module, sp_declarations *declarations);

// Whether an instruction is a variable for a cbuffer, a texture, a sampler or anything bound.
bool sp_is_resource(const sp_instruction *instruction);

// Names such a variable and finds its register. Fails for kinds that the back ends lack.
bool sp_describe_resource(const sp_spirv *module, const sp_declarations *declarations,
                          const sp_instruction *variable, sp_resource *resource);

void sp_declarations_free(sp_declarations *declarations);

#endif
