// A whole module: what it asks for, its global instructions, and then its entry point.
#include "shaderc/spirv/read.h"

#include "base/memory.h"
#include "shader/passes/passes.h"
#include "shaderc/spirv/reader.h"

#include <string.h>

enum {
    NEWEST_VERSION = 0x10300
};

// The operands of OpEntryPoint.
enum {
    ENTRY_MODEL,
    ENTRY_FUNCTION,
    ENTRY_NAME,
};

// glslc declares some of these for types that are never used.
static const struct {
    SpvCapability capability;
    const char *refusal;
} capabilities[] = {
    {SpvCapabilityShader},
    {SpvCapabilityImageQuery},
    {SpvCapabilityDerivativeControl},
    {SpvCapabilityImageGatherExtended},
    {SpvCapabilityMatrix},
    {SpvCapabilitySampled1D},
    {SpvCapabilityImage1D},
    {SpvCapabilitySampledBuffer},
    {SpvCapabilityImageBuffer},
    {SpvCapabilitySampledCubeArray},
    {SpvCapabilityStorageImageExtendedFormats},
    {SpvCapabilityFloat64, "double"},
    {SpvCapabilityFloat16, "a 16-bit float"},
    {SpvCapabilityInt64, "a 64-bit integer"},
    {SpvCapabilityInt16, "a 16-bit integer"},
    {SpvCapabilityClipDistance, "SV_ClipDistance (use clip())"},
    {SpvCapabilityCullDistance, "SV_CullDistance"},
    {SpvCapabilityDrawParameters, "a draw's base vertex, base instance or index"},
    {SpvCapabilitySampleRateShading, "shading each sample"},
    {SpvCapabilityInterpolationFunction, "EvaluateAttribute"},
    {SpvCapabilityMinLod, "Sample's clamp parameter"},
    {SpvCapabilityGroupNonUniform, "a Wave intrinsic"},
};

// --- Any instruction ---

static bool is_comment_set(const sp_instruction *import)
{
    return strncmp(sp_operand_text(import, 0), "NonSemantic.", strlen("NonSemantic.")) == 0;
}

static bool has_no_effect(const sp_spirv_reader *reader, const sp_instruction *at)
{
    if (at->op == SpvOpExtInst) {
        return is_comment_set(sp_spirv_def(&reader->spirv, sp_operand(at, 0)));
    }
    return at->op == SpvOpNop || at->op == SpvOpLine || at->op == SpvOpNoLine ||
           at->op == SpvOpSelectionMerge || at->op == SpvOpLoopMerge;
}

// Whether an operand is an id that may be a pointer.
static bool may_point(SpvOp op, uint32_t operand)
{
    switch (op) {
    case SpvOpLoad:
    case SpvOpStore:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpCopyObject:
    case SpvOpArrayLength:
    case SpvOpImageTexelPointer:
        return operand == 0;
    case SpvOpCopyMemory:
        return operand < 2;
    case SpvOpExtInst:
        return operand >= 2;
    default:
        return op == SpvOpFunctionCall;
    }
}

static const char *unsupported_variable(const sp_spirv_reader *reader)
{
    const sp_instruction *at = reader->at;
    for (uint32_t i = 0; i < at->operand_count; i++) {
        const char *refusal = sp_record_of(reader, at->operands[i])->refusal;
        if (refusal && may_point(at->op, i)) {
            return refusal;
        }
    }
    return NULL;
}

static bool read_any(sp_spirv_reader *reader, sp_parts result)
{
    const sp_instruction *at = reader->at;
    if (at->op == SpvOpPhi) {
        sp_storage storage = sp_record_of(reader, at->id)->storage;
        sp_spirv_require(reader, storage.exists);
        sp_load_parts(reader, storage, sp_ir_word(reader->module, 0), result);
        return true;
    }
    if (at->op == SpvOpFunctionCall) {
        sp_spirv_require(reader, reader->call && at->operand_count > 0);
        sp_inline_function(reader, at->operands[0], at->operands + 1, at->operand_count - 1,
                           result);
        return true;
    }
    return sp_read_memory(reader, result) || sp_read_arithmetic(reader, result) ||
           sp_read_extended(reader, result) || sp_read_composite(reader, result) ||
           sp_read_texture(reader, result);
}

static const char *name_unsupported(const sp_spirv_reader *reader)
{
    const sp_instruction *at = reader->at;
    bool is_extended = at->op == SpvOpExtInst;
    return at->op == SpvOpImageDrefGather
               ? "the back ends do not support GatherCmp; use SampleCmp"
               : sp_take_printed(reader->compilation,
                                 "the back ends do not support %s instruction %u",
                                 is_extended ? "GLSL.std.450" : "SPIR-V",
                                 is_extended ? sp_operand(at, 1) : (unsigned)at->op);
}

bool sp_read_instruction(sp_spirv_reader *reader, const sp_instruction *instruction)
{
    reader->at = instruction;
    if (has_no_effect(reader, instruction)) {
        return true;
    }
    const char *refusal = unsupported_variable(reader);
    sp_parts result = {.kinds = ""};
    if (!refusal) {
        result = instruction->id && instruction->op != SpvOpLabel
                     ? sp_new_parts(reader, instruction->type)
                     : result;
        refusal = read_any(reader, result) ? NULL : name_unsupported(reader);
    }
    if (refusal) {
        sp_ir_add(reader->module,
                  (sp_ir_instruction){SP_IR_REFUSE, .cause = sp_place_cause(reader, refusal)});
        return false;
    }
    sp_id_record *record = sp_record_of(reader, instruction->id);
    if (instruction->id) {
        record->parts = result;
    }
    if (record->carrier.exists) {
        sp_store_parts(reader, record->carrier, sp_ir_word(reader->module, 0), result);
    }
    return true;
}

// --- The module ---

static void check_capability(const sp_spirv_reader *reader, uint32_t capability)
{
    for (size_t i = 0; i < SP_COUNT_OF(capabilities); i++) {
        if ((uint32_t)capabilities[i].capability == capability && !capabilities[i].refusal) {
            return;
        }
        if ((uint32_t)capabilities[i].capability == capability) {
            sp_spirv_refuse(reader, "the back ends do not support %s", capabilities[i].refusal);
        }
    }
    sp_spirv_refuse(reader, "the back ends do not support SPIR-V capability %u", capability);
}

static const sp_instruction *find_entry_point(const sp_spirv_reader *reader)
{
    const sp_spirv *spirv = &reader->spirv;
    const sp_instruction *entry = spirv->nothing;
    int count = 0;
    for (size_t i = 0; i < spirv->first_function; i++) {
        if (spirv->instructions[i].op == SpvOpEntryPoint) {
            entry = &spirv->instructions[i];
            count++;
        }
    }
    if (spirv->version > NEWEST_VERSION) {
        sp_spirv_refuse(reader, "the SPIR-V is newer than 1.3; compile it for Vulkan 1.1");
    }
    if (count != 1) {
        sp_spirv_refuse(reader, "the SPIR-V has %d entry points, and must have one", count);
    }
    uint32_t model = sp_operand(entry, ENTRY_MODEL);
    if (model != SpvExecutionModelVertex && model != SpvExecutionModelFragment) {
        sp_spirv_refuse(reader, "only vertex and pixel shaders are supported");
    }
    return entry;
}

static void find_used_variables(sp_spirv_reader *reader)
{
    const sp_spirv *spirv = &reader->spirv;
    for (const sp_instruction *at = &spirv->instructions[spirv->first_function];
         at < spirv->nothing; at++) {
        for (uint32_t i = 0; i < at->operand_count && !has_no_effect(reader, at); i++) {
            sp_record_of(reader, at->operands[i])->is_used |= may_point(at->op, i);
        }
    }
}

// A variable that nothing uses is left out, whatever it is, unless it is an output.
static void read_global_variable(sp_spirv_reader *reader, const sp_instruction *variable)
{
    sp_id_record *record = sp_record_of(reader, variable->id);
    uint32_t storage = sp_operand(variable, 0);
    if (!record->is_used && storage != SpvStorageClassOutput) {
        return;
    }
    uint32_t type = sp_spirv_pointee(&reader->spirv, variable->id)->id;
    sp_shape_of(reader, variable->type);
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
        storage == SpvStorageClassPrivate) {
        record->storage = sp_add_storage(reader, type);
    } else {
        sp_declare_resource(reader);
    }
    sp_read_instruction(reader, variable);
    if (storage == SpvStorageClassInput) {
        sp_connect_variable(reader);
    }
}

// Its first operand is the opcode of an instruction that takes the rest.
static void read_specialized(sp_spirv_reader *reader, const sp_instruction *constant)
{
    sp_instruction operation = *constant;
    operation.op = (SpvOp)(sp_operand(constant, 0) & SpvOpCodeMask);
    sp_spirv_require(reader, operation.op >= SpvOpVectorShuffle && operation.op <= SpvOpNot);
    operation.operands++;
    operation.operand_count--;
    sp_read_instruction(reader, &operation);
    reader->at = constant;
}

static void read_global(sp_spirv_reader *reader, const sp_instruction *at)
{
    reader->at = at;
    if (at->op == SpvOpCapability) {
        check_capability(reader, sp_operand(at, 0));
    } else if (at->op == SpvOpExtInstImport && !is_comment_set(at) &&
               strcmp(sp_operand_text(at, 0), "GLSL.std.450") != 0) {
        sp_spirv_refuse(reader, "the back ends do not support %s", sp_operand_text(at, 0));
    } else if (at->op == SpvOpExecutionMode &&
               sp_operand(at, 1) == SpvExecutionModeEarlyFragmentTests) {
        sp_spirv_refuse(reader, "the back ends do not support [earlydepthstencil]");
    } else if (at->op >= SpvOpTypeVoid && at->op <= SpvOpTypeFunction) {
        sp_measure_type(reader);
    } else if (at->op == SpvOpVariable) {
        read_global_variable(reader, at);
    } else if (at->op == SpvOpSpecConstantOp) {
        read_specialized(reader, at);
    } else if (at->type) {
        sp_read_instruction(reader, at);
    }
}

static void write_outputs(sp_spirv_reader *reader)
{
    const sp_ir_module *module = reader->module;
    for (size_t i = 0; i < reader->spirv.first_function; i++) {
        reader->at = &reader->spirv.instructions[i];
        if (reader->at->op == SpvOpVariable && sp_operand(reader->at, 0) == SpvStorageClassOutput) {
            sp_connect_variable(reader);
        }
    }
    bool has_position = false;
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        has_position |= module->outputs.items[i].system == SP_SYSTEM_POSITION;
    }
    if (module->stage == SP_STAGE_VERTEX && !has_position) {
        sp_refuse(reader->compilation, 0, "SV_Position is never written");
    }
}

// SPIR-V has one type of sampler. Which of them compare shows once every access names its own.
static sp_ir_module *mark_comparison_samplers(const sp_ir_module *unfolded)
{
    sp_ir_module *module = sp_fold(unfolded);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (at->op == SP_IR_ACCESS && at->access->operands[SP_IR_REFERENCE]) {
            const sp_ir_instruction *handle = sp_ir_at(module, at->access->operands[SP_IR_SAMPLER]);
            if (handle->op == SP_IR_CONSTANT && handle->literal - 1 < module->resources.count) {
                module->resources.items[handle->literal - 1].compares = true;
            }
        }
    }
    return module;
}

typedef struct job {
    sp_spirv_reader reader;
    const void *bytes;
    size_t size;
    const char *entry_name;
} job;

static void read_module(void *context)
{
    job *work = context;
    sp_spirv_reader *reader = &work->reader;
    sp_spirv *spirv = &reader->spirv;
    *spirv = sp_spirv_parse(reader->compilation, work->bytes, work->size);
    reader->at = spirv->nothing;
    reader->records =
        sp_take(reader->compilation, spirv->instruction_count + 1, sizeof *reader->records);
    const sp_instruction *entry = find_entry_point(reader);
    bool is_vertex = sp_operand(entry, ENTRY_MODEL) == SpvExecutionModelVertex;
    reader->module =
        sp_ir_create(reader->compilation, is_vertex ? SP_STAGE_VERTEX : SP_STAGE_PIXEL);
    work->entry_name = sp_operand_text(entry, ENTRY_NAME);
    find_used_variables(reader);
    for (size_t i = 0; i < spirv->first_function; i++) {
        read_global(reader, &spirv->instructions[i]);
    }
    reader->at = &spirv->instructions[spirv->first_function];
    sp_inline_function(reader, sp_operand(entry, ENTRY_FUNCTION), NULL, 0, (sp_parts){.kinds = ""});
    write_outputs(reader);
    if (reader->compares) {
        reader->module = mark_comparison_samplers(reader->module);
    }
}

bool sp_compile_spirv(sp_unit *unit, const char *path, const void *bytes, size_t size,
                      sp_compiled *compiled)
{
    job work = {{unit, &unit->compilation}, bytes, size};
    unit->compilation.name = path;
    *compiled = (sp_compiled){0};
    return sp_attempt(&unit->compilation, read_module, &work) &&
           sp_compile_module(unit, work.reader.module, work.entry_name, compiled);
}
