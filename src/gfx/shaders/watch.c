#include "gfx/shaders/watch.h"

#include "base/hash.h"
#include "base/memory.h"
#include "gfx/shaders/create.h"
#include "gfx/shaders/layout.h"
#include "gfx/shaders/life.h"

#include <stdlib.h>
#include <string.h>

// --- Messages ---

static bool is_news(sp_watch *watch, const char *message)
{
    uint64_t hash = sp_hash_bytes(message, strlen(message));
    for (size_t i = 0; i < watch->said_count; i++) {
        if (watch->said[i] == hash) {
            return false;
        }
    }
    if (SP_RESERVE(watch->said, watch->said_capacity, watch->said_count + 1)) {
        watch->said[watch->said_count++] = hash;
    }
    return true;
}

static void pass_on_warning(void *user, sp_log_level level, const char *message)
{
    sp_watch *watch = user;
    if (is_news(watch, message)) {
        sp_log(&watch->device->logger, level, "%s", message);
    }
}

void sp_watch_refuse(sp_watch *watch, const char *name)
{
    if (is_news(watch, sp_error())) {
        sp_log(&watch->device->logger, SP_LOG_WARNING, "%s is not reloaded: %s", name, sp_error());
    }
}

// --- Which shaders are watched ---

sp_watched_shader *sp_watch_find(const sp_watch *watch, const sp_shader *original)
{
    for (size_t i = 0; i < watch->shader_count; i++) {
        if (watch->shaders[i].original == original) {
            return &watch->shaders[i];
        }
    }
    return NULL;
}

static bool mark_in_use(sp_watch *watch, const sp_shader *shader)
{
    sp_watched_shader *known = sp_watch_find(watch, shader);
    if (known) {
        known->in_use = true;
        return true;
    }
    sp_watched_shader added = {.original = shader, .in_use = true};
    bool ready = SP_RESERVE(watch->shaders, watch->shader_capacity, watch->shader_count + 1);
    for (int i = 0; ready && i < shader->file_count; i++) {
        const sp_shader_file *file = &shader->files[i];
        ready = sp_depend_on(&watch->files, &added.sources, file->path, &file->hash, false);
    }
    if (!ready) {
        sp_dependencies_free(&watch->files, &added.sources);
        return false;
    }
    sp_shader_retain(shader);
    watch->shaders[watch->shader_count++] = added;
    return true;
}

static bool survey_pipelines(sp_watch *watch)
{
    for (size_t i = 0; i < watch->shader_count; i++) {
        watch->shaders[i].in_use = false;
    }
    const sp_pool *pipelines = &watch->device->pipelines;
    for (uint32_t slot = 0; slot < pipelines->slot_count; slot++) {
        const sp_pipeline_record *record = sp_pool_at(pipelines, slot);
        for (int stage = 0; record && stage < SP_STAGE_COUNT; stage++) {
            const sp_shader *shader = *sp_pipeline_shader(record->desc, stage);
            if (shader && shader->file_count && !mark_in_use(watch, shader)) {
                return false;
            }
        }
    }
    return true;
}

static void forget(sp_watch *watch, sp_watched_shader *watched)
{
    sp_dependencies_free(&watch->files, &watched->sources);
    sp_shader_destroy(watched->candidate);
    sp_shader_destroy(watched->latest);
    sp_shader_release(watched->original);
}

// One that is merely unused keeps its reload, for the pipelines that are made later.
static void forget_destroyed(sp_watch *watch)
{
    size_t kept = 0;
    for (size_t i = 0; i < watch->shader_count; i++) {
        sp_watched_shader *watched = &watch->shaders[i];
        if (!watched->in_use && sp_shader_is_destroyed(watched->original)) {
            forget(watch, watched);
        } else {
            watch->shaders[kept++] = *watched;
        }
    }
    watch->shader_count = kept;
}

// --- Compiling again ---

static bool came_from(const sp_shader *shader, const sp_shader_file *file)
{
    for (int i = 0; i < shader->file_count; i++) {
        if (shader->files[i].hash == file->hash && strcmp(shader->files[i].path, file->path) == 0) {
            return true;
        }
    }
    return false;
}

// The compiler stops at the first mistake, so after one the last good shader's files stay watched.
static bool list_sources(sp_pool *files, const sp_watched_shader *watched, const sp_unit *unit,
                         sp_dependencies *list)
{
    const sp_shader *good = watched->latest ? watched->latest : watched->original;
    bool listed = true;
    for (uint32_t i = 0; listed && i < unit->files.count; i++) {
        const sp_shader_file *file = &unit->files.items[i];
        listed = sp_depend_on(files, list, file->path, &file->hash, !came_from(good, file));
    }
    for (uint32_t i = 0; listed && i < unit->absent.count; i++) {
        listed = sp_depend_on(files, list, unit->absent.items[i], NULL, false);
    }
    for (int i = 0; listed && watched->broken && i < good->file_count; i++) {
        listed = sp_depend_on_present(files, list, good->files[i].path, good->files[i].hash);
    }
    return listed;
}

static void compile_again(sp_watch *watch, sp_watched_shader *watched)
{
    const sp_shader *original = watched->original;
    sp_shader_desc desc = original->origin;
    desc.logger = (sp_logger){pass_on_warning, watch};
    sp_unit unit = {0};
    sp_shader_destroy(watched->candidate);
    watched->candidate = sp_shader_compile(&desc, &unit);
    watched->compiled = true;
    watched->broken = !watched->candidate ||
                      !(desc.reflected || sp_check_same_layout(original, watched->candidate));
    if (watched->broken) {
        sp_watch_refuse(watch, original->name);
        sp_shader_destroy(watched->candidate);
        watched->candidate = NULL;
    }
    // Without memory for the new list the old one stays, and the next frame tries again.
    sp_dependencies sources = {0};
    if (list_sources(&watch->files, watched, &unit, &sources)) {
        sp_dependencies_free(&watch->files, &watched->sources);
        watched->sources = sources;
    } else {
        sp_dependencies_free(&watch->files, &sources);
    }
    sp_unit_close(&unit);
}

// On another machine an installed include may be there, and differ, while the shader's file is not.
static bool has_source(const sp_shader *shader)
{
    sp_file_stamp stamp;
    return shader->origin.source || sp_file_get_stamp(shader->origin.path, &stamp);
}

// --- The hooks ---

static void check(sp_watch_hooks *hooks)
{
    sp_watch *watch = (sp_watch *)hooks;
    if (hooks->pipelines_changed && !survey_pipelines(watch)) {
        return;
    }
    hooks->pipelines_changed = false;
    forget_destroyed(watch);
    sp_poll_files(&watch->files);
    watch->said_count = 0;
    bool any_compiled = false;
    for (size_t i = 0; i < watch->shader_count; i++) {
        sp_watched_shader *watched = &watch->shaders[i];
        watched->compiled = false;
        if (watched->in_use && sp_dependencies_changed(&watch->files, &watched->sources) &&
            has_source(watched->original)) {
            compile_again(watch, watched);
            any_compiled = true;
        }
    }
    if (any_compiled || hooks->pipeline_lags) {
        sp_watch_swap(watch);
        hooks->pipeline_lags = false;
    }
}

static const sp_shader *latest(const sp_watch_hooks *hooks, const sp_shader *shader)
{
    const sp_watched_shader *watched = sp_watch_find((const sp_watch *)hooks, shader);
    return watched && watched->latest ? watched->latest : shader;
}

static void destroy(sp_watch_hooks *hooks)
{
    sp_watch *watch = (sp_watch *)hooks;
    for (size_t i = 0; i < watch->shader_count; i++) {
        forget(watch, &watch->shaders[i]);
    }
    sp_pool_free(&watch->files);
    free(watch->shaders);
    free(watch->said);
    free(watch);
}

bool sp_device_watch_shaders(sp_device *device)
{
    if (!sp_device_usable(device)) {
        return sp_fail_in(__func__, NULL);
    }
    if (device->watch) {
        return true;
    }
    sp_watch *watch = sp_alloc(1, sizeof *watch);
    if (!watch) {
        return false;
    }
    watch->hooks = (sp_watch_hooks){check, latest, destroy, .pipelines_changed = true};
    watch->device = device;
    watch->files.item_size = sizeof(sp_watched_file);
    device->watch = &watch->hooks;
    return true;
}
