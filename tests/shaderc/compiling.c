#include "compiling.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_TEXT = 1 << 20,
    MAX_ARGUMENTS = 32,
};

void write_text(const char *path, const char *text)
{
    assert_ok(sp_file_write(path, text, strlen(text)));
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *read_text(const char *path)
{
    static char text[MAX_TEXT + 1];
    size_t size = 0;
    char *bytes = sp_file_read(path, MAX_TEXT, &size);
    assert_ok(bytes);
    memcpy(text, bytes, size + 1);
    free(bytes);
    return text;
}

int run(const char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    assert_int_equal(posix_spawn_file_actions_init(&actions), 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "log.txt",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int error =
        posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT && strstr(arguments[0], "-NOTFOUND")) {
        skip();
    }
    assert_int_equal(error, 0);
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(WIFEXITED(ending));
    return WEXITSTATUS(ending);
}

int run_shaderc(const char *const *arguments)
{
    const char *all[MAX_ARGUMENTS] = {TEST_SHADERC, "-o", "out"};
    for (size_t count = 3; *arguments; count++) {
        all[count] = *arguments++;
    }
    return run(all);
}

void compile(const char *source)
{
    write_text("x.hlsl", source);
    if (run_shaderc(ARGUMENTS("--keep", "x.hlsl")) != 0) {
        fail_msg("%s", read_text("log.txt"));
    }
}

void assert_file_has(const char *path, const char *text)
{
    if (!strstr(read_text(path), text)) {
        fail_msg("%s lacks \"%s\":\n%.2000s", path, text, read_text(path));
    }
}

void assert_file_lacks(const char *path, const char *text)
{
    if (strstr(read_text(path), text)) {
        fail_msg("%s has \"%s\":\n%.2000s", path, text, read_text(path));
    }
}
