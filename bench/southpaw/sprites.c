#include "southpaw/scenes.h"
#include "swarm.h"

#include <southpaw/sprite.h>

#include <string.h>

typedef struct sprite_scene {
    bench_swarm swarm;
    sp_sprite_batch *batch;
    sp_texture texture;
    bool sorted;
} sprite_scene;

static void draw(void *state, int frame)
{
    (void)frame;
    sprite_scene *self = state;
    bench_swarm *swarm = &self->swarm;
    bench_move_swarm(swarm);
    bench_check(sp_sprite_batch_begin(self->batch, &(sp_view2d){.clear = &swarm->background}));
    sp_vec2 size = {swarm->side, swarm->side};
    for (const bench_sprite *each = swarm->sprites; each < swarm->sprites + swarm->count; each++) {
        sp_draw_sprite(self->batch, &(sp_sprite){.texture = self->texture,
                                                 .position = each->position,
                                                 .origin = {0.5f, 0.5f},
                                                 .rotation = each->rotation,
                                                 .size = &size,
                                                 .z = self->sorted ? each->position.y : 0,
                                                 .tint = &each->tint});
    }
    bench_check(sp_sprite_batch_end(self->batch));
}

bench_scene bench_load_sprites(sp_device *device, const bench_options *options)
{
    sprite_scene *self = bench_alloc(1, sizeof *self);
    self->swarm = bench_make_swarm(options);
    self->sorted = strcmp(options->scenes[0], "sorted") == 0;
    self->batch = sp_sprite_batch_create(device, NULL);
    sp_image *image = bench_make_sprite_image();
    self->texture = sp_texture_create(device, &(sp_texture_desc){.image = image});
    bench_check(self->batch && self->texture.id);
    sp_image_destroy(image);
    return (bench_scene){draw, self};
}
