// One particle. All that is random in it is settled at birth, by its seed, and the rest is a
// function of its age, so no error gathers from step to step.
#ifndef SP_SCENE_BILLBOARDS_PARTICLE_H
#define SP_SCENE_BILLBOARDS_PARTICLE_H

#include <southpaw/billboard.h>

// A checked descriptor, with its defaults filled in.
typedef struct sp_particle_kind {
    sp_emitter_desc desc;
    int size_count; // Of the keys.
    int color_count;
} sp_particle_kind;

typedef struct sp_particle {
    double birth; // On its emitter's clock.
    float life;
    sp_vec3 origin; // These two are in the world.
    sp_vec3 velocity;
    float scale; // The emitter's.
    float size;  // Multiplies the keys.
    float rotation;
    float spin;
} sp_particle;

// Fails, naming the field, unless particles can be made from a descriptor.
bool sp_particle_kind_from(const sp_emitter_desc *desc, sp_particle_kind *kind);

// A particle of an emitter at `world`, whose velocity is `motion`. Each `serial` gives another.
sp_particle sp_particle_spawn(const sp_particle_kind *kind, uint64_t serial, double birth,
                              const sp_mat4 *world, sp_vec3 motion);

// How a particle looks at an age that is less than its life.
sp_billboard sp_particle_at(const sp_particle_kind *kind, const sp_particle *particle, float age);

#endif
