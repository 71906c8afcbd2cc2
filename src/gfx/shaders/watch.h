// Live reload: watch.c finds and compiles what has changed, and swap.c puts it in the pipelines.
#ifndef SP_GFX_SHADERS_WATCH_H
#define SP_GFX_SHADERS_WATCH_H

#include "gfx/device.h"
#include "gfx/shaders/sources.h"

// A shader that the program has named in a pipeline.
typedef struct sp_watched_shader {
    const sp_shader *original; // Retained.
    sp_shader *latest;         // Its last good reload, or NULL.
    sp_shader *candidate;      // Compiled from the present files, and waiting to be swapped in.
    sp_dependencies sources;
    bool in_use;   // A pipeline still names it.
    bool broken;   // The present files have a mistake.
    bool compiled; // In this round.
    bool held;     // It cannot be swapped in this round.
} sp_watched_shader;

typedef struct sp_watch {
    sp_watch_hooks hooks;
    sp_device *device;
    sp_pool files;
    sp_watched_shader *shaders;
    size_t shader_count;
    size_t shader_capacity;
    // Hashes of this round's messages, which the entry points of one file would each repeat.
    uint64_t *said;
    size_t said_count;
    size_t said_capacity;
} sp_watch;

// NULL if the shader is not watched.
sp_watched_shader *sp_watch_find(const sp_watch *watch, const sp_shader *original);

// Warns, once in a round, that sp_error() keeps something from being reloaded.
void sp_watch_refuse(sp_watch *watch, const char *name);

// Swaps in each candidate that links, unless it comes from the same edit as one that does not.
void sp_watch_swap(sp_watch *watch);

#endif
