// When particles are born, and where their emitter was then.
#include "base/hash.h"
#include "base/memory.h"
#include "scene/billboards/particle.h"
#include "scene/billboards/set.h"

#include <stdlib.h>

// More would soon leave the clock too coarse for a frame.
static const float LONGEST_STEP = 1e6f;
// The first is born after half an interval, so that round rates put no birth on a frame's edge.
static const double FIRST_WAIT = 0.5;
// Bursts are numbered apart, so that they do not change the particles that the rate gives.
static const uint64_t FIRST_BURST_SERIAL = UINT64_C(1) << 63;

// The nth particle since the rate was set is born at epoch + (wait + n) / rate.
typedef struct birth_schedule {
    double epoch;
    double wait;
    uint64_t born;
} birth_schedule;

typedef struct sp_emitter {
    sp_particle_kind kind;
    double clock;
    birth_schedule schedule;
    uint64_t serial; // Of the next particle that the rate gives.
    uint64_t burst_count;
    uint32_t clone_count;
    bool updated;
    sp_mat4 world;          // At the last update.
    sp_vec3 motion;         // Its velocity, over the last update that took time.
    sp_particle *particles; // As many as its set has billboards.
    size_t capacity;
} sp_emitter;

void sp_emitter_free(sp_emitter *emitter)
{
    if (emitter) {
        free(emitter->particles);
        free(emitter);
    }
}

static bool reserve(sp_billboard_set *set, size_t count)
{
    return SP_RESERVE(set->items, set->capacity, count) &&
           SP_RESERVE(set->emitter->particles, set->emitter->capacity, count);
}

// Also makes room for all that the rate can keep alive.
static bool accept_rate(sp_billboard_set *set, float rate)
{
    float alive = rate * set->emitter->kind.desc.life;
    return sp_check_amount("rate", rate) &&
           ((rate <= SP_MAX_BILLBOARDS && alive <= SP_MAX_BILLBOARDS) ||
            sp_fail("rate is %g, but neither it nor rate * life may pass %d", rate,
                    SP_MAX_BILLBOARDS)) &&
           reserve(set, (size_t)alive + 2);
}

static bool attach_emitter(sp_billboard_set *set, const sp_particle_kind *kind)
{
    set->emitter = sp_alloc(1, sizeof *set->emitter);
    if (set->emitter) {
        *set->emitter = (sp_emitter){.kind = *kind, .schedule.wait = FIRST_WAIT};
    }
    return set->emitter && accept_rate(set, kind->desc.rate);
}

bool sp_emitter_copy(sp_billboard_set *set, sp_emitter *original)
{
    sp_particle_kind kind = original->kind;
    const uint32_t lineage[2] = {kind.desc.seed, ++original->clone_count};
    kind.desc.seed = (uint32_t)sp_hash_bytes(lineage, sizeof lineage);
    return attach_emitter(set, &kind);
}

sp_object sp_emitter_create(sp_scene *scene, const sp_emitter_desc *desc)
{
    sp_emitter_desc given = desc ? *desc : (sp_emitter_desc){0};
    sp_billboards_desc look = {.material = given.material,
                               .additive = given.additive,
                               .normal = given.normal,
                               .parent = given.parent,
                               .name = given.name};
    sp_particle_kind kind;
    sp_billboard_set *set =
        sp_particle_kind_from(&given, &kind) ? sp_set_create(scene, &look) : NULL;
    if (set && attach_emitter(set, &kind) &&
        sp_object_set_position(scene, set->object, given.position)) {
        return set->object;
    }
    if (set) {
        sp_object_destroy(scene, set->object);
    }
    sp_fail("emitter: %s", sp_error());
    return (sp_object){0};
}

static sp_billboard_set *find_emitter(sp_scene *scene, sp_object object)
{
    sp_billboard_set *set = sp_set_find(scene, object);
    if (set && !set->emitter) {
        sp_fail("it is a set of billboards, not an emitter");
        sp_fail_in_object(sp_set_object(scene, set)->name);
        return NULL;
    }
    return set;
}

// The schedule's n, with its fraction, for a birth at this time.
static double due_at(const sp_emitter *emitter, double time)
{
    return (time - emitter->schedule.epoch) * emitter->kind.desc.rate - emitter->schedule.wait;
}

bool sp_emitter_set_rate(sp_scene *scene, sp_object emitter, float rate)
{
    sp_billboard_set *set = find_emitter(scene, emitter);
    if (!set || !accept_rate(set, rate)) {
        return set && sp_fail_in_object(sp_set_object(scene, set)->name);
    }
    // The part of a particle that is owed carries over, so the rate may be set in every frame.
    sp_emitter *state = set->emitter;
    double wait = (double)state->schedule.born - due_at(state, state->clock);
    state->schedule = (birth_schedule){.epoch = state->clock, .wait = wait};
    state->kind.desc.rate = rate;
    return true;
}

// Makes a particle the set's next billboard, unless it is dead. There must be room.
static void keep_if_alive(sp_billboard_set *set, sp_particle particle)
{
    sp_emitter *emitter = set->emitter;
    float age = (float)(emitter->clock - particle.birth);
    if (age < particle.life) {
        emitter->particles[set->count] = particle;
        set->items[set->count++] = sp_particle_at(&emitter->kind, &particle, fmaxf(age, 0));
    }
}

bool sp_emitter_burst(sp_scene *scene, sp_object emitter, int count)
{
    sp_billboard_set *set = find_emitter(scene, emitter);
    if (!set) {
        return false;
    }
    if (count < 0 || set->count + (size_t)count > SP_MAX_BILLBOARDS) {
        sp_fail("count is %d, but must be from 0, and leave at most %d alive", count,
                SP_MAX_BILLBOARDS);
        return sp_fail_in_object(sp_set_object(scene, set)->name);
    }
    if (!reserve(set, set->count + (size_t)count)) {
        return false;
    }
    sp_emitter *state = set->emitter;
    sp_mat4 world = sp_set_world(scene, set);
    for (int i = 0; i < count; i++) {
        uint64_t serial = FIRST_BURST_SERIAL + state->burst_count++;
        keep_if_alive(set,
                      sp_particle_spawn(&state->kind, serial, state->clock, &world, state->motion));
    }
    sp_set_changed(scene, set);
    return true;
}

static sp_mat4 between(const sp_mat4 *from, const sp_mat4 *to, float share)
{
    sp_mat4 mixed;
    for (int i = 0; i < 16; i++) {
        mixed.m[i / 4][i % 4] = sp_lerp(from->m[i / 4][i % 4], to->m[i / 4][i % 4], share);
    }
    return mixed;
}

// The number of the first particle that is neither born yet, nor born before a time.
static uint64_t first_after(const sp_emitter *emitter, double time)
{
    double due = ceil(due_at(emitter, time));
    return due > (double)emitter->schedule.born ? (uint64_t)due : emitter->schedule.born;
}

// Gives birth to those of the last `seconds`, in which the emitter came to `world`. Those that
// cannot be alive any more are only counted, so a long step costs no more than a life.
static bool give_birth(sp_billboard_set *set, const sp_mat4 *world, float seconds)
{
    sp_emitter *emitter = set->emitter;
    birth_schedule *schedule = &emitter->schedule;
    const sp_emitter_desc *desc = &emitter->kind.desc;
    uint64_t first = first_after(emitter, emitter->clock - desc->life);
    uint64_t end = first_after(emitter, emitter->clock);
    bool room = reserve(set, set->count + (size_t)(end - first));
    for (uint64_t n = first; room && n < end; n++) {
        double birth = schedule->epoch + (schedule->wait + (double)n) / desc->rate;
        float age = (float)(emitter->clock - birth);
        sp_mat4 then = between(world, &emitter->world, age < seconds ? age / seconds : 1);
        uint64_t serial = emitter->serial + (n - schedule->born);
        keep_if_alive(set,
                      sp_particle_spawn(&emitter->kind, serial, birth, &then, emitter->motion));
    }
    emitter->serial += end - schedule->born;
    schedule->born = end;
    return room;
}

static bool update(sp_scene *scene, sp_billboard_set *set, float seconds)
{
    sp_emitter *emitter = set->emitter;
    sp_mat4 world = sp_set_world(scene, set);
    if (!emitter->updated) {
        emitter->updated = true;
        emitter->world = world;
        emitter->schedule.epoch -= emitter->kind.desc.prewarm ? emitter->kind.desc.life : 0;
    }
    if (seconds > 0) {
        sp_vec4 moved = sp_vec4_subtract(sp_row_of(&world, 3), sp_row_of(&emitter->world, 3));
        sp_vec3 motion = sp_vec3_scale(sp_narrow(moved), 1 / seconds);
        emitter->motion = sp_vec3_is_finite(motion) ? motion : (sp_vec3){0};
    }
    emitter->clock += seconds;
    size_t count = set->count;
    set->count = 0;
    for (size_t i = 0; i < count; i++) {
        keep_if_alive(set, emitter->particles[i]);
    }
    bool born = give_birth(set, &world, seconds);
    emitter->world = world;
    if (count || set->count) {
        sp_set_changed(scene, set);
    }
    return born;
}

bool sp_scene_update_particles(sp_scene *scene, float seconds)
{
    if (!sp_scene_exists(scene)) {
        return false;
    }
    if (!(seconds >= 0 && seconds <= LONGEST_STEP)) {
        return sp_fail("seconds is %g, but must be from 0 to %g", seconds, LONGEST_STEP);
    }
    const sp_billboard_sets *sets = sp_sets_of(scene);
    bool updated = true;
    for (size_t slot = 0; sets && slot < sets->slot_count; slot++) {
        sp_billboard_set *set = sp_set_at(scene, slot);
        updated &= !set || !set->emitter || update(scene, set, seconds);
    }
    return updated;
}
