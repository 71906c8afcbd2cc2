// Writes a SPIR-V module from another, one instruction at a time.
#ifndef SP_SHADERC_REWRITER_H
#define SP_SHADERC_REWRITER_H

#include "shaderc/spirv_module.h"

// The parts of a module, in their order (SPIR-V 2.4). Each can be added to at any time.
typedef enum sp_section {
    SP_SECTION_CAPABILITIES,
    SP_SECTION_IMPORTS,
    SP_SECTION_ENTRY_POINT,
    SP_SECTION_MODES,
    SP_SECTION_STRINGS,
    SP_SECTION_NAMES,
    SP_SECTION_DECORATIONS,
    SP_SECTION_GLOBALS,
    SP_SECTION_NEW_GLOBALS,
    SP_SECTION_CODE,
    SP_SECTION_COUNT,
} sp_section;

typedef struct sp_words {
    uint32_t *items;
    size_t count;
    size_t capacity;
} sp_words;

// Every type and constant of the source must be copied. After a failure, `failed` stays set and
// sp_rewriter_finish() fails, so only loops that might be long need to check it.
typedef struct sp_rewriter {
    const sp_spirv *source;
    uint32_t next_id;
    uint32_t glsl_import;
    sp_words sections[SP_SECTION_COUNT];
    sp_words interface; // The entry point's inputs and outputs.
    bool failed;
} sp_rewriter;

// A list of words, as the two arguments that the functions below take.
#define SP_WORDS(...)                                                                              \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

sp_rewriter sp_rewriter_begin(const sp_spirv *source);

// Adds the entry point "main" and frees the rewriter. Fails, keeping sp_error(), unless `ok`.
bool sp_rewriter_finish(sp_rewriter *rewriter, bool ok, sp_spirv *out);

bool sp_is_vertex_shader(const sp_spirv *module);

void sp_add_word(sp_rewriter *rewriter, sp_words *words, uint32_t word);
void sp_emit(sp_rewriter *rewriter, sp_section section, SpvOp op, const uint32_t *words,
             size_t count);
void sp_emit_copy(sp_rewriter *rewriter, sp_section section, const sp_instruction *instruction);
void sp_emit_retyped(sp_rewriter *rewriter, const sp_instruction *instruction, uint32_t type);
void sp_emit_name(sp_rewriter *rewriter, uint32_t id, const char *name);

// The words are the target, the decoration and its literals.
void sp_decorate(sp_rewriter *rewriter, const uint32_t *words, size_t count);

// Adds an instruction to the code, and returns its new id.
uint32_t sp_emit_value(sp_rewriter *rewriter, SpvOp op, uint32_t type, const uint32_t *operands,
                       size_t count);

// The same for GLSL.std.450.
uint32_t sp_emit_glsl(sp_rewriter *rewriter, enum GLSLstd450 function, uint32_t type,
                      const uint32_t *operands, size_t count);

// Gives the result of an instruction that is not copied.
void sp_replace_result(sp_rewriter *rewriter, const sp_instruction *instruction, uint32_t value);

// These find a type or constant, or else make it. A type has no `type`.
uint32_t sp_global(sp_rewriter *rewriter, SpvOp op, uint32_t type, const uint32_t *operands,
                   size_t count);
uint32_t sp_uint_type(sp_rewriter *rewriter);
uint32_t sp_float_type(sp_rewriter *rewriter);
uint32_t sp_vector_type(sp_rewriter *rewriter, uint32_t scalar, uint32_t components); // 1 to 4.
uint32_t sp_pointer_type(sp_rewriter *rewriter, SpvStorageClass storage, uint32_t pointee);
uint32_t sp_uint_constant(sp_rewriter *rewriter, uint32_t value);
uint32_t sp_splat_constant(sp_rewriter *rewriter, uint32_t scalar, uint32_t components,
                           uint32_t bits);

// Declares a variable, with a new id if `id` is 0. Inputs and outputs join the interface.
uint32_t sp_emit_variable(sp_rewriter *rewriter, uint32_t id, SpvStorageClass storage,
                          uint32_t type);

// Replaces the w of a float4 by its reciprocal.
uint32_t sp_emit_invert_w(sp_rewriter *rewriter, uint32_t vector);

// Whether this is the first instruction of the function's code, after its variables.
bool sp_begins_code(const sp_spirv *module, const sp_instruction *instruction);

// A scalar or vector type of the source; `components` is 0 for any other.
typedef struct sp_shape {
    const sp_instruction *scalar;
    uint32_t components;
} sp_shape;

sp_shape sp_shape_of(const sp_spirv *module, uint32_t type);

#endif
