// The device resources with which a scene draws, and the steps of drawing.
#ifndef SP_SCENE_RENDERER_H
#define SP_SCENE_RENDERER_H

#include "scene/mesh_input.h"

// What a pipeline depends on besides its material.
typedef struct sp_surface_use {
    uint8_t form; // The mesh's sp_mesh_form, and its posed_shader.
    const sp_shader *posed_shader;
    bool mirrored;
    bool wireframe;
    bool shadowed; // It reads the shadow map.
    bool full;     // The view needs more than the plain shaders do: shadows, fog or the like.
    bool casting;  // It draws the shadow map.
} sp_surface_use;

// One camera's picture, with the camera's defaults filled in.
typedef struct sp_shot {
    sp_camera camera;
    sp_view_desc view;
    sp_vec2 size;
    bool plain_target;       // It does not take linear light.
    bool fills_background;   // The pass kept what was in the viewport.
    sp_texture opaque_depth; // For blended surfaces to read. Zero if they cannot.
} sp_shot;

typedef struct sp_renderer {
    sp_device *device;
    sp_buffer target_constants;
    sp_buffer program_constants; // Zero unless the program has set some.
    sp_queue queue;
    struct sp_view_parts *view;    // See view.h.
    struct sp_light_parts *lights; // See light.h.
    sp_scene_stats stats;
    const struct sp_pbr_calls *pbr; // NULL until a material is physically based.
    struct sp_behind *behind;       // What glass refracts.
    struct sp_effects *effects;     // NULL until a view needs passes besides its own.
    bool warned_of_soft;

    struct sp_cached_pipeline *pipelines;
    size_t pipeline_count;
    size_t pipeline_capacity;

    sp_pipeline backdrop_pipeline; // These are made when first needed.
    sp_buffer backdrop_constants;
    sp_sampler sky_sampler;

    struct sp_cached_depth *depths;
    size_t depth_count;
    size_t depth_capacity;
} sp_renderer;

// --- renderer.c ---

sp_renderer *sp_renderer_create(sp_device *device, int shadow_size);
void sp_renderer_destroy(sp_renderer *renderer);

// Makes a dynamic constant buffer.
bool sp_create_constants(sp_device *device, sp_buffer *buffer, size_t size, const char *name);

// A depth texture to go with a colour target, for one pass; zero on failure.
sp_texture sp_depth_for_target(sp_renderer *renderer, sp_texture target);

// --- draw.c ---

bool sp_check_shot(const sp_scene *scene, const sp_shot *shot);

// Fails, naming the field, if a view asks for what a pass of the program's own cannot give.
bool sp_check_view_in_pass(const sp_view_desc *view, int samples);

// Brings the queue and the lights up to date for a shot, and says how its surfaces are drawn.
bool sp_prepare_shot(sp_scene *scene, const sp_shot *shot, sp_surface_use *use);

// Whether a shot's viewport leaves some of its target out.
bool sp_shot_is_partial(const sp_shot *shot);

// As sp_bind_view(), with the environment and what is behind glass.
bool sp_bind_shot(sp_scene *scene, const sp_shot *shot, sp_surface_use use);

// After that, these draw the opaque surfaces and the backdrop; the blended ones and the lines; and
// the backdrop alone.
bool sp_draw_opaque_layers(sp_scene *scene, const sp_shot *shot, sp_surface_use use);
bool sp_draw_blended_layers(sp_scene *scene, const sp_shot *shot, sp_surface_use use);
bool sp_draw_shot_backdrop(sp_scene *scene, const sp_shot *shot);

// --- pipelines.c ---

// Finds or makes a pipeline; zero on failure.
sp_pipeline sp_surface_pipeline(sp_renderer *renderer, const sp_material_record *material,
                                sp_surface_use use);

// Destroys the pipelines of shaders that are destroyed, and that no material names.
void sp_surface_pipelines_collect(sp_scene *scene);
void sp_surface_pipelines_free(sp_renderer *renderer);

// --- submit.c ---

// Uploads a shot's constants, and binds all that its draws share, in the open pass.
bool sp_bind_view(sp_scene *scene, const sp_shot *shot, sp_surface_use use);

// Draws runs `first` to `end` of a queue. One that fails does not stop the others.
bool sp_draw_runs(sp_scene *scene, const sp_queue *queue, size_t first, size_t end,
                  sp_surface_use use);

// --- material.c ---

// Whether shaders read a format as linear light.
bool sp_format_is_linear(sp_format format);

// A material's record, or NULL and an error.
sp_material_record *sp_find_material(const sp_scene *scene, sp_material material);

bool sp_check_material_texture(const sp_device *device, const char *field, sp_texture texture);

// Refuses shaders that do not fit the scene's vertices, or each other. `pbr` may be NULL.
bool sp_check_material_shaders(sp_scene *scene, const sp_material_desc *desc,
                               struct sp_pbr_record *pbr);

// Gives a material a descriptor that is complete and checked.
bool sp_material_commit(sp_scene *scene, sp_material_record *record, const sp_material_desc *desc);

// --- target.c and backdrop.c ---

// Uploads and binds what hlsl/target.hlsli declares, for the open pass.
bool sp_bind_target(sp_scene *scene, const sp_shot *shot, sp_surface_use use);

// The view's background, as its surfaces' target holds it.
sp_color sp_clear_color(const sp_view_desc *view);

// Fills what is empty of the viewport with the view's sky, or else its background.
bool sp_draw_backdrop(sp_renderer *renderer, const sp_camera *camera, const sp_view_desc *view);

// --- lines.c ---

// As sp_lines_draw(). With `decode`, their colours are sRGB, and the target takes linear light.
bool sp_draw_lines(sp_lines *lines, const sp_camera *camera, bool decode);

#endif
