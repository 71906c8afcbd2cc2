// Writes the module: its entry point, what each stage declares, and the order of its parts.
#include "shader/writers/spirv.h"

#include "shader/passes/gpu.h"
#include "shader/passes/passes.h"
#include "shader/writers/writers.h"

// --- Execution modes ---

static void set_mode(sp_spirv_writer *w, uint32_t mode)
{
    sp_spirv_put(w->assembler, SP_SPIRV_MODES, SPV_OP_EXECUTION_MODE, SP_OPERANDS(w->main, mode));
}

static void set_count(sp_spirv_writer *w, uint32_t mode, int count)
{
    sp_spirv_put(w->assembler, SP_SPIRV_MODES, SPV_OP_EXECUTION_MODE,
                 SP_OPERANDS(w->main, mode, count > 1 ? (uint32_t)count : 1));
}

static void set_pixel_modes(sp_spirv_writer *w, const sp_shader_traits *traits)
{
    set_mode(w, SPV_MODE_ORIGIN_UPPER_LEFT);
    if (traits->early_tests) {
        set_mode(w, SPV_MODE_EARLY_FRAGMENT_TESTS);
    }
    for (uint32_t i = 0; i < w->module->outputs.count; i++) {
        if (w->module->outputs.items[i].system == SP_SYSTEM_DEPTH) {
            set_mode(w, SPV_MODE_DEPTH_REPLACING);
        }
    }
    if (traits->depth_bound) {
        bool is_greater = traits->depth_bound == SP_DEPTH_GREATER_EQUAL;
        set_mode(w, is_greater ? SPV_MODE_DEPTH_GREATER : SPV_MODE_DEPTH_LESS);
    }
}

static void set_geometry_modes(sp_spirv_writer *w, const sp_shader_traits *traits)
{
    static const uint32_t inputs[SP_MAX_PATCH_POINTS + 1] = {
        [2] = SPV_MODE_INPUT_LINES,
        [3] = SPV_MODE_TRIANGLES,
        [4] = SPV_MODE_INPUT_LINES_ADJACENCY,
        [6] = SPV_MODE_INPUT_TRIANGLES_ADJACENCY,
    };
    static const uint32_t outputs[] = {
        [SP_PRIMITIVE_LINES] = SPV_MODE_OUTPUT_LINE_STRIP,
        [SP_PRIMITIVE_TRIANGLES] = SPV_MODE_OUTPUT_TRIANGLE_STRIP,
    };
    uint32_t input = inputs[traits->input_points];
    uint32_t output = outputs[traits->output];
    set_mode(w, input ? input : SPV_MODE_INPUT_POINTS);
    set_mode(w, output ? output : SPV_MODE_OUTPUT_POINTS);
    set_count(w, SPV_MODE_INVOCATIONS, traits->instances);
    set_count(w, SPV_MODE_OUTPUT_VERTICES, traits->output_points);
    if (traits->streams > 1) {
        sp_spirv_require(w->assembler, SPV_CAPABILITY_GEOMETRY_STREAMS);
    }
}

static void set_domain_modes(sp_spirv_writer *w, const sp_shader_traits *traits)
{
    set_mode(w, traits->domain == SP_DOMAIN_ISOLINES ? SPV_MODE_ISOLINES
                : traits->domain == SP_DOMAIN_QUAD   ? SPV_MODE_QUADS
                                                     : SPV_MODE_TRIANGLES);
}

// Vulkan's domain has its origin at the upper left, as Direct3D's has, so windings carry over.
static void set_hull_modes(sp_spirv_writer *w, const sp_shader_traits *traits)
{
    static const uint32_t spacings[] = {
        [SP_PARTITION_INTEGER] = SPV_MODE_SPACING_EQUAL,
        [SP_PARTITION_POWER_OF_TWO] = SPV_MODE_SPACING_EQUAL,
        [SP_PARTITION_FRACTIONAL_ODD] = SPV_MODE_SPACING_FRACTIONAL_ODD,
        [SP_PARTITION_FRACTIONAL_EVEN] = SPV_MODE_SPACING_FRACTIONAL_EVEN,
    };
    set_domain_modes(w, traits);
    set_mode(w, spacings[traits->partitioning]);
    set_mode(w, traits->counter_clockwise ? SPV_MODE_VERTEX_ORDER_CCW : SPV_MODE_VERTEX_ORDER_CW);
    set_count(w, SPV_MODE_OUTPUT_VERTICES, traits->output_points);
    if (traits->output == SP_PRIMITIVE_POINTS) {
        set_mode(w, SPV_MODE_POINT_MODE);
    }
}

static void set_compute_modes(sp_spirv_writer *w, const sp_shader_traits *traits)
{
    const int *size = traits->group_size;
    sp_spirv_put(w->assembler, SP_SPIRV_MODES, SPV_OP_EXECUTION_MODE,
                 SP_OPERANDS(w->main, SPV_MODE_LOCAL_SIZE, (uint32_t)size[0], (uint32_t)size[1],
                             (uint32_t)size[2]));
}

// --- The function ---

static const sp_ir_module *prepare(const sp_ir_module *module)
{
    return sp_shorten_exits(sp_delay_discards(sp_guard_for_gpu(module, SP_GPU_SPIRV)));
}

static bool reads_output_points(const sp_ir_module *module)
{
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        if (sp_ir_at(module, value)->op == SP_IR_OUTPUT_POINT) {
            return true;
        }
    }
    return false;
}

// Vulkan runs one invocation for each control point. The first goes on to the patch's constants.
static void write_patch_phase(sp_spirv_writer *w, const sp_ir_module *patch)
{
    sp_assembler *a = w->assembler;
    uint32_t zero = sp_spirv_word(a, 0);
    if (reads_output_points(patch)) {
        uint32_t whole_patch = sp_spirv_word(a, SPV_SCOPE_WORKGROUP);
        uint32_t memory = sp_spirv_word(a, SPV_SCOPE_INVOCATION);
        sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_CONTROL_BARRIER,
                     SP_OPERANDS(whole_patch, memory, zero));
    }
    uint32_t is_first = sp_spirv_compute(a, SPV_OP_I_EQUAL, sp_spirv_type(a, SP_IR_BOOL, 1),
                                         SP_OPERANDS(w->point, zero));
    uint32_t merge = sp_spirv_begin_if(a, is_first);
    sp_spirv_write_code(w, patch);
    sp_spirv_store_outputs(w, true);
    sp_spirv_end_if(a, merge);
}

static void write_function(sp_spirv_writer *w, const sp_ir_module *pruned)
{
    sp_assembler *a = w->assembler;
    bool is_hull = pruned->stage == SP_STAGE_HULL;
    w->module = prepare(is_hull ? sp_hull_phase(pruned, false) : pruned);

    uint32_t nothing = sp_spirv_type(a, SP_IR_VOID, 1);
    uint32_t type = sp_spirv_share(a, SPV_OP_TYPE_FUNCTION, 0, SP_OPERANDS(nothing));
    w->main = sp_spirv_define(a, SP_SPIRV_LOCALS, SPV_OP_FUNCTION, nothing,
                              SP_OPERANDS(SPV_CONTROL_NONE, type));
    sp_spirv_define(a, SP_SPIRV_LOCALS, SPV_OP_LABEL, 0, SP_NO_OPERANDS);
    sp_spirv_declare_resources(w);
    sp_spirv_declare_inputs(w);
    sp_spirv_declare_outputs(w);
    if (sp_spirv_write_code(w, w->module)) {
        if (pruned->stage != SP_STAGE_GEOMETRY) {
            sp_spirv_store_outputs(w, false);
        }
        if (is_hull) {
            write_patch_phase(w, prepare(sp_hull_phase(pruned, true)));
        }
        sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_RETURN, SP_NO_OPERANDS);
    }
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_FUNCTION_END, SP_NO_OPERANDS);
}

// --- The module ---

// Four bytes of a string, as a word.
#define TEXT(a, b, c, d) ((uint32_t)(a) | (b) << 8 | (c) << 16 | (d) << 24)

static void write_entry_point(sp_spirv_writer *w, uint32_t model)
{
    sp_assembler *a = w->assembler;
    const uint32_t start[] = {model, w->main, TEXT('m', 'a', 'i', 'n'), 0};
    sp_spirv_words operands = {0};
    for (size_t i = 0; i < sizeof start / sizeof *start; i++) {
        SP_APPEND(a->compilation, operands, start[i]);
    }
    for (uint32_t i = 0; i < w->interface_variables.count; i++) {
        SP_APPEND(a->compilation, operands, w->interface_variables.items[i]);
    }
    sp_spirv_put(a, SP_SPIRV_PREAMBLE, SPV_OP_ENTRY_POINT,
                 (sp_operands){operands.items, operands.count});
}

sp_spirv_code sp_write_spirv(const sp_ir_module *module)
{
    static const struct stage {
        uint32_t model;
        uint32_t capability;
        void (*set_modes)(sp_spirv_writer *w, const sp_shader_traits *traits);
    } stages[SP_STAGE_COUNT] = {
        [SP_VERTEX_STAGE] = {SPV_MODEL_VERTEX, SPV_CAPABILITY_SHADER},
        [SP_PIXEL_STAGE] = {SPV_MODEL_FRAGMENT, SPV_CAPABILITY_SHADER, set_pixel_modes},
        [SP_GEOMETRY_STAGE] = {SPV_MODEL_GEOMETRY, SPV_CAPABILITY_GEOMETRY, set_geometry_modes},
        [SP_HULL_STAGE] = {SPV_MODEL_TESSELLATION_CONTROL, SPV_CAPABILITY_TESSELLATION,
                           set_hull_modes},
        [SP_DOMAIN_STAGE] = {SPV_MODEL_TESSELLATION_EVALUATION, SPV_CAPABILITY_TESSELLATION,
                             set_domain_modes},
        [SP_COMPUTE_STAGE] = {SPV_MODEL_COMPUTE, SPV_CAPABILITY_SHADER, set_compute_modes},
    };
    const struct stage *stage = &stages[sp_stage_row(module->stage)];
    sp_assembler a = {module->compilation};
    sp_spirv_writer w = {.assembler = &a};

    sp_spirv_require(&a, SPV_CAPABILITY_SHADER);
    sp_spirv_require(&a, stage->capability);
    w.glsl = sp_spirv_define(&a, SP_SPIRV_PREAMBLE, SPV_OP_EXT_INST_IMPORT, 0,
                             SP_OPERANDS(TEXT('G', 'L', 'S', 'L'), TEXT('.', 's', 't', 'd'),
                                         TEXT('.', '4', '5', '0'), 0));
    sp_spirv_put(&a, SP_SPIRV_PREAMBLE, SPV_OP_MEMORY_MODEL,
                 SP_OPERANDS(SPV_ADDRESSING_LOGICAL, SPV_MEMORY_GLSL450));
    write_function(&w, module);
    write_entry_point(&w, stage->model);
    if (stage->set_modes) {
        stage->set_modes(&w, &module->traits);
    }

    sp_spirv_code code = {sp_spirv_join(&a), sp_spirv_start_of(&a, SP_SPIRV_SECTION_COUNT)};
    for (int i = 0; i < 2 * SP_MAX_VARYINGS && w.location_words[i]; i++) {
        code.location_words[i] = sp_spirv_start_of(&a, SP_SPIRV_DECORATIONS) + w.location_words[i];
    }
    return code;
}
