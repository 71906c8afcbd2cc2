#include "swarm.h"

static float random_between(uint32_t *seed, float low, float high)
{
    *seed = *seed * 1664525 + 1013904223;
    return sp_lerp(low, high, (float)(*seed >> 8) / (1 << 24));
}

bench_swarm bench_make_swarm(const bench_options *options)
{
    bench_swarm swarm = {
        .count = 20000 * options->scale,
        .side = BENCH_SPRITE_SIZE * (float)options->height / 720,
        .size = sp_vec2_make(options->width, options->height),
        .background = {0, 0, 0.25f, 1},
    };
    swarm.sprites = bench_alloc((size_t)swarm.count, sizeof *swarm.sprites);
    uint32_t seed = 1;
    for (bench_sprite *sprite = swarm.sprites; sprite < swarm.sprites + swarm.count; sprite++) {
        sprite->position.x = random_between(&seed, 0, swarm.size.x);
        sprite->position.y = random_between(&seed, 0, swarm.size.y);
        sprite->velocity.x = random_between(&seed, -2, 2);
        sprite->velocity.y = random_between(&seed, -2, 2);
        sprite->rotation = random_between(&seed, -SP_PI, SP_PI);
        sprite->spin = random_between(&seed, -0.05f, 0.05f);
        sprite->tint.r = random_between(&seed, 0.3f, 1);
        sprite->tint.g = random_between(&seed, 0.3f, 1);
        sprite->tint.b = random_between(&seed, 0.3f, 1);
        sprite->tint.a = random_between(&seed, 0.5f, 0.95f);
    }
    return swarm;
}

static void bounce(float *position, float *velocity, float limit)
{
    *position += *velocity;
    if (*position < 0 || *position > limit) {
        *velocity = -*velocity;
    }
}

void bench_move_swarm(bench_swarm *swarm)
{
    for (bench_sprite *sprite = swarm->sprites; sprite < swarm->sprites + swarm->count; sprite++) {
        bounce(&sprite->position.x, &sprite->velocity.x, swarm->size.x);
        bounce(&sprite->position.y, &sprite->velocity.y, swarm->size.y);
        sprite->rotation += sprite->spin;
    }
}

sp_image *bench_make_sprite_image(void)
{
    sp_image *image =
        sp_image_create(&(sp_image){.width = BENCH_SPRITE_SIZE, .height = BENCH_SPRITE_SIZE});
    bench_check(image);
    uint8_t *texel = image->data;
    float radius = BENCH_SPRITE_SIZE / 2.0f;
    for (int y = 0; y < BENCH_SPRITE_SIZE; y++) {
        for (int x = 0; x < BENCH_SPRITE_SIZE; x++, texel += 4) {
            sp_vec2 offset = {(float)x + 0.5f - radius, (float)y + 0.5f - radius};
            texel[0] = (uint8_t)(255 - 3 * y);
            texel[1] = (uint8_t)(255 - 3 * x);
            texel[2] = (x ^ y) & 8 ? 255 : 130;
            texel[3] = (uint8_t)(255 * sp_clamp((radius - sp_vec2_length(offset)) / 5, 0, 1));
        }
    }
    return image;
}
