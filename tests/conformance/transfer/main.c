// The conformance suite of transfer.h, on the back end that SOUTHPAW_BACKEND names.
#include "conformance/transfer/tests.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_storage_buffer_starts_as_its_data_or_as_zeros),
        device_test(writes_copies_and_clears_take_effect_in_order),
        device_test(a_clear_sets_every_word_and_leaves_the_counter),
        device_test(a_counter_is_copied_as_it_stood),
        device_test(a_storage_buffer_takes_updates_and_fills_of_any_size),
        device_test(buffers_of_every_kind_are_copied_to_and_from),
        device_test(constants_that_are_copied_in_reach_only_later_draws),
        device_test(earlier_draws_keep_the_vertices_and_indices_that_a_write_replaces),
        device_test(a_copied_counter_decides_an_indirect_draw),
        device_test(a_whole_copy_takes_every_level_of_every_kind),
        device_test(a_region_changes_only_its_texels),
        device_test(a_region_of_a_volume_is_of_one_slice),
        device_test(compressed_blocks_are_copied_whole),
        device_test(a_copy_of_a_target_lies_between_the_passes_around_it),
        device_test(copied_depth_and_stencil_test_later_draws),
        device_test(a_copy_keeps_each_sample),
        device_test(a_clear_sets_every_level_in_the_formats_own_terms),
        device_test(the_mips_of_a_target_average_what_was_drawn_in_each_layer),
        device_test(the_mips_of_an_srgb_target_are_averaged_in_linear_light),
        device_test(each_readback_holds_the_bytes_of_its_own_moment),
        device_test(a_readback_arrives_with_no_call_but_asking),
        device_test(a_textures_readback_is_one_level_as_it_was_drawn),
        device_test(depth_is_read_back_as_floats),
        device_test(a_readback_is_finished_or_dropped_inside_a_later_pass),
        device_test(occlusion_counts_the_pixels_that_pass_every_test),
        device_test(occlusion_leaves_out_discards_but_needs_no_colour),
        device_test(occlusion_counts_samples),
        device_test(occlusion_sums_its_draws_whatever_comes_between_them),
        device_test(a_query_is_used_again_and_ends_with_its_pass),
        device_test(hundreds_of_queries_share_a_pass_and_may_be_destroyed_in_it),
        device_test(timestamps_rise_in_nanoseconds),
    };
    return run_device_tests(tests);
}
