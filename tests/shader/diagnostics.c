#include "diagnostics.h"

#include <stdio.h>
#include <string.h>

typedef struct warnings {
    char text[4096];
} warnings;

static void keep_warning(void *user, sp_log_level level, const char *message)
{
    warnings *kept = user;
    size_t length = strlen(kept->text);
    assert_int_equal(level, SP_LOG_WARNING);
    snprintf(kept->text + length, sizeof kept->text - length, "%s\n", message);
}

void check_source(const char *source, const char *message, bool compiles)
{
    warnings kept = {""};
    sp_shader *shader =
        sp_shader_create(&(sp_shader_desc){.source = source, .logger = {keep_warning, &kept}});
    const char *said = shader ? kept.text : sp_error();
    bool is_expected = *message ? strstr(said, message) != NULL : !*said;
    if ((shader != NULL) != compiles || !is_expected) {
        fail_msg("expected \"%s\" of\n%s\nbut got \"%s\"", message, source, said);
    }
    sp_shader_destroy(shader);
}
