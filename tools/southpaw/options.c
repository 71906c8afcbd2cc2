#include "options.h"

#include "command.h"

#include <stdlib.h>

static bool parse_backend(const sp_value_kind *kind, const char *text, void *value)
{
    (void)kind;
    return sp_backend_parse(text, value);
}

const sp_value_kind NAME_VALUE = {sp_read_text, "NAME"};
const sp_value_kind PATH_VALUE = {sp_read_text, "PATH"};
const sp_value_kind BACKEND_VALUE = {parse_backend, "NAME", "auto, d3d11, vulkan or cpu"};

bool read_command_line(sp_command_line *line, int argc, char **argv)
{
    bool is_read = sp_read_command_line(line, argc, argv);
    if (!is_read && line->status != EXIT_SUCCESS) {
        report("%s (see --help)", line->error);
    }
    return is_read;
}
