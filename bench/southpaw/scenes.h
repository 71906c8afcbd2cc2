// Southpaw's side, on the public API and the built-in shaders alone.
#ifndef SP_BENCH_SOUTHPAW_SCENES_H
#define SP_BENCH_SOUTHPAW_SCENES_H

#include "side.h"
#include "world.h"

struct bench_renderer {
    sp_device *device;
    sp_texture fence;
};

// One of a world's textures.
sp_texture bench_upload_texture(sp_device *device, int index);

// Through the scene API. In `moving`, every object also gets a new transform each frame.
// `moving-children` gives them all a parent too, and `moving-shadows` has them cast shadows.
bench_scene bench_load_objects(sp_device *device, const bench_options *options);

// 500 skinned characters of 30 joints, which play one clip, or in `crowd-blended` two.
bench_scene bench_load_crowd(sp_device *device, const bench_options *options);

// Through the device layer, which keeps the order of the instances.
bench_scene bench_load_overdraw(sp_device *device, const bench_options *options);

// In `sorted`, lower sprites are in front, as in a game seen from above.
bench_scene bench_load_sprites(sp_device *device, const bench_options *options);

#endif
