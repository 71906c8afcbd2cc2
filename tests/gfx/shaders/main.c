#include "gfx/shaders/tests.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_shader_comes_from_memory_or_from_a_file),
        device_test(an_entry_point_is_chosen_by_name_or_by_stage),
        device_test(macros_and_includes_reach_the_shader),
        device_test(a_built_shaders_origin_compiles_to_the_same_shader),
        device_test(a_bad_descriptor_or_source_is_refused_by_name),
        device_test(one_shader_serves_several_devices),
        device_test(a_shader_may_be_destroyed_inside_a_pass),
        device_test(a_built_or_destroyed_shader_cannot_be_destroyed),
        device_test(a_material_keeps_its_shader_and_never_gets_an_older_one),
        device_test(a_sprite_keeps_its_shader_and_never_gets_an_older_one),
        watching_test(materials_and_sprites_follow_their_shaders_files),
        device_test(built_and_run_time_shaders_reflect_direct3d_offsets_and_slots),
        device_test(a_constant_is_read_where_reflection_says),
        device_test(what_a_shader_lacks_is_not_found),
        watching_test(a_reload_follows_edits_and_changes_of_mount),
        watching_test(every_quick_save_of_one_size_is_seen),
        watching_test(a_file_that_is_briefly_empty_or_gone_is_no_mistake),
        watching_test(a_reload_keeps_the_macros_and_follows_the_includes),
        watching_test(a_mistake_is_said_once_and_keeps_the_last_good_shader),
        watching_test(a_later_pipeline_gets_the_latest_shader),
        watching_test(one_save_changes_all_of_its_shaders_or_none),
        watching_test(stages_that_no_longer_link_wait_for_each_other),
        watching_test(a_shader_first_used_after_its_partners_reload_catches_up),
        watching_test(a_reload_is_linked_to_the_whole_vertex_layout),
        watching_test(a_built_shader_follows_its_file_from_before_the_start),
        watching_test(a_changed_layout_is_refused_by_the_members_name),
        watching_test(a_reload_may_not_read_a_cbuffer_that_the_program_leaves_unbound),
        watching_test(a_reflected_shader_may_change_its_layout),
        watching_test(a_compute_shader_is_reloaded_unless_its_groups_or_buffers_change),
        watching_test(each_stage_before_the_rasterizer_is_reloaded),
        watching_test(a_reload_keeps_its_patches_streams_and_targets),
        device_test(reflection_gives_groups_buffers_and_u_registers),
    };
    return run_device_tests(tests);
}
