// Assembles a SPIR-V module, whose sections may be written in any order.
#ifndef SP_SHADER_WRITERS_SPIRV_WORDS_H
#define SP_SHADER_WRITERS_SPIRV_WORDS_H

#include "shader/ir/ir.h"
#include "shader/writers/spirv_numbers.h"

// In the module's order.
typedef enum sp_spirv_section {
    SP_SPIRV_CAPABILITIES,
    SP_SPIRV_PREAMBLE, // Imports, the memory model and the entry point.
    SP_SPIRV_MODES,
    SP_SPIRV_DECORATIONS,
    SP_SPIRV_GLOBALS,
    SP_SPIRV_LOCALS, // The start of the function, with its variables.
    SP_SPIRV_CODE,
    SP_SPIRV_SECTION_COUNT,
} sp_spirv_section;

typedef SP_LIST(uint32_t) sp_spirv_words;

// Zero, with a compilation, is ready.
typedef struct sp_assembler {
    sp_compilation *compilation;
    sp_spirv_words sections[SP_SPIRV_SECTION_COUNT];
    uint32_t last_id;
    struct sp_shared_global **buckets;
} sp_assembler;

// A list of operands. C leaves the order of evaluation open, so that ids would depend on the C
// compiler if two of them, or of any call's arguments, added instructions.
typedef struct sp_operands {
    const uint32_t *words;
    uint32_t count;
} sp_operands;

#define SP_OPERANDS(...)                                                                           \
    ((sp_operands){(const uint32_t[]){__VA_ARGS__},                                                \
                   sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define SP_NO_OPERANDS ((sp_operands){0})

uint32_t sp_spirv_id(sp_assembler *a);

void sp_spirv_put(sp_assembler *a, sp_spirv_section section, sp_spirv_op op, sp_operands operands);

// Adds an instruction with a new id, and returns that. `type` is 0 for one that has none.
uint32_t sp_spirv_define(sp_assembler *a, sp_spirv_section section, sp_spirv_op op, uint32_t type,
                         sp_operands operands);

// The same for a type or constant, of which equal ones are shared.
uint32_t sp_spirv_share(sp_assembler *a, sp_spirv_op op, uint32_t type, sp_operands operands);

// The same for an instruction of the function.
uint32_t sp_spirv_compute(sp_assembler *a, sp_spirv_op op, uint32_t type, sp_operands operands);

void sp_spirv_require(sp_assembler *a, uint32_t capability);
void sp_spirv_decorate(sp_assembler *a, sp_operands operands);

// A scalar for one component, and otherwise a vector. A word is unsigned.
uint32_t sp_spirv_type(sp_assembler *a, sp_ir_type type, uint32_t components);
uint32_t sp_spirv_vector_type(sp_assembler *a, uint32_t scalar, uint32_t components);
uint32_t sp_spirv_declared_type(sp_assembler *a, sp_scalar_type type, uint32_t components);
uint32_t sp_spirv_array_type(sp_assembler *a, uint32_t element, uint32_t length);
uint32_t sp_spirv_pointer_type(sp_assembler *a, uint32_t storage, uint32_t pointee);
uint32_t sp_spirv_constant(sp_assembler *a, sp_ir_type type, uint32_t bits);

static inline uint32_t sp_spirv_word(sp_assembler *a, uint32_t bits)
{
    return sp_spirv_constant(a, SP_IR_WORD, bits);
}

// A word that the back end may set, by its `number`.
uint32_t sp_spirv_specialized(sp_assembler *a, uint32_t number, uint32_t otherwise);

// The bits of a value of the type `from`, as the type `to`.
uint32_t sp_spirv_cast(sp_assembler *a, uint32_t value, uint32_t from, uint32_t to);

// Adds a variable to the section that its storage class belongs in. `initializer` may be 0.
uint32_t sp_spirv_variable(sp_assembler *a, uint32_t storage, uint32_t type, uint32_t initializer);

// Where a section will start in the module. That of SP_SPIRV_SECTION_COUNT is the module's length.
uint32_t sp_spirv_start_of(const sp_assembler *a, sp_spirv_section section);

const uint32_t *sp_spirv_join(const sp_assembler *a);

#endif
