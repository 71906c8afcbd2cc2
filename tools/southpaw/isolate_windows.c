#include "isolate.h"

// It is assimp that needs isolating, and Windows has neither that nor fork().
int run_isolated(const char *path, int (*work)(const void *user), const void *user)
{
    (void)path;
    return work(user);
}
