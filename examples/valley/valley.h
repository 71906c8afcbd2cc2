// What the game's files share. Lengths are metres, north is +Z, and the lake lies at y = 0.
// Colours in the world are linear light.
#ifndef VALLEY_H
#define VALLEY_H

#include <southpaw/southpaw.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define BEACONS 3
#define FIRES 20 // With the lanterns.
#define DECK_HEIGHT 0.35f
#define HUD_HEIGHT 540.0f // The HUD is laid out for this, and scales with the window.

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
    LAYER_WADER = 64, // The hero in the lake, who is left out of both.
};

// What lasts from one run to the next.
enum saved {
    SAVED_MUSIC,
    SAVED_NATURE,
    SAVED_EFFECTS,
    SAVED_QUALITY,
    SAVED_FULLSCREEN,
    SAVED_BEST, // In tenths of a second, as is the clock.
    SAVED_CLOCK,
    SAVED_FIRES, // A bit for each that is lit.
    SAVED_X,     // The hero's place, in centimetres.
    SAVED_Y,
    SAVED_Z,
    SAVED_YAW, // The camera's, in degrees.
    SAVED_COUNT
};

typedef struct saved_field {
    const char *name;
    int least;
    int most;
    int at_first;
} saved_field;

typedef struct quality {
    const char *name;
    int reflection_divisor; // Of the screen's size.
    float shadow_scale;     // Of the screen's height.
    int cascades;
    bool torch_shadows;
    uint32_t hidden_layers;
    float bloom;
} quality;

typedef enum sound {
    SOUND_MUSIC,
    SOUND_WIND,
    SOUND_WATER,
    SOUND_FLAMES,
    SOUND_GRASS,
    SOUND_PLANK,
    SOUND_SPLASH,
    SOUND_LANTERN,
    SOUND_BEACON,
    SOUND_FANFARE,
    SOUND_TICK,
    SOUND_COUNT
} sound;

typedef struct menu {
    bool open;
    int row;
    bool asking;     // Erasing takes a second press.
    bool leaning[2]; // The stick: across, and up or down.
} menu;

// A beacon or a lantern.
typedef struct fire {
    sp_vec3 position;
    sp_object glow; // Its flame and its light, which are hidden until it is lit.
    sp_object sparks;
    sp_voice roar;
    bool lit;
} fire;

typedef struct game {
    sp_app *app;
    sp_device *device;
    sp_scene *scene;
    sp_material matte;
    sp_object hills;

    sp_material water;
    sp_texture reflection;
    sp_texture map;
    sp_sprite_batch *batch;
    sp_font *font;

    sp_mover hero;
    sp_vec3 walk;
    float stride; // The share of a step that is still to go.
    sp_light torchlight;
    sp_controller orbit;

    fire fires[FIRES]; // The beacons come first.
    int fire_count;
    sp_object sky_lanterns;
    int beacons_lit;
    float dusk;       // It follows beacons_lit.
    float clock;      // Seconds from the first step to the last beacon.
    float since_fire; // Seconds since a beacon was lit.

    sp_audio *audio;
    sp_sound sounds[SOUND_COUNT];
    sp_voice torch_voice;
    sp_random dice;

    menu menu;
    int saved[SAVED_COUNT];
    bool save_locked;  // The file could not be used, and is left alone until the player erases it.
    char trouble[256]; // With the file, or empty.
} game;

// main.c
extern const quality QUALITIES[];
void restart(game *state);
bool fit_target(game *state, sp_texture *target, sp_format format, int width, int height);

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
void fires_restore(game *state, int lit); // From SAVED_FIRES.
void fires_light(game *state, sp_capsule reach);

// hero.c
bool hero_create(game *state);
void hero_update(game *state, float dt);

// hud.c
extern const sp_color CREAM, EMBER, INK;
bool hud_create(game *state);
void hud_draw(game *state);
void hud_draw_words(game *state, float y, float size, float alpha, const char *words); // Centred.
void hud_draw_trouble(game *state);

// menu.c
bool menu_update(game *state); // Returns whether it took this frame's input.
void menu_draw(game *state);

// save.c
extern const saved_field FIELDS[SAVED_COUNT];
void save_load(game *state);
void save_store(game *state);

// sound.c
bool sound_create(game *state);
void sound_start(game *state);
void sound_update(game *state);
void sound_set_volumes(game *state);
void sound_play(game *state, sound which, const sp_vec3 *at); // With no place, it is everywhere.

#endif
