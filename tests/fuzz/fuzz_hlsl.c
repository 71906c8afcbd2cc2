// HLSL, through the front end, the passes and every writer. Nothing is drawn: it may loop for ever.
#include "fuzz/fuzz.h"

#include "base/file.h"
#include "shader/compiler.h"
#include "shader/lanes/lanes.h"

#include <glob.h>
#include <string.h>

enum {
    SPIRV_MAGIC = 0x07230203
};

// The linker sends the search for included files here, so that no input can name a real one.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
bool __wrap_sp_path_find(const char *path);

bool __wrap_sp_path_find(const char *path)
{
    (void)path;
    return false;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

static void check_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    FUZZ_REQUIRE(level == SP_LOG_WARNING && strstr(message, ": warning: "));
}

static bool write_for_cpu(sp_compiled *compiled)
{
    sp_text text = {0};
    bool written = sp_write_c(&compiled->graph, compiled->shader.stage, "fuzzed", &text, &text) &&
                   sp_prepare_to_interpret(&compiled->graph, &compiled->arena, &compiled->shader);
    sp_text_free(&text);
    return written;
}

static bool compile_entry(sp_unit *unit, const sp_entry_point *entry)
{
    sp_compiled compiled = {0};
    bool accepted = sp_compile_entry(unit, entry, &compiled) && write_for_cpu(&compiled);
    if (accepted) {
        FUZZ_REQUIRE(compiled.shader.stage == entry->stage);
        FUZZ_REQUIRE(compiled.shader.spirv[0] == SPIRV_MAGIC && compiled.shader.hlsl[0]);
    }
    sp_compiled_free(&compiled);
    return accepted;
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    char *source = calloc(size + 1, 1);
    FUZZ_REQUIRE(source);
    const sp_shader_desc desc = {
        .path = "fuzzed.hlsl",
        .source = memcpy(source, data, size),
        .defines = (const char *[]){"GIVEN=2", NULL},
        .includes = (sp_shader_include[]){{"self", source}, {0}},
        .logger = {check_warning},
    };
    sp_unit unit = {0};
    sp_entry_points entries = {0};
    bool accepted = sp_unit_open(&unit, &desc) && sp_unit_find_entries(&unit, NULL, &entries);
    for (uint32_t i = 0; accepted && i < entries.count; i++) {
        accepted = compile_entry(&unit, &entries.items[i]);
    }
    sp_unit_close(&unit);
    // A message quotes the source, which libFuzzer soon fills with these very words.
    const char *const fault = "a fault of the compiler";
    FUZZ_REQUIRE(accepted || !strstr(sp_error(), fault) || strstr(source, fault));
    free(source);
    return accepted;
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    glob_t found;
    FUZZ_REQUIRE(glob(SEEDS "/*.hlsl", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        void *source = sp_file_read(found.gl_pathv[i], SP_MAX_SOURCE_BYTES, &size);
        FUZZ_REQUIRE(source);
        add(source, size);
        free(source);
    }
    globfree(&found);
}
