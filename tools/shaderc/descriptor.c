#include "shaderc/descriptor.h"

#include <string.h>

enum {
    WORDS_PER_LINE = 8
};

static void write_variables(const sp_descriptor *descriptor, const sp_variables *list,
                            const char *noun, sp_text *out)
{
    if (list->count == 0) {
        return;
    }
    sp_text_print(out, "static const sp_shader_variable %s_%s[] = {\n", descriptor->symbol, noun);
    for (int i = 0; i < list->count; i++) {
        const sp_variable *variable = &list->items[i];
        const sp_shader_variable *its = &variable->description;
        sp_text_print(out, "    {");
        sp_text_quote(out, variable->semantic, strlen(variable->semantic));
        sp_text_print(out, ", %d, (sp_scalar_type)%d, %d, (sp_interpolation)%d, %d, %u},\n",
                      its->semantic_index, (int)its->type, its->components, (int)its->interpolation,
                      its->centroid, sp_location_word(descriptor->vulkan, variable->id));
    }
    sp_text_print(out, "};\n\n");
}

static void write_code(const sp_descriptor *descriptor, sp_text *out)
{
    sp_text_print(out, "static const uint32_t %s_spirv[] = {", descriptor->symbol);
    for (size_t i = 0; i < descriptor->vulkan->word_count; i++) {
        sp_text_print(out, "%s0x%X,", i % WORDS_PER_LINE ? " " : "\n    ",
                      descriptor->vulkan->words[i]);
    }
    sp_text_print(out, "\n};\n\nstatic const char *const %s_hlsl[] = {\n", descriptor->symbol);
    for (const char *line = descriptor->hlsl; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        sp_text_print(out, "    ");
        sp_text_quote(out, line, length);
        sp_text_print(out, ",\n");
        line += length;
    }
    sp_text_print(out, "    NULL,\n};\n\n");
}

static void write_registers(const sp_shader *shader, sp_text *out)
{
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        if (shader->target_components[i]) {
            sp_text_print(out, "    .target_components[%d] = %d,\n", i,
                          shader->target_components[i]);
        }
    }
    for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i]) {
            sp_text_print(out, "    .constant_sizes[%d] = %u,\n", i, shader->constant_sizes[i]);
        }
    }
    for (int i = 0; i < SP_MAX_TEXTURE_SLOTS; i++) {
        if (shader->texture_mask >> i & 1) {
            sp_text_print(out, "    .texture_kinds[%d] = (sp_texture_kind)%d,\n", i,
                          (int)shader->texture_kinds[i]);
        }
    }
    sp_text_print(out,
                  "    .texture_mask = 0x%X,\n    .compared_texture_mask = 0x%X,\n"
                  "    .sampler_mask = 0x%X,\n    .comparison_sampler_mask = 0x%X,\n",
                  shader->texture_mask, shader->compared_texture_mask, shader->sampler_mask,
                  shader->comparison_sampler_mask);
}

void sp_write_descriptor(const sp_descriptor *descriptor, sp_text *out)
{
    const sp_reflection *reflection = descriptor->reflection;
    const sp_shader *shader = &reflection->shader;
    const char *symbol = descriptor->symbol;
    write_variables(descriptor, &reflection->inputs, "inputs", out);
    write_variables(descriptor, &reflection->outputs, "outputs", out);
    write_code(descriptor, out);
    sp_text_print(out, "SP_DECLARE_CPU_SHADERS(%s)\n\n", symbol);
    sp_text_print(out, "const sp_shader %s = {\n    .abi = 0x%Xu,\n    .name = ", symbol,
                  SP_SHADER_ABI);
    sp_text_quote(out, descriptor->name, strlen(descriptor->name));
    sp_text_print(out, ",\n    .stage = %s,\n",
                  shader->stage == SP_STAGE_VERTEX ? "SP_STAGE_VERTEX" : "SP_STAGE_PIXEL");
    if (reflection->inputs.count) {
        sp_text_print(out, "    .inputs = %s_inputs,\n    .input_count = %d,\n", symbol,
                      reflection->inputs.count);
    }
    if (reflection->outputs.count) {
        sp_text_print(out, "    .outputs = %s_outputs,\n    .output_count = %d,\n", symbol,
                      reflection->outputs.count);
    }
    sp_text_print(out, "    .discards = %d,\n    .writes_depth = %d,\n", shader->discards,
                  shader->writes_depth);
    write_registers(shader, out);
    sp_text_print(out,
                  "    .spirv = %s_spirv,\n    .spirv_words = %zu,\n    .hlsl = %s_hlsl,\n"
                  "    .cpu = {SP_CPU_SHADERS(%s)},\n};\n\n",
                  symbol, descriptor->vulkan->word_count, symbol, symbol);
}
