// What a tool needs on Windows to behave as it does under a Unix shell.
#include <windows.h>

// MinGW's start-up code expands *.glb if this is set, which the command prompt does not do.
int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier)

static UINT console_code_page;

// The manifest makes the process's text UTF-8, but a console has a code page of its own.
__attribute__((constructor)) static void switch_console_to_utf8(void)
{
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
}

// The console outlives the process.
__attribute__((destructor)) static void restore_console(void)
{
    SetConsoleOutputCP(console_code_page);
}
