// A scene's shadow maps, and what they hold.
//
// An update compares each caster with what it was, and marks the patches of the maps that it left
// and entered. It then aims the maps, which marks the whole of any that moved, and draws what is
// marked of those in sight. A patch comes out as it would in a whole map.
#ifndef SP_SCENE_SHADOWS_SHADOWS_H
#define SP_SCENE_SHADOWS_SHADOWS_H

#include "base/memory.h"
#include "scene/view.h"

enum {
    SP_CUBE_MAPS = 6,
    // Each costs a search of the casters and draws of its own, so any more are merged.
    SP_MAX_PATCHES = 4,
    // When more objects than this change at once, finding their patches costs more than it saves.
    SP_CROWD = 64,
};

// How a map is read. All are in texels.
typedef struct sp_shadow_filter {
    int size;     // The map's side.
    float reach;  // From the middle of a shadow's edge to its end.
    float offset; // From a surface to where its shadow is looked up.
    float border; // To leave around what the map must hold.
} sp_shadow_filter;

// A square of a texture that holds depths as a light sees them. Zero holds nothing.
typedef struct sp_shadow_map {
    sp_camera camera;
    sp_mat4 matrix; // From the world to clip space.
    sp_frustum frustum;
    sp_texture texture;
    int layer;
    sp_irect tile;
    bool fitted; // It takes every caster that has its own vertex shader, wherever that is.
    sp_irect patches[SP_MAX_PATCHES]; // What is out of date, from the tile's corner.
    int patch_count;
    int outlines; // How many those were made from.
} sp_shadow_map;

// An object as the maps last saw it.
typedef struct sp_caster {
    uint64_t signature; // Of all that shapes its shadow; 0 if it casts none.
    sp_box box;
    bool deformed; // It has its own vertex shader, so its box is a guess.
    bool restless; // It can change without its signature's changing.
} sp_caster;

typedef struct sp_casters {
    sp_caster *items; // By slot.
    size_t count;
    size_t capacity;
    sp_bounds bounds;
    uint64_t scene_version;
    sp_vec3 camera;
    bool watched;     // Some can change without the scene's knowing.
    bool have_levels; // Some change with the camera's place.
    int rest;         // How many more updates need not compare them, since a crowd is on the move.
    bool outdated;    // The last one did not.
    uint32_t *found;  // Room for every slot.
    size_t found_capacity;
} sp_casters;

// Where objects lie as the sun sees them: across its beam (x, y) and along it (z).
typedef struct sp_shadow_survey {
    uint64_t scene_version;
    sp_vec3 direction;
    sp_bounds world;   // Of everything, in the world's axes.
    sp_bounds all;     // Of everything.
    sp_bounds shadows; // Of where any can fall; its z is unused.
} sp_shadow_survey;

typedef struct sp_sun_maps {
    sp_texture layers;
    sp_texture widest;                   // A view of the first.
    sp_shadow_map maps[SP_MAX_CASCADES]; // By layer.
    sp_buffer cascades;
    sp_shadow_survey survey;
} sp_sun_maps;

// The maps of a spot or point light. They outlast its being in sight, until another needs the room.
typedef struct sp_lamp_maps {
    uint64_t light; // 0 if they are free.
    int size;
    bool cube;
    sp_irect block; // In the atlas.
    sp_shadow_map maps[SP_CUBE_MAPS];
} sp_lamp_maps;

// A spot or point light that casts shadows in a view.
typedef struct sp_lamp {
    uint64_t id;
    sp_light_desc light; // In the world.
    float distance;      // From the camera.
} sp_lamp;

typedef struct sp_lamp_choice {
    sp_lamp lamps[SP_MAX_SHADOWED_LAMPS]; // The nearest first.
    int count;
    int left_out;
} sp_lamp_choice;

typedef struct sp_map_list {
    sp_shadow_map *maps[SP_MAX_CASCADES + SP_MAX_SHADOWED_LAMPS * SP_CUBE_MAPS];
    int count;
} sp_map_list;

typedef struct sp_shadows {
    sp_casters casters;
    sp_sun_maps sun;
    sp_lamp_maps lamps[SP_MAX_SHADOWED_LAMPS];
    sp_texture atlas;
    sp_buffer local_maps;
    bool warned_of_lamps;
    int recoveries; // The device's, at the last update.
    sp_queue queue;
    sp_pipeline wipe; // Made when first needed.
} sp_shadows;

// The share of a distance over which shadows fade out, or into a coarser map.
#define SP_SHADOW_FADE 0.15f

// --- map.c ---

sp_shadow_filter sp_shadow_filter_for(const sp_light_desc *light, int default_size);

// Replaces the records that describe maps to shaders. The first call makes their buffer.
bool sp_upload_records(sp_device *device, sp_buffer *buffer, const void *records, size_t size,
                       int stride);

// Points a map, whose texture, layer and tile are set. If it has moved, all of it is out of date.
void sp_map_aim(sp_shadow_map *map, const sp_camera *camera);

// Marks what a caster covers of a map as out of date.
void sp_map_touch(sp_shadow_map *map, const sp_caster *caster);

void sp_map_touch_all(sp_shadow_map *map);
bool sp_map_is_all_stale(const sp_shadow_map *map);

// A little more than the part of the world that a patch of a map shows.
sp_frustum sp_map_frustum_of(const sp_shadow_map *map, sp_irect patch);

// Whether a caster must be drawn in the part of a map that has this frustum.
static inline bool sp_caster_is_in(const sp_caster *caster, const sp_shadow_map *map,
                                   const sp_frustum *frustum)
{
    for (int i = 0; i < (int)SP_COUNT_OF(frustum->planes); i++) {
        sp_vec3 normal = frustum->planes[i].normal;
        float reach =
            sp_vec3_dot(sp_narrow(sp_vec4_abs(sp_widen(normal))), sp_narrow(caster->box.extent));
        if (sp_vec3_dot(normal, sp_narrow(caster->box.center)) + frustum->planes[i].d < -reach) {
            return caster->deformed && map->fitted;
        }
    }
    return true;
}

// --- casters.c ---

// Where a material's own vertex shader is taken to leave an object.
sp_box sp_deformed_box(sp_box box);

// Marks, in the maps, the casters that have changed since the last call. If all that will be drawn
// is a fitted map, it may instead mark all of every map, and leave `casters` outdated.
bool sp_casters_update(sp_casters *casters, sp_scene *scene, sp_vec3 camera, sp_map_list *maps,
                       bool only_fitted);

// Puts the slots of those in a patch of a map in `found`, and counts them.
size_t sp_casters_find(sp_casters *casters, const sp_shadow_map *map, sp_irect patch);

// --- fitted.c, sun.c and lamps.c ---

// Whether a shot takes one fitted map of the sun, and no cascades.
bool sp_sun_is_fitted(const sp_shot *shot, const sp_light_desc *light);

// Places a camera that is at the origin, and looks along the light. False if no shadow can be seen.
bool sp_fit_sun(sp_scene *scene, const sp_shot *shot, const sp_light_desc *light,
                sp_shadow_filter filter, sp_camera *fitted);

// These aim the maps that a shot needs, add them to a list, and describe them in the view's
// `shown`.
bool sp_aim_sun(sp_scene *scene, const sp_shot *shot, const sp_light_desc *light,
                sp_map_list *needed);
bool sp_aim_lamps(sp_scene *scene, const sp_lamp_choice *choice, sp_map_list *needed);

void sp_choose_lamps(sp_scene *scene, const sp_shot *shot, sp_lamp_choice *choice);

#endif
