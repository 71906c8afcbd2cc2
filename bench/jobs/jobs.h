// Ordinary work, on the public API alone. The same program on lavapipe is its peer.
#ifndef SP_BENCH_JOBS_JOBS_H
#define SP_BENCH_JOBS_JOBS_H

#include "cell.h"
#include "southpaw/scenes.h"

// Each of these returns a scene with no `draw` if the options name none of its own.
bench_scene bench_load_screen_job(sp_device *device, const bench_options *options);
bench_scene bench_load_quad_job(sp_device *device, const bench_options *options);
bench_scene bench_load_compute_job(sp_device *device, const bench_options *options);
bench_scene bench_load_pbr_job(sp_device *device, const bench_options *options);

// --- What they share. None of these fails but by ending the program. ---

sp_pipeline bench_make_pipeline(sp_device *device, const sp_pipeline_desc *desc);
sp_texture bench_create_texture(sp_device *device, const sp_texture_desc *desc);
sp_sampler bench_make_sampler(sp_device *device, const sp_sampler_desc *desc);
sp_buffer bench_make_constants(sp_device *device, size_t size);

// A square of coloured cells, whose alpha is a disc with a soft edge, with its mips.
sp_image *bench_make_pattern(int size, sp_format format, uint32_t seed);
sp_texture bench_upload_pattern(sp_device *device, int size, sp_format format);

// Stretches a texture over a target, or over the screen if that is zero.
void bench_copy(sp_device *device, sp_texture from, sp_texture to);

#endif
