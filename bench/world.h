// The lit scenes, as data that both sides draw.
#ifndef SP_BENCH_WORLD_H
#define SP_BENCH_WORLD_H

#include "options.h"

#include <southpaw/camera.h>
#include <southpaw/geometry.h>

enum {
    BENCH_MAX_PARTS = 6,
    BENCH_MAX_TEXTURES = 3,
};

// Copies of one turned shape, in the order in which they are drawn.
typedef struct bench_part {
    sp_shape shape;
    sp_quat rotation;
    int texture;
    sp_vec3 *positions;
    int count;
} bench_part;

// How much of each kind of light something gives or reflects.
typedef struct bench_shades {
    float ambient;
    float diffuse;
    float specular;
} bench_shades;

typedef struct bench_world {
    bench_part parts[BENCH_MAX_PARTS];
    int part_count;
    int texture_count;
    bench_shades material;
    float power;
    bench_shades light; // Of both the directional sun and the point lamp.
    sp_vec3 sun_direction;
    sp_vec3 lamp_position;
    float lamp_range;
    sp_vec3 lamp_attenuation;
    sp_vec3 eye; // In frame 0. The camera looks at the origin.
    sp_vec2 size;
} bench_world;

// Whether it is one of the scenes in which every object moves.
bool bench_is_moving(const char *scene);

// The world of room, crates, overdraw, dense or a moving scene, which is crates again.
bench_world bench_make_world(const bench_options *options);

// The camera sways about its first position, so that every frame differs but costs the same.
sp_camera bench_camera(sp_vec3 eye, int frame);

// One of a world's 512x512 textures, with its mips.
sp_image *bench_make_texture(int index);

#endif
