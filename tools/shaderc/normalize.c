#include "shaderc/normalize.h"

#include "base/memory.h"
#include "shaderc/flatten.h"
#include "shaderc/interface.h"

#include <stdlib.h>

enum {
    NEWEST_VERSION = 0x10300
};

typedef struct normalizer {
    const sp_spirv *module;
    const sp_declarations *declarations;
    sp_rewriter rewriter;
    sp_interface interface;
    sp_cbuffer_place *places;
} normalizer;

// Capabilities that glslc declares for types that are never used are neither kept nor refused.
static const struct {
    SpvCapability capability;
    bool kept;
    const char *refusal;
} capabilities[] = {
    {SpvCapabilityShader, true},
    {SpvCapabilityImageQuery, true},
    {SpvCapabilityDerivativeControl, true},
    {SpvCapabilityImageGatherExtended, true},
    {SpvCapabilityMatrix},
    {SpvCapabilitySampled1D},
    {SpvCapabilityImage1D},
    {SpvCapabilitySampledBuffer},
    {SpvCapabilityImageBuffer},
    {SpvCapabilitySampledCubeArray},
    {SpvCapabilityStorageImageExtendedFormats},
    {SpvCapabilityFloat64, false, "double"},
    {SpvCapabilityFloat16, false, "a 16-bit float"},
    {SpvCapabilityInt64, false, "a 64-bit integer"},
    {SpvCapabilityInt16, false, "a 16-bit integer"},
    {SpvCapabilityClipDistance, false, "SV_ClipDistance (use clip())"},
    {SpvCapabilityCullDistance, false, "SV_CullDistance"},
    {SpvCapabilityInterpolationFunction, false, "EvaluateAttribute"},
    {SpvCapabilityMinLod, false, "Sample's clamp parameter"},
    {SpvCapabilityGroupNonUniform, false, "a Wave intrinsic"},
};

static bool copy_capability(normalizer *state, const sp_instruction *instruction)
{
    for (size_t i = 0; i < SP_COUNT_OF(capabilities); i++) {
        if ((uint32_t)capabilities[i].capability == sp_operand(instruction, 0)) {
            if (capabilities[i].kept) {
                sp_emit_copy(&state->rewriter, SP_SECTION_CAPABILITIES, instruction);
            }
            return !capabilities[i].refusal ||
                   sp_fail("the back ends do not support %s", capabilities[i].refusal);
        }
    }
    return sp_fail("the back ends do not support SPIR-V capability %u", sp_operand(instruction, 0));
}

static bool check_module(const sp_spirv *module)
{
    if (module->words[1] > NEWEST_VERSION) {
        return sp_fail("the SPIR-V is newer than 1.3; compile it for Vulkan 1.1");
    }
    int entry_points = 0;
    int functions = 0;
    for (size_t i = 0; i < module->instruction_count; i++) {
        entry_points += module->instructions[i].op == SpvOpEntryPoint;
        functions += module->instructions[i].op == SpvOpFunction;
    }
    if (entry_points != 1) {
        return sp_fail("the SPIR-V has %d entry points, and must have one", entry_points);
    }
    uint32_t model = sp_operand(sp_spirv_find(module, SpvOpEntryPoint), 0);
    if (model != SpvExecutionModelVertex && model != SpvExecutionModelFragment) {
        return sp_fail("only vertex and pixel shaders are supported");
    }
    return functions == 1 ||
           sp_spirv_fail(module, sp_spirv_find(module, SpvOpFunctionCall),
                         "a function cannot be inlined: it is recursive, or discards in a loop's "
                         "condition or step");
}

static bool copy_resource(normalizer *state, const sp_instruction *variable)
{
    const sp_spirv *module = state->module;
    sp_rewriter *rewriter = &state->rewriter;
    if (sp_is_opaque_cbuffer(module, variable)) {
        return sp_flatten_variable(rewriter, state->places, state->declarations, variable);
    }
    sp_resource resource;
    if (!sp_describe_resource(module, state->declarations, variable, &resource)) {
        return false;
    }
    const sp_register_space *space = &sp_register_spaces[resource.kind];
    if (resource.slot + resource.count > space->slots) {
        return sp_spirv_fail(module, sp_spirv_first_use(module, variable->id),
                             "%s needs register %c%d, but the last is %c%d", resource.name,
                             space->letter, resource.slot + resource.count - 1, space->letter,
                             space->slots - 1);
    }
    sp_emit_name(rewriter, variable->id, resource.name);
    sp_decorate(rewriter, SP_WORDS(variable->id, SpvDecorationDescriptorSet,
                                   sp_is_vertex_shader(module) ? 0 : 1));
    sp_decorate(rewriter, SP_WORDS(variable->id, SpvDecorationBinding,
                                   space->first_binding + (uint32_t)resource.slot));
    if (resource.kind == SP_RESOURCE_CBUFFER) {
        return sp_flatten_variable(rewriter, state->places, state->declarations, variable);
    }
    sp_emit_copy(rewriter, SP_SECTION_GLOBALS, variable);
    return true;
}

static bool copy_variable(normalizer *state, const sp_instruction *variable)
{
    if (sp_is_resource(variable)) {
        return copy_resource(state, variable);
    }
    if (sp_is_input_or_output(sp_operand(variable, 0))) {
        sp_emit_variable(&state->rewriter, variable->id, SpvStorageClassPrivate,
                         sp_spirv_pointee(state->module, variable->id)->id);
    } else {
        sp_emit_copy(&state->rewriter, SP_SECTION_GLOBALS, variable);
    }
    return true;
}

static bool copy_global(normalizer *state, const sp_instruction *instruction)
{
    sp_rewriter *rewriter = &state->rewriter;
    switch (instruction->op) {
    case SpvOpExecutionMode:
        sp_emit_copy(rewriter, SP_SECTION_MODES, instruction);
        return sp_operand(instruction, 1) != SpvExecutionModeEarlyFragmentTests ||
               sp_fail("the back ends do not support [earlydepthstencil]");
    case SpvOpString:
        sp_emit_copy(rewriter, SP_SECTION_STRINGS, instruction);
        return true;
    case SpvOpDecorate:
        if (sp_operand(instruction, 1) == SpvDecorationNoContraction) {
            sp_emit_copy(rewriter, SP_SECTION_DECORATIONS, instruction);
        }
        return true;
    case SpvOpExtInstImport:
        return instruction->id == rewriter->glsl_import ||
               sp_fail("the back ends do not support %s", sp_operand_text(instruction, 0));
    case SpvOpVariable:
        return copy_variable(state, instruction);
    default:
        if (instruction->id && instruction->op != SpvOpDecorationGroup) {
            sp_emit_copy(rewriter, SP_SECTION_GLOBALS, instruction);
        }
        return true;
    }
}

static bool points_into_cbuffer(const normalizer *state, const sp_instruction *instruction)
{
    SpvOp op = instruction->op;
    uint32_t operand = sp_operand(instruction, 0);
    return (op == SpvOpLoad || op == SpvOpStore || op == SpvOpAccessChain ||
            op == SpvOpInBoundsAccessChain || op == SpvOpCopyObject) &&
           operand < state->module->id_bound && state->places[operand].layout;
}

// Whether an instruction multiplies a vector or a matrix by the 1 in SP_OPAQUE_CBUFFER.
static bool scales_by_opaque_one(const normalizer *state, const sp_instruction *product)
{
    const sp_instruction *conversion = sp_spirv_def(state->module, sp_operand(product, 1));
    const sp_instruction *load = sp_spirv_def(state->module, sp_operand(conversion, 0));
    return (product->op == SpvOpVectorTimesScalar || product->op == SpvOpMatrixTimesScalar) &&
           conversion->op == SpvOpConvertSToF && points_into_cbuffer(state, load) &&
           !state->places[sp_operand(load, 0)].variable;
}

// glslc swaps the operands of mul(), so the marked one comes second.
static bool is_componentwise_product(const normalizer *state, const sp_instruction *product)
{
    return product->op == SpvOpMatrixTimesMatrix && state->declarations->from_hlsl &&
           !scales_by_opaque_one(state, sp_spirv_def(state->module, sp_operand(product, 1)));
}

static void emit_componentwise_product(sp_rewriter *rewriter, const sp_instruction *product)
{
    const sp_instruction *type = sp_spirv_def(rewriter->source, product->type);
    uint32_t vector = sp_operand(type, 0);
    uint32_t columns[4];
    uint32_t count = 0;
    for (; count < sp_operand(type, 1) && count < SP_COUNT_OF(columns); count++) {
        uint32_t a = sp_emit_value(rewriter, SpvOpCompositeExtract, vector,
                                   SP_WORDS(sp_operand(product, 0), count));
        uint32_t b = sp_emit_value(rewriter, SpvOpCompositeExtract, vector,
                                   SP_WORDS(sp_operand(product, 1), count));
        columns[count] = sp_emit_value(rewriter, SpvOpFMul, vector, SP_WORDS(a, b));
    }
    sp_replace_result(rewriter, product,
                      sp_emit_value(rewriter, SpvOpCompositeConstruct, type->id, columns, count));
}

static bool copy_code(normalizer *state, const sp_instruction *instruction)
{
    sp_rewriter *rewriter = &state->rewriter;
    if ((sp_begins_code(state->module, instruction) && !sp_copy_inputs(&state->interface)) ||
        (instruction->op == SpvOpReturn && !sp_copy_outputs(&state->interface))) {
        return false;
    }
    if (points_into_cbuffer(state, instruction)) {
        return sp_flatten_use(rewriter, state->places, instruction);
    }
    const sp_instruction *type = sp_spirv_def(state->module, instruction->type);
    SpvOp op = instruction->op;
    if (type->op == SpvOpTypePointer && sp_is_input_or_output(sp_operand(type, 0))) {
        uint32_t private = sp_pointer_type(rewriter, SpvStorageClassPrivate, sp_operand(type, 1));
        sp_emit_retyped(rewriter, instruction, private);
    } else if (scales_by_opaque_one(state, instruction)) {
        sp_replace_result(rewriter, instruction, sp_operand(instruction, 0));
    } else if (is_componentwise_product(state, instruction)) {
        emit_componentwise_product(rewriter, instruction);
    } else if (state->declarations->from_hlsl && (op == SpvOpFMod || op == SpvOpSMod)) {
        sp_emit(rewriter, SP_SECTION_CODE, op == SpvOpFMod ? SpvOpFRem : SpvOpSRem,
                SP_WORDS(instruction->type, instruction->id, sp_operand(instruction, 0),
                         sp_operand(instruction, 1)));
    } else {
        sp_emit_copy(rewriter, SP_SECTION_CODE, instruction);
    }
    return true;
}

static bool copy_module(normalizer *state)
{
    const sp_spirv *module = state->module;
    for (size_t i = 0; i < module->instruction_count && !state->rewriter.failed; i++) {
        const sp_instruction *instruction = &module->instructions[i];
        if (!(i < module->first_function ? copy_global : copy_code)(state, instruction)) {
            return false;
        }
    }
    // Capabilities come last, since a variable that needs one gives the better message.
    for (size_t i = 0; i < module->first_function; i++) {
        const sp_instruction *instruction = &module->instructions[i];
        if (instruction->op == SpvOpCapability && !copy_capability(state, instruction)) {
            return false;
        }
    }
    return !sp_is_vertex_shader(module) || state->interface.writes_position ||
           state->rewriter.failed || sp_fail("SV_Position is never written");
}

bool sp_normalize(const sp_spirv *module, const sp_declarations *declarations, sp_spirv *out)
{
    if (!check_module(module)) {
        return false;
    }
    normalizer state = {module, declarations, sp_rewriter_begin(module)};
    state.interface = (sp_interface){&state.rewriter, declarations->from_hlsl};
    state.places = sp_alloc(module->id_bound, sizeof *state.places);
    bool ok = state.places && copy_module(&state);
    sp_cbuffer_places_free(state.places, module->id_bound);
    free(state.interface.outputs.items);
    return sp_rewriter_finish(&state.rewriter, ok, out);
}
