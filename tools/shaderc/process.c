#include "shaderc/process.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

// Microsoft's rules: backslashes are doubled only where a quote follows them.
static void append_argument(sp_text *line, const char *argument)
{
    sp_text_print(line, "\"");
    for (const char *at = argument; *at; at++) {
        char next = at[strspn(at, "\\")];
        bool escape = *at == '"' || (*at == '\\' && (next == '"' || next == '\0'));
        sp_text_print(line, "%s%c", escape ? "\\" : "", *at);
    }
    sp_text_print(line, "\" ");
}

static bool run(const char *const *arguments, FILE *log, int *status)
{
    sp_text line = {0};
    for (const char *const *argument = arguments; *argument; argument++) {
        append_argument(&line, *argument);
    }
    wchar_t *wide = line.failed ? NULL : sp_alloc(line.length + 1, sizeof *wide);
    HANDLE output = (HANDLE)_get_osfhandle(_fileno(log));
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = output,
                            .hStdError = output};
    PROCESS_INFORMATION process;
    bool started = wide &&
                   MultiByteToWideChar(CP_UTF8, 0, line.bytes, -1, wide, (int)line.length + 1) &&
                   CreateProcessW(NULL, wide, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process);
    DWORD error = GetLastError();
    free(wide);
    sp_text_free(&line);
    if (!started) {
        return sp_fail("cannot run %s: Windows error %lu", arguments[0], error);
    }
    DWORD code = 1;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &code);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    *status = (int)code;
    return true;
}
#else
#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static bool run(const char *const *arguments, FILE *log, int *status)
{
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        posix_spawn_file_actions_adddup2(&actions, fileno(log), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(log), STDERR_FILENO);
        error =
            posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    int ending = 0;
    while (!error && waitpid(child, &ending, 0) < 0) {
        error = errno == EINTR ? 0 : errno;
    }
    if (error) {
        return sp_fail("cannot run %s: %s", arguments[0], strerror(error));
    }
    if (!WIFEXITED(ending)) {
        return sp_fail("%s was killed by signal %d", arguments[0], WTERMSIG(ending));
    }
    *status = WEXITSTATUS(ending);
    return true;
}
#endif

bool sp_run_process(const char *const *arguments, const char *log, int *status)
{
    FILE *file = sp_file_open(log, "wb");
    if (!file) {
        return false;
    }
    bool ran = run(arguments, file, status);
    fclose(file);
    return ran;
}
