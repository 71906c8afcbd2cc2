#ifndef SP_TESTS_GFX_SHADERS_TESTS_H
#define SP_TESTS_GFX_SHADERS_TESTS_H

#include "gfx/shaders/drawing.h"

// compiling.c
void a_shader_comes_from_memory_or_from_a_file(void **state);
void an_entry_point_is_chosen_by_name_or_by_stage(void **state);
void macros_and_includes_reach_the_shader(void **state);
void a_built_shaders_origin_compiles_to_the_same_shader(void **state);
void a_bad_descriptor_or_source_is_refused_by_name(void **state);
void one_shader_serves_several_devices(void **state);

// lifetime.c
void a_shader_may_be_destroyed_inside_a_pass(void **state);
void a_built_or_destroyed_shader_cannot_be_destroyed(void **state);
void a_material_keeps_its_shader_and_never_gets_an_older_one(void **state);
void a_sprite_keeps_its_shader_and_never_gets_an_older_one(void **state);
void materials_and_sprites_follow_their_shaders_files(void **state);

// reflection.c
void built_and_run_time_shaders_reflect_direct3d_offsets_and_slots(void **state);
void a_constant_is_read_where_reflection_says(void **state);
void what_a_shader_lacks_is_not_found(void **state);

// reload.c
void a_reload_follows_edits_and_changes_of_mount(void **state);
void every_quick_save_of_one_size_is_seen(void **state);
void a_file_that_is_briefly_empty_or_gone_is_no_mistake(void **state);
void a_reload_keeps_the_macros_and_follows_the_includes(void **state);
void a_mistake_is_said_once_and_keeps_the_last_good_shader(void **state);
void a_later_pipeline_gets_the_latest_shader(void **state);
void one_save_changes_all_of_its_shaders_or_none(void **state);
void stages_that_no_longer_link_wait_for_each_other(void **state);
void a_shader_first_used_after_its_partners_reload_catches_up(void **state);
void a_reload_is_linked_to_the_whole_vertex_layout(void **state);
void a_built_shader_follows_its_file_from_before_the_start(void **state);

// layouts.c
void a_changed_layout_is_refused_by_the_members_name(void **state);
void a_reload_may_not_read_a_cbuffer_that_the_program_leaves_unbound(void **state);
void a_reflected_shader_may_change_its_layout(void **state);

// stages.c
void a_compute_shader_is_reloaded_unless_its_groups_or_buffers_change(void **state);
void each_stage_before_the_rasterizer_is_reloaded(void **state);
void a_reload_keeps_its_patches_streams_and_targets(void **state);
void reflection_gives_groups_buffers_and_u_registers(void **state);

#endif
