#include "app/arguments.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

#include <shellapi.h>

static char *narrow(const wchar_t *wide, UINT code_page)
{
    int size = WideCharToMultiByte(code_page, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = sp_alloc((size_t)size + 1, 1);
    if (text) {
        WideCharToMultiByte(code_page, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}

// main() receives its arguments in the ANSI code page, which has lost most of Unicode. They are
// told from ones that the caller made up by position and content. __argv cannot tell, because a
// DLL's C runtime need not be the program's.
static char *copy_argument(const char *argument, int from_end)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char *as_received = wide && from_end <= count ? narrow(wide[count - from_end], CP_ACP) : NULL;
    bool from_main = as_received && strcmp(argument, as_received) == 0;
    char *copy = from_main ? narrow(wide[count - from_end], CP_UTF8) : sp_copy_text(argument);
    free(as_received);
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
