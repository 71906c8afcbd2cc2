// write_spirv FILE.hlsl writes ENTRY.spv in the working folder, for each entry point of the file.
#include "shader/compiler.h"

#include <stdio.h>
#include <stdlib.h>

static bool save(const sp_shader *shader, const char *entry)
{
    char path[256];
    snprintf(path, sizeof path, "%s.spv", entry);
    FILE *file = fopen(path, "wb");
    if (!file) {
        return sp_fail("cannot create %s", path);
    }
    size_t written = fwrite(shader->spirv, sizeof *shader->spirv, shader->spirv_words, file);
    return (fclose(file) == 0 && written == shader->spirv_words) ||
           sp_fail("cannot write %s", path);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: write_spirv FILE.hlsl\n", stderr);
        return 2;
    }
    sp_unit unit = {0};
    sp_entry_points entries = {0};
    bool ok = sp_unit_open(&unit, &(sp_shader_desc){argv[1]}) &&
              sp_unit_find_entries(&unit, NULL, &entries);
    for (uint32_t i = 0; ok && i < entries.count; i++) {
        sp_compiled compiled = {0};
        ok = sp_compile_entry(&unit, &entries.items[i], &compiled) &&
             save(&compiled.shader, entries.items[i].name);
        sp_compiled_free(&compiled);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", sp_error());
    }
    sp_unit_close(&unit);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
