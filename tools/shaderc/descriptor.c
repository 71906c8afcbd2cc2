#include "shaderc/descriptor.h"

#include <inttypes.h>
#include <string.h>

enum {
    WORDS_PER_LINE = 8
};

static void write_string(sp_text *out, const char *before, const char *text)
{
    sp_text_print(out, "%s%s", before, text ? "" : "NULL");
    if (text) {
        sp_text_quote(out, text, strlen(text));
    }
}

static void begin_table(sp_text *out, const char *type, const char *owner, const char *noun)
{
    sp_text_print(out, "static const %s sp_table_%s_%s[] = {\n", type, noun, owner);
}

static void write_strings(const char *const *strings, const char *owner, const char *noun,
                          sp_text *out)
{
    if (!strings) {
        return;
    }
    begin_table(out, "char *const", owner, noun);
    for (; *strings; strings++) {
        write_string(out, "    ", *strings);
        sp_text_print(out, ",\n");
    }
    sp_text_print(out, "    NULL,\n};\n\n");
}

// --- What a file's entry points share ---

static void write_declarations(const sp_shader *shader, const char *prefix, sp_text *out)
{
    begin_table(out, "sp_shader_declaration", prefix, "declarations");
    for (int i = 0; i < shader->declaration_count; i++) {
        const sp_shader_resource *its = &shader->declarations[i].resource;
        write_string(out, "    {{", its->name);
        sp_text_print(out,
                      ", (sp_register_kind)%d, %d, %d, %d, 0, (sp_texture_kind)%d, %d, "
                      "(sp_view_kind)%d}, %d},\n",
                      (int)its->kind, its->slot, its->count, its->size, (int)its->texture_kind,
                      its->comparison, (int)its->view_kind, shader->declarations[i].root);
    }
    sp_text_print(out, "};\n\n");
}

static void write_members(const sp_shader *shader, const char *prefix, sp_text *out)
{
    begin_table(out, "sp_shader_member", prefix, "members");
    for (int i = 0; i < shader->member_count; i++) {
        const sp_shader_member *its = &shader->members[i];
        write_string(out, "    {", its->name);
        write_string(out, ", ", its->type_name);
        sp_text_print(out, ", (sp_member_kind)%d, (sp_scalar_type)%d, %d, %d, %d, ", (int)its->kind,
                      (int)its->type, its->rows, its->columns, its->column_major);
        sp_text_print(out, "%d, %d, %d, %d, %d},\n", its->offset, its->size, its->count,
                      its->stride, its->first_child);
    }
    sp_text_print(out, "};\n\n");
}

static void write_files(const sp_shader *shader, const char *prefix, sp_text *out)
{
    begin_table(out, "sp_shader_file", prefix, "files");
    for (int i = 0; i < shader->file_count; i++) {
        write_string(out, "    {", shader->files[i].path);
        sp_text_print(out, ", 0x%" PRIX64 "u},\n", shader->files[i].hash);
    }
    sp_text_print(out, "};\n\n");
}

void sp_write_shared_tables(const sp_shader *shader, const char *prefix, sp_text *out)
{
    if (shader->declaration_count) {
        write_declarations(shader, prefix, out);
    }
    if (shader->member_count) {
        write_members(shader, prefix, out);
    }
    if (shader->file_count) {
        write_files(shader, prefix, out);
        write_strings(shader->origin.defines, prefix, "defines", out);
        write_strings(shader->origin.include_folders, prefix, "include_folders", out);
    }
}

// --- One entry point ---

static void write_variables(const sp_shader_variable *variables, int count, const char *symbol,
                            const char *noun, sp_text *out)
{
    if (count == 0) {
        return;
    }
    begin_table(out, "sp_shader_variable", symbol, noun);
    for (const sp_shader_variable *its = variables; its < variables + count; its++) {
        write_string(out, "    {", its->semantic);
        sp_text_print(
            out, ", %d, (sp_scalar_type)%d, %d, (sp_interpolation)%d, %d, %u, %d, %d, %d},\n",
            its->semantic_index, (int)its->type, its->components, (int)its->interpolation,
            its->centroid, its->location_word, its->per_sample, its->per_patch, its->stream);
    }
    sp_text_print(out, "};\n\n");
}

static void write_views(const sp_shader *shader, const char *symbol, sp_text *out)
{
    begin_table(out, "sp_shader_view", symbol, "views");
    for (const sp_shader_view *its = shader->views; its < shader->views + shader->view_count;
         its++) {
        sp_text_print(
            out,
            "    {%d, %d, (sp_view_kind)%d, (sp_texture_kind)%d, (sp_scalar_type)%d, %d, 0x%X},\n",
            its->writable, its->slot, (int)its->kind, (int)its->texture_kind, (int)its->type,
            its->stride, its->uses);
    }
    sp_text_print(out, "};\n\n");
}

static void write_messages(const sp_shader *shader, const char *symbol, sp_text *out)
{
    begin_table(out, "sp_shader_message", symbol, "messages");
    for (int i = 0; i < shader->message_count; i++) {
        write_string(out, "    {", shader->messages[i].format);
        write_string(out, ", ", shader->messages[i].types);
        write_string(out, ", ", shader->messages[i].place);
        sp_text_print(out, "},\n");
    }
    sp_text_print(out, "};\n\n");
}

static void write_traits(const sp_shader_traits *its, sp_text *out)
{
    sp_text_print(out, "    .traits = {{%d, %d, %d}, %d, %d, %d, %d, %d, (sp_primitive)%d, %d, ",
                  its->group_size[0], its->group_size[1], its->group_size[2], its->group_words,
                  its->input_points, its->output_points, its->instances, its->streams,
                  (int)its->output, its->counter_clockwise);
    sp_text_print(
        out,
        "(sp_domain)%d, (sp_partitioning)%d, %#.9gf, %d, %d, %d, (sp_depth_bound)%d, %d, %d},\n",
        (int)its->domain, (int)its->partitioning, (double)its->max_factor, its->clip_distances,
        its->cull_distances, its->early_tests, (int)its->depth_bound, its->sample_position,
        its->centroid_position);
}

static void write_spirv(const sp_shader *shader, const char *symbol, sp_text *out)
{
    begin_table(out, "uint32_t", symbol, "spirv");
    for (size_t i = 0; i < shader->spirv_words; i++) {
        bool ends_line = (i + 1) % WORDS_PER_LINE == 0 || i + 1 == shader->spirv_words;
        sp_text_print(out, "%s0x%X,%s", i % WORDS_PER_LINE ? " " : "    ", shader->spirv[i],
                      ends_line ? "\n" : "");
    }
    sp_text_print(out, "};\n\n");
}

// Refers to the table named by a plural, and gives its count.
static void write_list(const char *singular, int count, const char *owner, sp_text *out)
{
    if (count) {
        sp_text_print(out, "    .%ss = sp_table_%ss_%s,\n    .%s_count = %d,\n", singular, singular,
                      owner, singular, count);
    }
}

static void write_registers(const sp_shader *shader, sp_text *out)
{
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        if (shader->target_components[i]) {
            sp_text_print(out, "    .target_components[%d] = %d,\n", i,
                          shader->target_components[i]);
            sp_text_print(out, "    .target_types[%d] = (sp_scalar_type)%d,\n", i,
                          (int)shader->target_types[i]);
        }
    }
    for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i]) {
            sp_text_print(out, "    .constant_sizes[%d] = %u,\n", i, shader->constant_sizes[i]);
        }
    }
    sp_text_print(out, "    .sampler_mask = 0x%X,\n    .comparison_sampler_mask = 0x%X,\n",
                  shader->sampler_mask, shader->comparison_sampler_mask);
}

static void write_origin(const sp_shader_desc *origin, const char *prefix, sp_text *out)
{
    write_string(out, "    .origin.path = ", origin->path);
    write_string(out, ",\n    .origin.entry = ", origin->entry);
    sp_text_print(out, ",\n    .origin.stage = (sp_stages)%d,\n", (int)origin->stage);
    if (origin->defines) {
        sp_text_print(out, "    .origin.defines = sp_table_defines_%s,\n", prefix);
    }
    if (origin->include_folders) {
        sp_text_print(out, "    .origin.include_folders = sp_table_include_folders_%s,\n", prefix);
    }
}

void sp_write_descriptor(const sp_shader *shader, const char *prefix, const char *symbol,
                         sp_text *out)
{
    write_variables(shader->inputs, shader->input_count, symbol, "inputs", out);
    write_variables(shader->outputs, shader->output_count, symbol, "outputs", out);
    if (shader->view_count) {
        write_views(shader, symbol, out);
    }
    if (shader->message_count) {
        write_messages(shader, symbol, out);
    }
    write_spirv(shader, symbol, out);
    write_strings(shader->hlsl, symbol, "hlsl", out);
    sp_text_print(out, "SP_DECLARE_CPU_SHADERS(%s)\n\n", symbol);
    sp_text_print(out, "const sp_shader %s = {\n    .abi = 0x%Xu,\n", symbol, SP_SHADER_ABI);
    write_string(out, "    .name = ", shader->name);
    sp_text_print(out, ",\n    .stage = (sp_stages)%d,\n", (int)shader->stage);
    write_traits(&shader->traits, out);
    sp_text_print(out, "    .system_inputs = 0x%X,\n    .system_outputs = 0x%X,\n",
                  shader->system_inputs, shader->system_outputs);
    write_list("input", shader->input_count, symbol, out);
    write_list("output", shader->output_count, symbol, out);
    sp_text_print(out, "    .discards = %d,\n    .writes_depth = %d,\n", shader->discards,
                  shader->writes_depth);
    sp_text_print(out, "    .per_sample = %d,\n    .lacks_position = %d,\n", shader->per_sample,
                  shader->lacks_position);
    write_registers(shader, out);
    write_list("view", shader->view_count, symbol, out);
    write_list("message", shader->message_count, symbol, out);
    write_list("declaration", shader->declaration_count, prefix, out);
    write_list("member", shader->member_count, prefix, out);
    if (shader->file_count) {
        write_origin(&shader->origin, prefix, out);
        write_list("file", shader->file_count, prefix, out);
    }
    sp_text_print(out,
                  "    .spirv = sp_table_spirv_%s,\n    .spirv_words = %zu,\n"
                  "    .hlsl = sp_table_hlsl_%s,\n    .cpu = {SP_CPU_SHADERS(%s)},\n};\n\n",
                  symbol, shader->spirv_words, symbol, symbol);
}
