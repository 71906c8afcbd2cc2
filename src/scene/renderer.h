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
    bool casting;  // It draws the shadow map.
} sp_surface_use;

// Where objects lie as the shadow-casting light sees them: across its beam (x, y) and along it (z).
typedef struct sp_shadow_survey {
    uint64_t scene_version;
    sp_vec3 direction;
    sp_bounds world;   // Of everything, in the world's axes.
    sp_bounds all;     // Of everything.
    sp_bounds shadows; // Of where any can fall; its z is unused.
} sp_shadow_survey;

typedef struct sp_shadow_map {
    int size;
    sp_texture texture;  // Made when first needed.
    sp_texture stand_in; // For shaders that will not read it.
    sp_sampler sampler;
    sp_queue queue;
    sp_shadow_survey survey;
    uint64_t drawn_build;
    sp_mat4 matrix; // From the world to texels and depth.
    float offset;   // As SceneShadowOffset.
} sp_shadow_map;

// One camera's picture, with the camera's defaults filled in.
typedef struct sp_shot {
    sp_camera camera;
    sp_view_desc view;
    sp_vec2 size;
    bool plain_target;     // It does not take linear light.
    bool fills_background; // The pass kept what was in the viewport.
} sp_shot;

typedef struct sp_renderer {
    sp_device *device;
    sp_buffer view_constants;
    sp_buffer target_constants;
    sp_buffer light_constants;
    sp_queue queue;
    sp_shadow_map shadow;
    sp_scene_stats stats;
    sp_light_desc shadow_light;     // In the world.
    const struct sp_pbr_calls *pbr; // NULL until a material is physically based.
    struct sp_behind *behind;       // What glass refracts.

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

// Brings the queue and the lights up to date for a shot, and says how its surfaces are drawn.
bool sp_gather(sp_scene *scene, const sp_shot *shot, sp_surface_use *use);

// --- pipelines.c ---

// Finds or makes a pipeline; zero on failure.
sp_pipeline sp_surface_pipeline(sp_renderer *renderer, const sp_material_record *material,
                                sp_surface_use use);

// Destroys the pipelines of shaders that are destroyed, and that no material names.
void sp_surface_pipelines_collect(sp_scene *scene);
void sp_surface_pipelines_free(sp_renderer *renderer);

// --- submit.c ---

// Uploads a complete camera's constants, and binds all that its draws share, in the open pass.
bool sp_bind_view(sp_scene *scene, const sp_camera *camera, bool shadowed);

// Draws runs `first` to `end` of a queue. One that fails does not stop the others.
bool sp_draw_runs(sp_scene *scene, const sp_queue *queue, size_t first, size_t end,
                  sp_surface_use use);

// --- material.c and light.c ---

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

// The light that casts shadows, as it lies in the world, or NULL.
const sp_light_desc *sp_shadow_light(sp_scene *scene);

// Uploads the lights that reach into a frustum.
bool sp_upload_lights(sp_scene *scene, const sp_camera *camera, const sp_frustum *frustum);

// --- shadow.c and backdrop.c ---

// Brings the shadow map up to date for a complete camera, outside a pass.
bool sp_draw_shadows(sp_scene *scene, const sp_camera *camera, sp_vec2 size);

// Fills what is empty of the viewport with the view's sky, or else its background.
bool sp_draw_backdrop(sp_renderer *renderer, const sp_camera *camera, const sp_view_desc *view);

#endif
