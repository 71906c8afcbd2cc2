#ifndef SP_TESTS_CONFORMANCE_TRANSFER_TESTS_H
#define SP_TESTS_CONFORMANCE_TRANSFER_TESTS_H

#include "conformance/device/drawing.h"

// Asks, and does nothing else, until the answer is true. Fails if that takes too long.
void wait_until(bool (*ready)(sp_device *device, uint64_t id), sp_device *device, uint64_t id);

// buffers.c
void a_storage_buffer_starts_as_its_data_or_as_zeros(void **state);
void writes_copies_and_clears_take_effect_in_order(void **state);
void a_clear_sets_every_word_and_leaves_the_counter(void **state);
void a_counter_is_copied_as_it_stood(void **state);
void a_storage_buffer_takes_updates_and_fills_of_any_size(void **state);
void buffers_of_every_kind_are_copied_to_and_from(void **state);
void constants_that_are_copied_in_reach_only_later_draws(void **state);
void earlier_draws_keep_the_vertices_and_indices_that_a_write_replaces(void **state);
void a_copied_counter_decides_an_indirect_draw(void **state);

// textures.c
void a_whole_copy_takes_every_level_of_every_kind(void **state);
void a_region_changes_only_its_texels(void **state);
void a_region_of_a_volume_is_of_one_slice(void **state);
void compressed_blocks_are_copied_whole(void **state);
void a_copy_of_a_target_lies_between_the_passes_around_it(void **state);
void copied_depth_and_stencil_test_later_draws(void **state);
void a_copy_keeps_each_sample(void **state);
void a_clear_sets_every_level_in_the_formats_own_terms(void **state);
void the_mips_of_a_target_average_what_was_drawn_in_each_layer(void **state);
void the_mips_of_an_srgb_target_are_averaged_in_linear_light(void **state);

// readbacks.c
void each_readback_holds_the_bytes_of_its_own_moment(void **state);
void a_readback_arrives_with_no_call_but_asking(void **state);
void a_textures_readback_is_one_level_as_it_was_drawn(void **state);
void depth_is_read_back_as_floats(void **state);
void a_readback_is_finished_or_dropped_inside_a_later_pass(void **state);

// queries.c
void occlusion_counts_the_pixels_that_pass_every_test(void **state);
void occlusion_leaves_out_discards_but_needs_no_colour(void **state);
void occlusion_counts_samples(void **state);
void occlusion_sums_its_draws_whatever_comes_between_them(void **state);
void a_query_is_used_again_and_ends_with_its_pass(void **state);
void hundreds_of_queries_share_a_pass_and_may_be_destroyed_in_it(void **state);
void timestamps_rise_in_nanoseconds(void **state);

#endif
