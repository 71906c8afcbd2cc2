// What the game's files share. Lengths are metres, north is +Z, and the lake lies at y = 0.
// Colours in the world are linear light.
#ifndef VALLEY_H
#define VALLEY_H

#include <southpaw/southpaw.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define BEACONS 3
#define MAX_FIRES 40

// Shorthand for the tables of parts.
// clang-format off
#define CONE(r, h, n) {SP_SHAPE_CONE, .radius = (r), .height = (h), .columns = (n), .rows = 1}
#define DRUM(r, h, n) {SP_SHAPE_CYLINDER, .radius = (r), .height = (h), .columns = (n)}
#define ROUGH(amount) .jitter = (amount), .faceted = true
// clang-format on

enum layer {
    LAYER_LAND = 1,   // It stops the camera, and the hero.
    LAYER_PROPS = 2,  // So do these.
    LAYER_FIRES = 4,  // They stop the hero, and the torch lights them.
    LAYER_WATER = 8,  // It stops the camera.
    LAYER_GRASS = 16, // It is left out of the reflection and the map.
    LAYER_GLOW = 32,  // Flames and their bearer, which are left out of the map.
};

// A beacon or a lantern.
typedef struct fire {
    sp_vec3 position;
    sp_object glow; // Its flame and its light, which are hidden until it is lit.
    sp_object sparks;
    bool lit;
} fire;

typedef struct game {
    sp_app *app;
    sp_device *device;
    sp_scene *scene;
    sp_material matte;
    sp_object hills;

    sp_texture reflection;
    sp_texture map;
    sp_sprite_batch *batch;
    sp_font *font;

    sp_mover hero;
    sp_vec3 walk;

    sp_light torchlight;

    sp_controller orbit;

    fire fires[MAX_FIRES]; // The beacons come first.
    int fire_count;
    sp_object sky_lanterns;
    int beacons_lit;
    float dusk;       // It follows beacons_lit.
    float clock;      // Seconds from the first step to the last beacon.
    float since_fire; // Seconds since a beacon was lit.
} game;

// land.c
float land_height(float x, float z);
float trail_distance(float x, float z);
sp_vec3 trail_point(float along); // From 0 at the start to 1 at the last beacon, on the ground.
sp_color grass_color(sp_vec3 at);
bool land_create(game *state);

// woods.c
bool woods_create(game *state);

// fires.c
sp_object add_flame(game *state, sp_object parent, float size);
bool fires_create(game *state);
void fires_put_out(game *state);
void fires_light(game *state, sp_capsule reach);

// hero.c
bool hero_create(game *state);
void hero_update(game *state, float dt);

// hud.c
bool hud_create(game *state);
void hud_draw(game *state);

#endif
