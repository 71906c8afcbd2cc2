// The sprites scene, as data that both sides draw.
#ifndef SP_BENCH_SWARM_H
#define SP_BENCH_SWARM_H

#include "options.h"

enum {
    BENCH_SPRITE_SIZE = 32
};

typedef struct bench_sprite {
    sp_vec2 position; // Of its centre, in pixels.
    sp_vec2 velocity;
    float rotation;
    float spin;
    sp_color tint;
} bench_sprite;

typedef struct bench_swarm {
    bench_sprite *sprites;
    int count;
    float side; // In pixels: BENCH_SPRITE_SIZE, on a target 720 high.
    sp_vec2 size;
    sp_color background;
} bench_swarm;

bench_swarm bench_make_swarm(const bench_options *options);

// Advances every sprite by a frame.
void bench_move_swarm(bench_swarm *swarm);

// A soft-edged disc with a pattern, in straight alpha, and with no mips.
sp_image *bench_make_sprite_image(void);

#endif
