#include "desktop.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t server;

pid_t start_process(const char *const *arguments)
{
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(EXIT_FAILURE);
    }
    assert_true(process > 0);
    return process;
}

void finish_program(pid_t process)
{
    int status;
    assert_int_equal(waitpid(process, &status, 0), process);
    assert_int_equal(status, 0);
}

// Xvfb picks a free display, and writes its number when it is ready.
static int start_server(bool dense)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char descriptor[16];
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    server = start_program("Xvfb", "-displayfd", descriptor, "-nolisten", "tcp", "-noreset",
                           "-extension", "GLX", "-screen", "0",
                           dense ? "2560x1920x24" : "1280x960x24", "-dpi", dense ? "192" : "96");
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    char display[16] = ":";
    bool started = fgets(display + 1, sizeof display - 1, output);
    fclose(output);
    display[strcspn(display, "\n")] = 0;
    setenv("DISPLAY", display, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    // Through RandR, Xvfb reports a monitor of no size, which hides the density.
    setenv("SDL_VIDEO_X11_XRANDR", dense ? "0" : "1", true);
    // Keeps SDL from the developer's input method.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    unsetenv("XMODIFIERS");
    return !started;
}

int desktop_start(void **state)
{
    (void)state;
    return start_server(false);
}

int desktop_start_dense(void **state)
{
    (void)state;
    return start_server(true);
}

int desktop_stop(void **state)
{
    (void)state;
    kill(server, SIGTERM);
    return waitpid(server, NULL, 0) != server;
}

void xdotool(const char *title, const char *commands)
{
    const char *arguments[128] = {"timeout", "60", "xdotool", "search", "--sync", "--name", title};
    int count = 7;
    char words[1024];
    snprintf(words, sizeof words, "%s", commands);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        arguments[count++] = word;
    }
    finish_program(start_process(arguments));
}
