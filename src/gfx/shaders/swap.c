// Replacing shaders behind their pipelines' handles, all or nothing.
#include "gfx/shaders/watch.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_ready(const sp_watched_shader *watched)
{
    return watched && watched->in_use && watched->candidate && !watched->held;
}

// Holds back whatever was changed by the same save as a shader that is held back.
static void spread_holds(sp_watch *watch)
{
    for (bool spread = true; spread;) {
        spread = false;
        for (size_t i = 0; i < watch->shader_count; i++) {
            const sp_watched_shader *cause = &watch->shaders[i];
            for (size_t j = 0; cause->held && j < watch->shader_count; j++) {
                sp_watched_shader *other = &watch->shaders[j];
                if (is_ready(other) &&
                    sp_dependencies_share_edit(&cause->sources, &other->sources)) {
                    other->held = true;
                    spread = true;
                }
            }
        }
    }
}

// A shader that began to read a cbuffer that the program does not bind would fail its draws.
static bool check_bound(const sp_pipeline_record *record,
                        const sp_shader *const shaders[SP_STAGE_COUNT])
{
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        const sp_shader *shader = shaders[stage];
        for (int i = 0; shader && !shader->origin.reflected && i < SP_MAX_CONSTANT_SLOTS; i++) {
            if (shader->constant_sizes[i] && (record->unbound_constants[stage] >> i & 1)) {
                return sp_fail("%s now reads b%d, where the program binds no buffer for its stage",
                               shader->name, i);
            }
        }
    }
    return true;
}

// The program's counts of vertices, its layouts of streamed buffers and its targets rely on these.
static bool check_same_ends(const sp_pipeline_record *before, const sp_pipeline_record *after)
{
    if (before->patch_points != after->patch_points) {
        return sp_fail("its patches had %d control points, and now have %d", before->patch_points,
                       after->patch_points);
    }
    for (int i = 0; i < SP_MAX_STREAM_ELEMENTS; i++) {
        if (before->streamed_components[i] != after->streamed_components[i]) {
            return sp_fail("it streamed %d components of %s, and would now stream %d",
                           before->streamed_components[i],
                           before->desc->stream_output.elements[i].semantic,
                           after->streamed_components[i]);
        }
    }
    uint32_t retyped = sp_differing_targets(before->integers, after->integers) &
                       before->target_mask & after->target_mask;
    return !retyped || sp_fail("SV_Target%d has another type than the program was written for",
                               __builtin_ctz(retyped));
}

static bool build_successor(sp_device *device, const sp_pipeline_record *record,
                            const sp_shader *const shaders[SP_STAGE_COUNT],
                            sp_pipeline_record *rebuilt)
{
    if (!check_bound(record, shaders) ||
        !sp_pipeline_build(device, record->desc, shaders, rebuilt)) {
        return false;
    }
    if (!check_same_ends(record, rebuilt)) {
        sp_pipeline_unbuild(device, rebuilt);
        return false;
    }
    memcpy(rebuilt->unbound_constants, record->unbound_constants, sizeof record->unbound_constants);
    return true;
}

// Leaves `rebuilt` zero if the pipeline stays as it is. Fails if that holds back more shaders.
static bool rebuild(sp_watch *watch, const sp_pipeline_record *record, sp_pipeline_record *rebuilt)
{
    const sp_shader *shaders[SP_STAGE_COUNT];
    sp_watched_shader *watched[SP_STAGE_COUNT];
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        const sp_shader *original = *sp_pipeline_shader(record->desc, stage);
        watched[stage] = sp_watch_find(watch, original);
        shaders[stage] = is_ready(watched[stage]) ? watched[stage]->candidate
                                                  : sp_shader_latest(watch->device, original);
    }
    if (memcmp(shaders, record->shaders, sizeof shaders) == 0 ||
        build_successor(watch->device, record, shaders, rebuilt)) {
        return true;
    }
    bool is_new_fault = watch->hooks.pipeline_lags;
    bool holds_more = false;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        is_new_fault |= watched[stage] && watched[stage]->compiled;
        if (is_ready(watched[stage])) {
            watched[stage]->held = true;
            holds_more = true;
        }
    }
    if (is_new_fault) {
        sp_watch_refuse(watch, record->name);
    }
    return !holds_more;
}

// `rebuilt` has an item for each slot of the device's pipelines. A failure leaves all of them zero.
static bool rebuild_all(sp_watch *watch, sp_pipeline_record *rebuilt)
{
    const sp_pool *pipelines = &watch->device->pipelines;
    for (uint32_t slot = 0; slot < pipelines->slot_count; slot++) {
        const sp_pipeline_record *record = sp_pool_at(pipelines, slot);
        if (record && !rebuild(watch, record, &rebuilt[slot])) {
            while (slot--) {
                sp_pipeline_unbuild(watch->device, &rebuilt[slot]);
            }
            return false;
        }
    }
    return true;
}

static void promote(sp_watch *watch, sp_watched_shader *watched)
{
    sp_shader_destroy(watched->latest);
    watched->latest = watched->candidate;
    watched->candidate = NULL;
    for (size_t i = 0; i < watched->sources.count; i++) {
        watched->sources.items[i].edited = false;
    }
    sp_log(&watch->device->logger, SP_LOG_INFO, "%s is reloaded", watched->original->name);
}

void sp_watch_swap(sp_watch *watch)
{
    sp_device *device = watch->device;
    sp_pipeline_record *rebuilt = sp_alloc(device->pipelines.slot_count, sizeof *rebuilt);
    if (!rebuilt) {
        sp_watch_refuse(watch, "a shader");
        return;
    }
    for (size_t i = 0; i < watch->shader_count; i++) {
        watch->shaders[i].held = watch->shaders[i].in_use && watch->shaders[i].broken;
    }
    do {
        spread_holds(watch);
    } while (!device->native->lost && !rebuild_all(watch, rebuilt));
    for (uint32_t slot = 0; slot < device->pipelines.slot_count; slot++) {
        if (rebuilt[slot].native) {
            sp_pipeline_record *record = sp_pool_at(&device->pipelines, slot);
            sp_pipeline_unbuild(device, record);
            *record = rebuilt[slot];
        }
    }
    free(rebuilt);
    for (size_t i = 0; !device->native->lost && i < watch->shader_count; i++) {
        if (is_ready(&watch->shaders[i])) {
            promote(watch, &watch->shaders[i]);
        }
    }
}
