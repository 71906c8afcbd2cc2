#include "isolate.h"

#include "command.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

int run_isolated(const char *path, int (*work)(const void *user), const void *user)
{
    // A program that ignores SIGCHLD hands that on, and waitpid() would then learn nothing.
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        exit(finish_output(work(user)));
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        return report("%s: %s", path, strerror(errno));
    }
    if (WIFEXITED(status)) {
        return WEXITSTATUS(status);
    }
    return report("%s: work on this file ended with a signal (%s); it may be damaged, or too large "
                  "or too deeply nested",
                  path, strsignal(WTERMSIG(status)));
}
