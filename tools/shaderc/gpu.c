#include "shaderc/gpu.h"

#include "shaderc/guards.h"
#include "shaderc/reflect.h"

enum {
    FLOAT_ONE = 0x3F800000
};

typedef struct adapter {
    const sp_spirv *module;
    sp_gpu_api api;
    sp_rewriter rewriter;
    uint32_t base_vertex; // Variables, or 0.
    uint32_t base_instance;
    uint32_t point_size;
    bool derivative_control;
} adapter;

static uint32_t built_in_of(const sp_spirv *module, uint32_t variable)
{
    uint32_t built_in = SpvBuiltInMax;
    sp_spirv_decoration(module, variable, SP_SPIRV_WHOLE, SpvDecorationBuiltIn, &built_in);
    return built_in;
}

// Direct3D lets a pixel shader read fewer components than were written; Vulkan 1.1 does not. So
// every varying has four there. Returns that type, or 0 if the variable stays as it is.
static uint32_t widened_type(adapter *state, uint32_t variable)
{
    const sp_spirv *module = state->module;
    const sp_instruction *definition = sp_spirv_def(module, variable);
    uint32_t varying = sp_is_vertex_shader(module) ? SpvStorageClassOutput : SpvStorageClassInput;
    sp_shape shape = sp_shape_of(module, sp_spirv_pointee(module, variable)->id);
    if (state->api != SP_GPU_VULKAN || definition->op != SpvOpVariable ||
        sp_operand(definition, 0) != varying || !sp_location_word(module, variable) ||
        shape.components == 4) {
        return 0;
    }
    return sp_vector_type(&state->rewriter, shape.scalar->id, 4);
}

static uint32_t add_built_in(adapter *state, SpvStorageClass storage, uint32_t type,
                             SpvBuiltIn built_in)
{
    uint32_t variable = sp_emit_variable(&state->rewriter, 0, storage, type);
    sp_decorate(&state->rewriter, SP_WORDS(variable, SpvDecorationBuiltIn, built_in));
    return variable;
}

static void add_vulkan_built_ins(adapter *state, uint32_t variable, uint32_t type)
{
    sp_rewriter *rewriter = &state->rewriter;
    uint32_t built_in = built_in_of(state->module, variable);
    if (built_in == SpvBuiltInVertexIndex) {
        state->base_vertex = add_built_in(state, SpvStorageClassInput, type, SpvBuiltInBaseVertex);
    } else if (built_in == SpvBuiltInInstanceIndex) {
        state->base_instance =
            add_built_in(state, SpvStorageClassInput, type, SpvBuiltInBaseInstance);
    } else if (built_in == SpvBuiltInPosition) {
        // A second pass over the same geometry must meet the same depths.
        sp_decorate(rewriter, SP_WORDS(variable, SpvDecorationInvariant));
        state->point_size = add_built_in(state, SpvStorageClassOutput, sp_float_type(rewriter),
                                         SpvBuiltInPointSize);
    }
}

static void copy_variable(adapter *state, const sp_instruction *variable)
{
    uint32_t storage = sp_operand(variable, 0);
    if (storage != SpvStorageClassInput && storage != SpvStorageClassOutput) {
        sp_emit_copy(&state->rewriter, SP_SECTION_GLOBALS, variable);
        return;
    }
    uint32_t type = sp_spirv_pointee(state->module, variable->id)->id;
    uint32_t widened = widened_type(state, variable->id);
    sp_emit_variable(&state->rewriter, variable->id, storage, widened ? widened : type);
    if (state->api == SP_GPU_VULKAN) {
        add_vulkan_built_ins(state, variable->id, type);
    }
}

static void copy_decoration(adapter *state, const sp_instruction *decoration)
{
    if (state->api == SP_GPU_DIRECT3D && sp_operand(decoration, 1) == SpvDecorationBinding) {
        sp_decorate(&state->rewriter, SP_WORDS(sp_operand(decoration, 0), SpvDecorationBinding,
                                               sp_operand(decoration, 2) % SP_BINDING_TEXTURES));
    } else {
        sp_emit_copy(&state->rewriter, SP_SECTION_DECORATIONS, decoration);
    }
}

static void copy_global(adapter *state, const sp_instruction *instruction)
{
    sp_rewriter *rewriter = &state->rewriter;
    switch (instruction->op) {
    case SpvOpCapability:
        state->derivative_control |= sp_operand(instruction, 0) == SpvCapabilityDerivativeControl;
        if (sp_operand(instruction, 0) != SpvCapabilityImageGatherExtended) {
            sp_emit_copy(rewriter, SP_SECTION_CAPABILITIES, instruction);
        }
        break;
    case SpvOpExecutionMode:
        sp_emit_copy(rewriter, SP_SECTION_MODES, instruction);
        break;
    case SpvOpDecorate:
        copy_decoration(state, instruction);
        break;
    case SpvOpMemberDecorate:
        sp_emit_copy(rewriter, SP_SECTION_DECORATIONS, instruction);
        break;
    case SpvOpVariable:
        copy_variable(state, instruction);
        break;
    case SpvOpUndef:
        sp_emit(rewriter, SP_SECTION_GLOBALS, SpvOpConstantNull,
                SP_WORDS(instruction->type, instruction->id));
        break;
    case SpvOpString:
    case SpvOpExtInstImport:
        break;
    default:
        if (instruction->id) {
            sp_emit_copy(rewriter, SP_SECTION_GLOBALS, instruction);
        }
    }
}

static void copy_load(adapter *state, const sp_instruction *load)
{
    sp_rewriter *rewriter = &state->rewriter;
    uint32_t variable = sp_operand(load, 0);
    uint32_t widened = widened_type(state, variable);
    uint32_t built_in = built_in_of(state->module, variable);
    uint32_t base = built_in == SpvBuiltInVertexIndex     ? state->base_vertex
                    : built_in == SpvBuiltInInstanceIndex ? state->base_instance
                                                          : 0;
    if (!widened && !base && built_in != SpvBuiltInFragCoord) {
        sp_emit_copy(rewriter, SP_SECTION_CODE, load);
        return;
    }
    uint32_t value =
        sp_emit_value(rewriter, SpvOpLoad, widened ? widened : load->type, SP_WORDS(variable));
    uint32_t components = sp_shape_of(state->module, load->type).components;
    if (base) {
        base = sp_emit_value(rewriter, SpvOpLoad, load->type, SP_WORDS(base));
        value = sp_emit_value(rewriter, SpvOpISub, load->type, SP_WORDS(value, base));
    } else if (!widened) {
        value = sp_emit_invert_w(rewriter, value);
    } else if (components == 1) {
        value = sp_emit_value(rewriter, SpvOpCompositeExtract, load->type, SP_WORDS(value, 0));
    } else {
        value = sp_emit_value(rewriter, SpvOpVectorShuffle, load->type,
                              (const uint32_t[]){value, value, 0, 1, 2, 3}, 2 + components);
    }
    sp_replace_result(rewriter, load, value);
}

static void copy_store(adapter *state, const sp_instruction *store)
{
    sp_rewriter *rewriter = &state->rewriter;
    uint32_t variable = sp_operand(store, 0);
    uint32_t value = sp_operand(store, 1);
    uint32_t widened = widened_type(state, variable);
    if (widened) {
        sp_shape shape = sp_shape_of(state->module, sp_spirv_pointee(state->module, variable)->id);
        uint32_t zero = sp_splat_constant(rewriter, shape.scalar->id, 1, 0);
        value =
            sp_emit_value(rewriter, SpvOpCompositeConstruct, widened,
                          (const uint32_t[]){value, zero, zero, zero, zero}, 5 - shape.components);
    }
    sp_emit(rewriter, SP_SECTION_CODE, SpvOpStore, SP_WORDS(variable, value));
}

// Vulkan leaves the choice to the driver; Direct3D's ddx, ddy and fwidth are coarse.
static void copy_derivative(adapter *state, const sp_instruction *derivative)
{
    if (!state->derivative_control) {
        state->derivative_control = true;
        sp_emit(&state->rewriter, SP_SECTION_CAPABILITIES, SpvOpCapability,
                SP_WORDS(SpvCapabilityDerivativeControl));
    }
    sp_emit(&state->rewriter, SP_SECTION_CODE, derivative->op - SpvOpDPdx + SpvOpDPdxCoarse,
            SP_WORDS(derivative->type, derivative->id, sp_operand(derivative, 0)));
}

static void copy_code(adapter *state, const sp_instruction *instruction)
{
    sp_rewriter *rewriter = &state->rewriter;
    if (state->point_size && instruction->op == SpvOpReturn) {
        uint32_t one = sp_splat_constant(rewriter, sp_float_type(rewriter), 1, FLOAT_ONE);
        sp_emit(rewriter, SP_SECTION_CODE, SpvOpStore, SP_WORDS(state->point_size, one));
    }
    if (instruction->op == SpvOpLoad) {
        copy_load(state, instruction);
    } else if (instruction->op == SpvOpStore) {
        copy_store(state, instruction);
    } else if (state->api == SP_GPU_VULKAN && instruction->op >= SpvOpDPdx &&
               instruction->op <= SpvOpFwidth) {
        copy_derivative(state, instruction);
    } else if (instruction->op == SpvOpUndef) {
        copy_global(state, instruction);
    } else if (instruction->op != SpvOpLine && instruction->op != SpvOpNoLine) {
        sp_emit_guarded(rewriter, instruction, state->api);
    }
}

bool sp_adapt_to_gpu(const sp_spirv *module, sp_gpu_api api, sp_spirv *out)
{
    adapter state = {module, api, sp_rewriter_begin(module)};
    for (size_t i = 0; i < module->instruction_count && !state.rewriter.failed; i++) {
        (i < module->first_function ? copy_global : copy_code)(&state, &module->instructions[i]);
    }
    if (state.base_vertex || state.base_instance) {
        sp_emit(&state.rewriter, SP_SECTION_CAPABILITIES, SpvOpCapability,
                SP_WORDS(SpvCapabilityDrawParameters));
    }
    return sp_rewriter_finish(&state.rewriter, true, out);
}
