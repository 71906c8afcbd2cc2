// The camera and the shadows, as hlsl/view.hlsli has them.
#ifndef SP_SCENE_VIEW_H
#define SP_SCENE_VIEW_H

#include "scene/renderer.h"

#include "surface.hlsl.h"

enum {
    SP_MAX_SHADOWED_LAMPS = 8, // Spot and point lights, in one view.
    SP_LEAST_SHADOW_SIZE = 16,
    // As many point lights as may cast shadows then fit in one texture.
    SP_MAX_LAMP_SHADOW_SIZE = 2048,
    // The filter's cost grows with its square, and is 49 taps by then.
    SP_MAX_SHADOW_SOFTNESS = 4,
};

typedef struct sp_shown_sun {
    uint64_t light;
    sp_surface_SceneView constants; // Those about shadows.
    sp_texture widest;
    sp_texture layers;
    sp_buffer cascades;
} sp_shown_sun;

// What the last update of the shadows left for views to show. Zero is none.
typedef struct sp_shown_shadows {
    sp_shown_sun sun;
    sp_texture atlas;
    sp_buffer local_maps;
    uint64_t lamps[SP_MAX_SHADOWED_LAMPS]; // The light of each of those.
    int maps_drawn;
    sp_camera camera; // These two are the update's.
    sp_vec2 size;
    int recoveries; // The device's, at that time.
} sp_shown_shadows;

typedef struct sp_view_parts {
    sp_buffer constants;
    sp_sampler sampler;
    sp_texture stand_in; // These two are for shaders that will not read them.
    sp_texture stand_in_array;
    int shadow_size;
    sp_shown_shadows shown;
    int draws;                  // Of the last update that drew any map.
    sp_mat4 casting;            // The view and projection of the map that is being drawn.
    struct sp_shadows *shadows; // NULL until a light casts any.
} sp_view_parts;

// `southpaw_core` reaches src/scene/shadows through these.
typedef struct sp_shadow_calls {
    // Draws what is out of date, and fills in `shown`, which starts as zero.
    bool (*update)(sp_scene *scene, const sp_shot *shot);
    void (*destroy)(struct sp_shadows *shadows, sp_device *device);
} sp_shadow_calls;

// Makes renderer->view. After a failure it must still be destroyed.
bool sp_view_parts_create(sp_renderer *renderer, int shadow_size);
void sp_view_parts_destroy(sp_renderer *renderer);

// Checks the fields of a light that shape its shadows.
bool sp_check_light_shadows(const sp_scene *scene, const sp_light_desc *light);

// Uploads and binds what hlsl/view.hlsli declares, and sets the viewport, in the open pass.
bool sp_bind_camera(sp_scene *scene, const sp_shot *shot, sp_surface_use use);

// Brings the shadows up to date for a shot, if it asks for that, outside a pass. Those that it
// would reuse are drawn again if they were lost with the device.
bool sp_draw_shadows(sp_scene *scene, const sp_shot *shot);

// Whether a shot has any shadows to show.
bool sp_shows_shadows(sp_scene *scene, const sp_shot *shot);

// Fills in the fields that are about shadows, for a shot that shows them.
void sp_count_shadow_work(const sp_scene *scene, sp_scene_stats *stats);

// What SceneLocalShadow() takes for the spot or point light in a slot; 0 if it has no shadows.
int sp_local_shadow_of(const sp_scene *scene, uint32_t light);

#endif
