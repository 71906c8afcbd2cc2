#include "scene/billboards/particle.h"

#include "base/hash.h"
#include "math/basis.h"
#include "scene/billboards/set.h"

#include <southpaw/random.h>

enum {
    MOST_FRAMES_ACROSS = 4096 // Then a float still counts all of a sheet's frames.
};

static const float DEFAULT_SIZE = 0.25f;
static const sp_color DEFAULT_COLORS[SP_MAX_PARTICLE_KEYS] = {
    {1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 0.5f}, {1, 1, 1, 0}};

// --- Descriptors ---

static bool check_share(const char *field, float share)
{
    return (share >= 0 && share <= 1) || sp_fail("%s is %g, but must be from 0 to 1", field, share);
}

static bool check_start(const sp_emitter_desc *desc)
{
    return sp_check_vec3("position", desc->position) && sp_check_amount("life", desc->life) &&
           check_share("variation", desc->variation) && sp_check_amount("box.x", desc->box.x) &&
           sp_check_amount("box.y", desc->box.y) && sp_check_amount("box.z", desc->box.z) &&
           sp_check_amount("radius", desc->radius);
}

static bool check_motion(const sp_emitter_desc *desc)
{
    return sp_check_vec3("velocity", desc->velocity) &&
           ((desc->spread >= 0 && desc->spread <= SP_PI) ||
            sp_fail("spread is %g, but must be in radians, from 0 to pi", desc->spread)) &&
           check_share("inherit", desc->inherit) && sp_check_vec3("gravity", desc->gravity) &&
           sp_check_amount("drag", desc->drag) && sp_check_amount("spin", desc->spin) &&
           sp_check_amount("stretch", desc->stretch);
}

static bool check_frames(const char *field, int count)
{
    return (count >= 0 && count <= MOST_FRAMES_ACROSS) ||
           sp_fail("%s is %d, but must be from 1 to %d", field, count, MOST_FRAMES_ACROSS);
}

static bool count_keys(sp_particle_kind *kind)
{
    for (int i = 0; i < SP_MAX_PARTICLE_KEYS; i++) {
        float size = kind->desc.sizes[i];
        sp_color color = kind->desc.colors[i];
        if (!sp_check_amount("size", size) || !sp_check_color("color", color)) {
            return sp_fail("key %d: %s", i, sp_error());
        }
        kind->size_count = size != 0 ? i + 1 : kind->size_count;
        if (!sp_vec3_is_zero(sp_color_rgb(color)) || color.a != 0) {
            kind->color_count = i + 1;
        }
    }
    return true;
}

bool sp_particle_kind_from(const sp_emitter_desc *desc, sp_particle_kind *kind)
{
    *kind = (sp_particle_kind){.desc = *desc};
    if (!check_start(desc) || !check_motion(desc) || !check_frames("columns", desc->columns) ||
        !check_frames("rows", desc->rows) || !count_keys(kind)) {
        return false;
    }
    kind->desc.name = NULL;
    kind->desc.life = sp_or(desc->life, 1);
    kind->desc.columns = desc->columns ? desc->columns : 1;
    kind->desc.rows = desc->rows ? desc->rows : 1;
    if (!kind->size_count) {
        kind->desc.sizes[kind->size_count++] = DEFAULT_SIZE;
    }
    if (!kind->color_count) {
        memcpy(kind->desc.colors, DEFAULT_COLORS, sizeof DEFAULT_COLORS);
        kind->color_count = SP_MAX_PARTICLE_KEYS;
    }
    return true;
}

// --- Birth ---

// A unit vector within an angle of +Z. Equal bands of a sphere's height have equal areas.
static sp_vec3 within_cone(sp_random *random, float angle)
{
    float z = sp_random_between(random, sp_cos(angle), 1);
    float around = sp_random_between(random, 0, 2 * SP_PI);
    float radius = sqrtf(1 - z * z);
    return (sp_vec3){radius * sp_cos(around), radius * sp_sin(around), z};
}

static sp_vec3 start_position(const sp_emitter_desc *desc, sp_random *random)
{
    sp_vec3 half = sp_vec3_scale(desc->box, 0.5f);
    sp_vec3 in_box = sp_random_point(random, (sp_bounds){sp_vec3_scale(half, -1), half});
    // A ball's volume grows as the cube of its radius.
    float distance = desc->radius * sp_pow(sp_random_between(random, 0, 1), 1.0f / 3);
    return sp_vec3_step(in_box, within_cone(random, SP_PI), distance);
}

static sp_vec3 start_velocity(const sp_emitter_desc *desc, sp_random *random)
{
    sp_basis basis = sp_basis_look(desc->velocity, (sp_vec3){0, 1, 0});
    sp_vec3 way = sp_vec3_scale(within_cone(random, desc->spread), sp_vec3_length(desc->velocity));
    sp_vec3 sideways = sp_vec3_step(sp_vec3_scale(basis.right, way.x), basis.up, way.y);
    return sp_vec3_step(sideways, basis.forward, way.z);
}

static float vary(const sp_emitter_desc *desc, sp_random *random)
{
    return 1 - sp_random_between(random, 0, desc->variation);
}

sp_particle sp_particle_spawn(const sp_particle_kind *kind, uint64_t serial, double birth,
                              const sp_mat4 *world, sp_vec3 motion)
{
    const sp_emitter_desc *desc = &kind->desc;
    const uint64_t identity[2] = {desc->seed, serial};
    sp_random random = {sp_hash_bytes(identity, sizeof identity)};
    sp_particle particle = {.birth = birth, .scale = sp_greatest_scale(world)};
    particle.life = desc->life * vary(desc, &random);
    particle.size = particle.scale * vary(desc, &random);
    particle.origin = sp_affine_point(world, start_position(desc, &random));
    float speed = vary(desc, &random);
    sp_vec3 velocity = sp_vec3_scale(start_velocity(desc, &random), speed);
    particle.velocity = sp_vec3_step(sp_narrow(sp_affine_direction(world, sp_widen(velocity))),
                                     motion, desc->inherit);
    if (desc->spin != 0) {
        particle.rotation = sp_random_between(&random, -SP_PI, SP_PI);
        particle.spin = desc->spin * sp_random_between(&random, -1, 1);
    }
    return particle;
}

// --- Age ---

// With dv/dt = gravity - drag v, a particle moves by velocity * coast + gravity * fall, where
//     coast = (1 - exp(-drag t)) / drag   and   fall = (t - coast) / drag.
typedef struct flight {
    float coast;
    float fall;
} flight;

static flight fly(float drag, float age)
{
    // Below this the formulas cancel most of their digits, and Taylor's series loses none.
    const float series_limit = 0.25f;
    float x = drag * age;
    if (x < series_limit) {
        float fall = age * age / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6))));
        return (flight){age - drag * fall, fall};
    }
    float coast = (1 - sp_exp(-x)) / drag;
    return (flight){coast, (age - coast) / drag};
}

typedef struct key_pair {
    int before;
    int after;
    float share; // Of the way between them.
} key_pair;

static key_pair keys_at(int count, float progress)
{
    float place = progress * (float)(count - 1);
    int before = (int)place;
    return (key_pair){before, before + 1 < count ? before + 1 : before, place - (float)before};
}

static sp_rect frame_at(const sp_emitter_desc *desc, float progress)
{
    int frames = desc->columns * desc->rows;
    int frame = (int)sp_clamp(progress * (float)frames, 0, (float)(frames - 1));
    int row = frame / desc->columns;
    sp_vec2 size = {1 / (float)desc->columns, 1 / (float)desc->rows};
    return (sp_rect){(float)(frame % desc->columns) * size.x, (float)row * size.y, size.x, size.y};
}

sp_billboard sp_particle_at(const sp_particle_kind *kind, const sp_particle *particle, float age)
{
    const sp_emitter_desc *desc = &kind->desc;
    flight moved = fly(desc->drag, age);
    sp_vec3 gravity = sp_vec3_scale(desc->gravity, particle->scale);
    sp_vec3 velocity = sp_vec3_step(sp_vec3_scale(particle->velocity, 1 - desc->drag * moved.coast),
                                    gravity, moved.coast);
    float progress = age / particle->life;
    key_pair sizes = keys_at(kind->size_count, progress);
    key_pair colors = keys_at(kind->color_count, progress);
    float size =
        particle->size * sp_lerp(desc->sizes[sizes.before], desc->sizes[sizes.after], sizes.share);
    return (sp_billboard){
        .position = sp_vec3_step(sp_vec3_step(particle->origin, particle->velocity, moved.coast),
                                 gravity, moved.fall),
        .size = {size, size},
        .rotation = particle->rotation + particle->spin * age,
        .color =
            sp_color_lerp(desc->colors[colors.before], desc->colors[colors.after], colors.share),
        .uv = frame_at(desc, progress),
        .stretch = sp_vec3_scale(velocity, desc->stretch),
    };
}
