#include "gfx/shaders/life.h"

#include "base/error.h"

#include <stdatomic.h>

typedef struct sp_shader_life {
    atomic_size_t references;
    atomic_bool destroyed;
    sp_arena arena; // Holds this struct too.
    sp_shader shader;
} sp_shader_life;

sp_shader *sp_shader_adopt(const sp_shader *shader, sp_arena *arena)
{
    sp_shader_life *life = sp_arena_alloc(arena, 1, sizeof *life);
    if (!life) {
        return NULL;
    }
    atomic_init(&life->references, 1);
    atomic_init(&life->destroyed, false);
    life->shader = *shader;
    life->shader.life = life;
    life->arena = *arena;
    *arena = (sp_arena){0};
    return &life->shader;
}

void sp_shader_retain(const sp_shader *shader)
{
    if (shader && shader->life) {
        atomic_fetch_add(&shader->life->references, 1);
    }
}

void sp_shader_release(const sp_shader *shader)
{
    if (shader && shader->life && atomic_fetch_sub(&shader->life->references, 1) == 1) {
        sp_arena arena = shader->life->arena;
        sp_arena_free(&arena);
    }
}

bool sp_shader_is_destroyed(const sp_shader *shader)
{
    return shader->life && atomic_load(&shader->life->destroyed);
}

void sp_shader_destroy(sp_shader *shader)
{
    if (!shader) {
        return;
    }
    if (shader->life && !atomic_exchange(&shader->life->destroyed, true)) {
        sp_shader_release(shader);
        return;
    }
    sp_fail("%s: %s %s", __func__, shader->name,
            shader->life ? "is already destroyed" : "was built into the program");
    sp_log(NULL, SP_LOG_ERROR, "%s", sp_error());
}
