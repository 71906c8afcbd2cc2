// The camera and the shadows, as hlsl/view.hlsli has them.
#ifndef SP_SCENE_VIEW_H
#define SP_SCENE_VIEW_H

#include "scene/renderer.h"

enum {
    SP_LEAST_SHADOW_SIZE = 16,
    // As many point lights as may cast shadows then fit in one texture.
    SP_MAX_LAMP_SHADOW_SIZE = 2048,
    // The filter's cost grows with its square, and is 49 taps by then.
    SP_MAX_SHADOW_SOFTNESS = 4,
};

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

typedef struct sp_view_parts {
    sp_buffer constants;
    sp_shadow_map shadow;
} sp_view_parts;

// Makes renderer->view. After a failure it must still be destroyed.
bool sp_view_parts_create(sp_renderer *renderer, int shadow_size);
void sp_view_parts_destroy(sp_renderer *renderer);

// Checks the fields of a light that shape its shadows.
bool sp_check_light_shadows(const sp_scene *scene, const sp_light_desc *light);

// Uploads and binds what hlsl/view.hlsli declares, and sets the viewport, in the open pass.
bool sp_bind_camera(sp_scene *scene, const sp_shot *shot, sp_surface_use use);

// Brings the shadows up to date for a shot, if it asks for that, outside a pass.
bool sp_draw_shadows(sp_scene *scene, const sp_shot *shot);

// Whether a shot has any shadows to show.
bool sp_shows_shadows(sp_scene *scene, const sp_shot *shot);

// Fills in the fields that are about shadows, for a shot that shows them.
void sp_count_shadow_work(const sp_scene *scene, sp_scene_stats *stats);

// What SceneLocalShadow() takes for the spot or point light in a slot; 0 if it has no shadows.
int sp_local_shadow_of(const sp_scene *scene, uint32_t light);

#endif
