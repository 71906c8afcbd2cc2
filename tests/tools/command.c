#include "tools/command.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TEXT_SIZE = 65536
};

static char output[TEXT_SIZE];
static char errors[TEXT_SIZE];
static int terminal = -1;

void use_terminal_once(void)
{
    terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
}

static void take_text(int file, char *text)
{
    assert_true(file >= 0);
    size_t length = 0;
    for (ssize_t count; (count = read(file, text + length, TEXT_SIZE - 1 - length)) > 0;) {
        length += count;
    }
    text[length] = '\0';
    close(file);
}

int run_words(const char *const *words)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY;
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "output.txt", flags, 0644);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO,
                                     terminal < 0 ? "errors.txt" : ptsname(terminal), flags, 0644);
    pid_t child;
    const char *program = strcmp(words[0], "southpaw") == 0 ? SP_COMMAND : words[0];
    int failure = posix_spawnp(&child, program, &files, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure == ENOENT && program == words[0]) {
        skip();
    }
    int status = 0;
    assert_true(!failure && waitpid(child, &status, 0) == child && WIFEXITED(status));
    take_text(open("output.txt", O_RDONLY), output);
    take_text(terminal < 0 ? open("errors.txt", O_RDONLY) : terminal, errors);
    terminal = -1;
    return WEXITSTATUS(status);
}

void assert_status(int actual, int expected, const char *file, int line)
{
    if (actual != expected) {
        print_error("the exit status is %d, not %d: %s", actual, expected, errors);
        _fail(file, line);
    }
}

const char *last_output(void)
{
    return output;
}

const char *last_errors(void)
{
    return errors;
}

void assert_text_has(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in: %s\n", part, text);
        _fail(file, line);
    }
}

size_t count_files(const char *pattern)
{
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}
