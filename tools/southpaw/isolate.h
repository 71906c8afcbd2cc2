// Work on one model file in a process of its own.
#ifndef SOUTHPAW_TOOL_ISOLATE_H
#define SOUTHPAW_TOOL_ISOLATE_H

// Returns the exit status that `work` returns. Some broken files crash assimp, and that becomes a
// failure that names `path`. The caller must not have started threads.
int run_isolated(const char *path, int (*work)(const void *user), const void *user);

#endif
