// The lines of a pixel's history that give numbers.
#include "base/memory.h"
#include "gfx/cpu/tracer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_LISTED_LAYERS = 6
};

typedef struct system_value {
    const char *name;
    sp_system_row row;
    sp_scalar_type type;
    int components;
} system_value;

static const system_value system_inputs[] = {
    {"SV_Position", SP_ROW_POSITION_X, SP_SCALAR_FLOAT, 4},
    {"SV_IsFrontFace", SP_ROW_FRONT_FACING, SP_SCALAR_BOOL, 1},
    {"SV_PrimitiveID", SP_ROW_PRIMITIVE_ID, SP_SCALAR_UINT, 1},
    {"SV_RenderTargetArrayIndex", SP_ROW_LAYER, SP_SCALAR_UINT, 1},
    {"SV_Coverage", SP_ROW_COVERAGE, SP_SCALAR_UINT, 1},
    {"SV_SampleIndex", SP_ROW_SAMPLE_INDEX, SP_SCALAR_UINT, 1},
};

// --- Numbers ---

// C libraries spell NaN in many ways, and a locale's decimal comma would read as two numbers.
static void add_float(sp_text *text, float value, int digits)
{
    char number[32] = "NaN";
    if (!isnan(value)) {
        snprintf(number, sizeof number, "%.*g", digits, (double)value);
    }
    char *comma = strchr(number, ',');
    if (comma) {
        *comma = '.';
    }
    sp_text_print(text, "%s", number);
}

static void add_word(sp_text *text, sp_scalar_type type, uint32_t word)
{
    if (type == SP_SCALAR_FLOAT) {
        float value;
        memcpy(&value, &word, sizeof value);
        add_float(text, value, 6);
    } else if (type == SP_SCALAR_BOOL) {
        sp_text_print(text, "%s", word ? "true" : "false");
    } else {
        sp_text_print(text, "%" PRId64, type == SP_SCALAR_INT ? (int32_t)word : (int64_t)word);
    }
}

// Components without a bit in `known` are shown as a dash.
static void add_vector(sp_text *text, sp_scalar_type type, const uint32_t *words, int count,
                       unsigned known)
{
    for (int i = 0; i < count; i++) {
        sp_text_print(text, "%s", i ? ", " : count > 1 ? " (" : " ");
        if (known >> i & 1) {
            add_word(text, type, words[i]);
        } else {
            sp_text_print(text, "-");
        }
    }
    sp_text_print(text, "%s", count > 1 ? ")" : "");
}

// Ends a line with one lane of some rows.
static void add_lane(sp_text *text, sp_scalar_type type, const sp_row *rows, int count,
                     unsigned known, int lane)
{
    uint32_t words[4];
    for (int i = 0; i < count; i++) {
        words[i] = rows[i].u[lane];
    }
    sp_text_print(text, " =");
    add_vector(text, type, words, count, known);
    sp_text_print(text, "\n");
}

void sp_cpu_trace_positions(sp_text *text, const sp_surveyed_primitive *primitive, int corners)
{
    for (int i = 0; i < corners; i++) {
        uint32_t words[4];
        memcpy(words, primitive->positions[i], sizeof words);
        add_vector(text, SP_SCALAR_FLOAT, words, 4, SP_CHANNEL_ALL);
    }
    sp_text_print(text, "\n");
}

// --- Tests ---

static void begin_test(sp_text *text, const sp_cpu_pass *pass, int sample, const char *name,
                       bool passed)
{
    sp_text_print(text, "      ");
    if (pass->info.samples > 1) {
        sp_text_print(text, "sample %d ", sample);
    }
    sp_text_print(text, "%s the %s test: ", passed ? "passed" : "rejected by", name);
}

static const char *name_of(sp_compare compare)
{
    static const char *const names[] = {"NEVER",   "LESS",      "EQUAL",         "LESS_EQUAL",
                                        "GREATER", "NOT_EQUAL", "GREATER_EQUAL", "ALWAYS"};
    return names[compare - SP_COMPARE_NEVER];
}

static void add_depth(sp_text *text, const sp_cpu_pass *pass, int32_t stored)
{
    float depth = (float)stored / pass->depth_scale;
    if (pass->float_depth) {
        memcpy(&depth, &stored, sizeof depth);
    }
    add_float(text, depth, pass->float_depth ? 9 : 8); // Enough to tell any two apart.
}

void sp_cpu_trace_test(sp_text *text, const sp_cpu_pass *pass, const sp_cpu_draw *draw,
                       const sp_traced_test *test)
{
    const sp_linked_pipeline *state = &draw->pipeline->state;
    if (draw->tests_stencil) {
        const sp_stencil_face *face = test->back ? &state->stencil.back : &state->stencil.front;
        int mask = state->stencil.read_mask;
        begin_test(text, pass, test->sample, "stencil", test->stencil_passed);
        sp_text_print(text, "%d %s %d", draw->stencil_reference & mask, name_of(face->compare),
                      (int)test->old_stencil & mask);
        if ((test->new_stencil ^ test->old_stencil) & UINT8_MAX) {
            sp_text_print(text, "; the stencil becomes %d", (int)test->new_stencil & UINT8_MAX);
        }
        sp_text_print(text, "\n");
    }
    if (draw->tests_depth && test->stencil_passed) {
        begin_test(text, pass, test->sample, "depth", test->passed);
        add_depth(text, pass, test->depth);
        sp_text_print(text, " %s ", name_of(state->depth.compare));
        add_depth(text, pass, test->old_depth);
        sp_text_print(text, "\n");
    }
}

// --- The pixel shader ---

void sp_cpu_trace_inputs(sp_text *text, const sp_cpu_pipeline *pipeline, const sp_batch *batch,
                         int lane, int flat_lane)
{
    const sp_shader *shader = pipeline->state.shaders[SP_PIXEL_STAGE];
    for (size_t i = 0; i < SP_COUNT_OF(system_inputs); i++) {
        const system_value *input = &system_inputs[i];
        unsigned read =
            pipeline->pixel->system_read >> input->row & ((1u << input->components) - 1);
        if (read || (input->row == SP_ROW_SAMPLE_INDEX && shader->per_sample)) {
            sp_text_print(text, "      in %s", input->name);
            add_lane(text, input->type, &batch->system[input->row], input->components,
                     read ? read : 1, lane);
        }
    }
    for (int i = 0; i < shader->input_count; i++) {
        const sp_shader_variable *input = &shader->inputs[i];
        unsigned read = pipeline->pixel->inputs_read >> (4 * i) & SP_CHANNEL_ALL;
        if (read) {
            sp_text_print(text, "      in %s%d", input->semantic, input->semantic_index);
            add_lane(text, input->type, &batch->inputs[4 * i], input->components, read,
                     input->interpolation == SP_INTERPOLATE_FLAT ? flat_lane : lane);
        }
    }
}

static void note_print(sp_trace_note *note, const sp_shader_message *printed,
                       const uint32_t *arguments)
{
    if (note->prints >= SP_MAX_NOTED_PRINTS) {
        if (note->prints == SP_MAX_NOTED_PRINTS) {
            sp_text_print(&note->text, "      " SP_PRINTF_PREFIX "the rest is left out\n");
            note->prints++;
        }
        return;
    }
    note->prints++;
    char line[SP_PRINT_LINE_SIZE];
    sp_cpu_format_message(printed, arguments, line);
    sp_text_print(&note->text, "      " SP_PRINTF_PREFIX "%s: %s\n", printed->place, line);
}

void sp_cpu_trace_print(sp_trace_note *note, const sp_batch *batch, int message, int lane)
{
    const sp_shader_message *printed =
        &note->draw->pipeline->state.shaders[SP_PIXEL_STAGE]->messages[message];
    uint32_t arguments[SP_MAX_PRINT_ARGUMENTS] = {0};
    for (size_t i = 0; printed->types[i]; i++) {
        arguments[i] = batch->system[SP_ROW_ARGUMENTS + i].u[lane];
    }
    note_print(note, printed, arguments);
}

void sp_cpu_trace_thread_print(sp_cpu_tracer *tracer, const sp_printed_line *line)
{
    if (line->who[0] == 0 && line->who[1] == (uint32_t)tracer->y &&
        line->who[2] == (uint32_t)tracer->x) {
        note_print(&tracer->thread, &line->shader->messages[line->message], line->arguments);
    }
}

void sp_cpu_trace_outputs(sp_text *text, const sp_shader *shader, const sp_batch *batch, int lane)
{
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        if (shader->target_components[i]) {
            sp_text_print(text, "      out SV_Target%d", i);
            add_lane(text, shader->target_types[i], &batch->outputs[4 * i],
                     shader->target_components[i], SP_CHANNEL_ALL, lane);
        }
    }
    if (shader->writes_depth) {
        sp_text_print(text, "      out SV_Depth");
        add_lane(text, SP_SCALAR_FLOAT, &batch->system[SP_ROW_DEPTH], 1, 1, lane);
    }
    if (shader->system_outputs >> SP_SYSTEM_COVERAGE & 1) {
        sp_text_print(text, "      out SV_Coverage");
        add_lane(text, SP_SCALAR_UINT, &batch->system[SP_ROW_NEW_COVERAGE], 1, 1, lane);
    }
}

// --- Targets ---

static sp_scalar_type type_of(const sp_cpu_texture *texture)
{
    sp_encoding encoding = texture->layout.encoding;
    return encoding == SP_ENCODE_UINT  ? SP_SCALAR_UINT
           : encoding == SP_ENCODE_INT ? SP_SCALAR_INT
                                       : SP_SCALAR_FLOAT;
}

// Ends a line with a value for each sample, or with one if they agree.
static void add_samples(sp_text *text, sp_scalar_type type, int channels, int samples,
                        uint32_t words[SP_MAX_SAMPLES][4])
{
    bool differ = false;
    for (int i = 1; i < samples; i++) {
        differ |= memcmp(words[i], words[0], (size_t)channels * sizeof(uint32_t)) != 0;
    }
    for (int i = 0; i < (differ ? samples : 1); i++) {
        add_vector(text, type, words[i], channels, SP_CHANNEL_ALL);
    }
    sp_text_print(text, "%s\n", differ ? ", by sample" : "");
}

void sp_cpu_trace_color(sp_text *text, const sp_cpu_pass *pass, int target,
                        uint32_t words[SP_MAX_SAMPLES][4])
{
    const sp_cpu_texture *texture = pass->colors[target].texture;
    sp_text_print(text, "      target %d becomes", target);
    add_samples(text, type_of(texture), texture->channels, pass->info.samples, words);
}

static void read_texel(const sp_cpu_texture *texture, const void *kept, uint32_t words[4])
{
    uint32_t texel[4];
    if (sp_format_describe(texture->format)->depth) {
        memcpy(words, kept, sizeof *words);
        return;
    }
    sp_cpu_read_row(texture, kept, texel, 1);
    if (type_of(texture) == SP_SCALAR_FLOAT) {
        sp_color color;
        sp_texels_read(texture->format, texel, &color, 1);
        memcpy(words, &color, sizeof color);
        return;
    }
    int64_t numbers[4];
    sp_integers_read(texture->format, texel, numbers, 1);
    for (int i = 0; i < 4; i++) {
        words[i] = (uint32_t)numbers[i];
    }
}

// A line for each of the first layers, which begins with `label`.
static void add_texels(sp_text *text, const char *label, const sp_cpu_texture *texture,
                       sp_texture_origin at, int layers)
{
    bool depth = sp_format_describe(texture->format)->depth;
    for (int layer = 0; layer < layers && layer < MAX_LISTED_LAYERS; layer++) {
        uint32_t words[SP_MAX_SAMPLES][4] = {0};
        for (int sample = 0; sample < texture->extent.samples; sample++) {
            int kept = sp_cpu_layer(texture, at.layer + layer, sample);
            read_texel(texture, sp_cpu_texel(texture, at.mip, kept, at.x, at.y), words[sample]);
        }
        sp_text_print(text, "%s", label);
        if (layers > 1) {
            sp_text_print(text, ", layer %d,", layer);
        }
        sp_text_print(text, " is");
        add_samples(text, depth ? SP_SCALAR_FLOAT : type_of(texture), depth ? 1 : texture->channels,
                    texture->extent.samples, words);
    }
}

void sp_cpu_trace_targets(sp_text *text, const sp_cpu_round *round, bool ended)
{
    const sp_cpu_pass *pass = &round->pass;
    const char *when = ended ? "afterwards" : "beforehand";
    int x = round->tracer->x;
    int y = round->tracer->y;
    char label[64];
    for (int i = 0; i < pass->info.color_count; i++) {
        const sp_cpu_color_target *target = &pass->colors[i];
        const sp_cpu_texture *texture = target->texture;
        snprintf(label, sizeof label, "  %s, target %d", when, i);
        if (!target->keep) {
            sp_text_print(text, "  target %d is cleared to", i);
            add_vector(text, type_of(texture), target->clear, texture->channels, SP_CHANNEL_ALL);
            sp_text_print(text, "\n");
        } else if (ended && target->resolve) {
            add_texels(text, label, target->resolve, (sp_texture_origin){x, y}, 1);
        } else {
            add_texels(text, label, texture, (sp_texture_origin){x, y, target->mip, target->layer},
                       pass->info.layers);
        }
    }
    if (pass->depth && !pass->keep_depth) {
        sp_text_print(text, "  depth is cleared to %g\n", (double)pass->clear_depth);
    } else if (pass->depth && !(ended && pass->discard_depth)) {
        snprintf(label, sizeof label, "  %s, depth", when);
        add_texels(text, label, pass->depth, (sp_texture_origin){x, y, 0, pass->depth_layer},
                   pass->info.layers);
    }
}
