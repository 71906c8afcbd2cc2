#include "app/arguments.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

#include <shellapi.h>

static char *to_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = sp_alloc((size_t)size + 1, 1);
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}

// main() receives its arguments in the ANSI code page, which has lost most of Unicode. They are
// told from ones that the caller made up by position and content, since the start-up code of
// MinGW-w64 passes a copy.
static char *copy_argument(const char *argument, int from_end)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    bool from_main = wide && __argv && from_end <= count && from_end <= __argc &&
                     strcmp(argument, __argv[__argc - from_end]) == 0;
    char *copy = from_main ? to_utf8(wide[count - from_end]) : sp_copy_text(argument);
    LocalFree(wide);
    return copy;
}
#else
static char *copy_argument(const char *argument, int from_end)
{
    (void)from_end;
    return sp_copy_text(argument);
}
#endif

char **sp_arguments_copy(int argc, char **argv)
{
    char **arguments = sp_alloc((size_t)argc + 1, sizeof *arguments);
    for (int i = 0; arguments && i < argc; i++) {
        arguments[i] = copy_argument(argv[i] ? argv[i] : "", argc - i);
        if (!arguments[i]) {
            sp_arguments_free(arguments);
            return NULL;
        }
    }
    return arguments;
}

void sp_arguments_free(char **arguments)
{
    for (int i = 0; arguments && arguments[i]; i++) {
        free(arguments[i]);
    }
    free(arguments);
}
