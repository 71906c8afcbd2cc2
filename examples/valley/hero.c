// The traveller: a body of jointed parts, its clips, and how it moves.
#include "valley.h"

#define KEYS 17
#define RUN_SPEED 5.5f
#define WALK_SPEED 1.8f
#define ROAMING_RADIUS 65.0f

// clang-format off
#define CLOAK {0.55f, 0.05f, 0.03f, 1}
#define LEATHER {0.13f, 0.07f, 0.04f, 1}
#define WOOL {0.07f, 0.09f, 0.15f, 1}
#define SKIN {0.75f, 0.45f, 0.3f, 1}
#define STRAW {0.7f, 0.5f, 0.2f, 1}
#define BALL(r) {SP_SHAPE_SPHERE, .radius = (r), .columns = 12, .rows = 7}
#define LIMB(r, h) {SP_SHAPE_CAPSULE, .radius = (r), .height = (h), .columns = 8, .rows = 2}

enum { HIPS, HEAD, CAPE, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, LEFT_SHIN, RIGHT_SHIN, JOINTS };
enum { IDLE, WALK, RUN, JUMP };

static const sp_mesh_part TORSO[] = {
    {LIMB(0.17f, 0.3f), {0, 0.24f, 0}, WOOL},
    {CONE(0.27f, 0.8f, 12), {0, 0.28f, 0}, WOOL},
    {CONE(0.36f, 0.5f, 12), {0, 0.51f, 0}, CLOAK, {1, 1, 0.85f}, ROUGH(0.02f)},
    {BALL(0.2f), {0, 0.55f, 0}, STRAW, .scale = {1, 0.45f, 1}}};
static const sp_mesh_part FACE[] = {
    {BALL(0.165f), {0, 0.15f, 0.02f}, SKIN},
    {BALL(0.175f), {0, 0.17f, -0.03f}, LEATHER},
    {BALL(0.02f), {-0.06f, 0.16f, 0.17f}, WOOL},
    {BALL(0.02f), {0.06f, 0.16f, 0.17f}, WOOL},
    {CONE(0.38f, 0.12f, 12), {0, 0.31f, -0.02f}, CLOAK, .angles.x = -0.15f, .jitter = 0.02f},
    {CONE(0.19f, 0.42f, 12), {0, 0.48f, -0.07f}, CLOAK, .angles.x = -0.3f}};
static const sp_mesh_part MANTLE[] = {
    {CONE(0.38f, 0.95f, 12), {0, -0.3f, -0.08f}, CLOAK, {1, 1, 0.6f}, {0.2f, 0, 0}, ROUGH(0.04f)}};
static const sp_mesh_part ARM[] = {
    {LIMB(0.06f, 0.34f), {0, -0.2f, 0}, WOOL}, {BALL(0.06f), {0, -0.46f, 0}, SKIN}};
static const sp_mesh_part LEG[] = {{LIMB(0.08f, 0.32f), {0, -0.17f, 0}, WOOL}};
static const sp_mesh_part SHIN[] = {
    {LIMB(0.07f, 0.26f), {0, -0.17f, 0}, LEATHER},
    {BALL(0.08f), {0, -0.33f, 0.05f}, LEATHER, .scale = {1, 0.8f, 1.7f}}};
static const sp_mesh_part TORCH[] = {
    {LIMB(0.022f, 0.6f), {0, -0.32f, 0}, LEATHER}, {LIMB(0.045f, 0.08f), {0, -0.08f, 0}, STRAW}};
// clang-format on

static const struct joint {
    int parent;
    sp_vec3 pivot;
    const sp_mesh_part *parts;
    int count;
} SKELETON[JOINTS] = {
    [HIPS] = {-1, {0, 0.76f, 0}, TORSO, COUNT(TORSO)},
    [HEAD] = {HIPS, {0, 0.57f, 0}, FACE, COUNT(FACE)},
    [CAPE] = {HIPS, {0, 0.5f, -0.03f}, MANTLE, COUNT(MANTLE)},
    [LEFT_ARM] = {HIPS, {-0.21f, 0.42f, 0}, ARM, COUNT(ARM)},
    [RIGHT_ARM] = {HIPS, {0.21f, 0.42f, 0}, ARM, COUNT(ARM)},
    [LEFT_LEG] = {HIPS, {-0.1f, 0, 0}, LEG, COUNT(LEG)},
    [RIGHT_LEG] = {HIPS, {0.1f, 0, 0}, LEG, COUNT(LEG)},
    [LEFT_SHIN] = {LEFT_LEG, {0, -0.37f, 0}, SHIN, COUNT(SHIN)},
    [RIGHT_SHIN] = {RIGHT_LEG, {0, -0.37f, 0}, SHIN, COUNT(SHIN)},
};

static const struct gait {
    const char *name;
    float seconds;
    float stride; // How far the legs swing. This and the rest are radians.
    float lean;
    float tuck;
} GAITS[] = {{"Idle", 3},
             {"Walk", 0.85f, 0.5f, 0.05f},
             {"Run", 0.56f, 0.95f, 0.22f},
             {"Jump", 1, 0, 0.1f, 1}};

// A clip is a formula for one cycle, written down as keys.
static sp_clip make_clip(sp_scene *scene, const struct gait *of)
{
    float times[KEYS];
    sp_vec3 hips[KEYS];
    sp_quat turns[JOINTS][KEYS];
    for (int key = 0; key < KEYS; key++) {
        times[key] = of->seconds * (float)key / (KEYS - 1);
        float phase = 2 * SP_PI * (float)key / (KEYS - 1);
        float breath = 0.03f * sp_sin(phase);
        float swing = of->stride * sp_sin(phase);
        float fold = 1.7f * of->stride * sp_cos(phase); // A knee bends as its leg comes forward.
        float bounce = of->stride * sp_sin(2 * phase);
        const sp_vec3 angles[JOINTS] = {
            {of->lean, 0.1f * swing, 0},
            {breath - of->lean, 4 * breath - 0.2f * swing, 0},
            {breath + 1.6f * of->lean + 0.08f * bounce + 0.6f * of->tuck, 0, 0.08f * swing},
            {-swing, 0, breath - 0.25f - of->tuck},
            {breath - 1.5f - of->lean + 0.08f * bounce, 0.75f, 0},
            {swing - 1.5f * of->lean - of->tuck, 0, -0.05f},
            {-swing - 1.5f * of->lean + 0.3f * of->tuck, 0, 0.05f},
            {fmaxf(-fold, 0) + of->lean + 1.3f * of->tuck, 0, 0},
            {fmaxf(fold, 0) + of->lean + 0.7f * of->tuck, 0, 0},
        };
        for (int i = 0; i < JOINTS; i++) {
            turns[i][key] = sp_quat_from_euler(angles[i].x, angles[i].y, angles[i].z);
        }
        hips[key] =
            (sp_vec3){0, SKELETON[HIPS].pivot.y + 0.2f * breath + 0.04f * (bounce - of->stride), 0};
    }
    sp_track tracks[JOINTS + 1] = {
        {HIPS, SP_TRACK_POSITION, SP_CURVE_LINEAR, KEYS, times, (float *)hips}};
    for (int i = 0; i < JOINTS; i++) {
        tracks[1 + i] =
            (sp_track){i, SP_TRACK_ROTATION, SP_CURVE_LINEAR, KEYS, times, (float *)turns[i]};
    }
    return sp_clip_create(scene, &(sp_clip_desc){of->name, tracks, JOINTS + 1});
}

static bool add_torch(game *state, sp_object arm)
{
    sp_mesh mesh = sp_mesh_from_parts(state->scene, TORCH, COUNT(TORCH));
    sp_object_desc held = {mesh,
                           state->matte,
                           arm,
                           .position = {0, -0.56f, 0.45f},
                           .rotation = sp_quat_from_euler(1.8f, 0, 0),
                           .flags = SP_OBJECT_NO_SHADOW};
    sp_object torch = sp_object_create(state->scene, &held);
    sp_light_desc light = {
        SP_LIGHT_POINT,  .position.y = 0.15f,         .diffuse = {6, 2.3f, 0.55f, 1},
        .range = 9,      .attenuation = {1, 0, 0.6f}, .shadows = true,
        .parent = torch, .soft_range = true,          .shadow_size = 256};
    state->torchlight = sp_light_create(state->scene, &light);
    return torch.id && state->torchlight.id && add_flame(state, torch, 0.26f).id;
}

bool hero_create(game *state)
{
    sp_scene *scene = state->scene;
    sp_object root = sp_object_create(scene, &(sp_object_desc){.layers = LAYER_GLOW});
    sp_object joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        const struct joint *joint = &SKELETON[i];
        sp_object_desc part = {sp_mesh_from_parts(scene, joint->parts, joint->count), state->matte,
                               i == HIPS ? root : joints[joint->parent], joint->pivot};
        joints[i] = sp_object_create(scene, &part);
        if (!part.mesh.id || !joints[i].id) {
            return false;
        }
    }
    sp_clip clips[COUNT(GAITS)];
    for (int i = 0; i < COUNT(GAITS); i++) {
        clips[i] = make_clip(scene, &GAITS[i]);
    }
    state->hero = (sp_mover){
        .object = root, .layers = LAYER_LAND | LAYER_PROPS | LAYER_FIRES, .height = 1.6f};
    return sp_object_set_rig(scene, root,
                             &(sp_rig_desc){joints, JOINTS, NULL, clips, COUNT(clips)}) &&
           sp_clip_play(scene, root, "Idle", NULL) && sp_scene_animate(scene, 0) &&
           add_torch(state, joints[RIGHT_ARM]);
}

// A foot falls twice in a gait's cycle, and on landing.
static void tread(game *state, const struct gait *gait, bool landed, float dt)
{
    sp_vec3 at = state->hero.position;
    state->stride = gait->stride > 0 ? state->stride - 2 * dt / gait->seconds : 0;
    if (state->stride < 0 || landed) {
        state->stride -= floorf(state->stride);
        bool planks =
            state->hero.ground.id != state->hills.id && land_height(at.x, at.z) < DECK_HEIGHT;
        sound_play(state, at.y < 0 ? SOUND_SPLASH : planks ? SOUND_PLANK : SOUND_GRASS, &at);
    }
}

void hero_update(game *state, float dt)
{
    const sp_input *input = sp_app_input(state->app);
    sp_mover *hero = &state->hero;
    bool wading = hero->position.y < -0.4f;
    // What is under water would show above it, if it were reflected.
    sp_object_set_layers(state->scene, hero->object, wading ? LAYER_WADER : LAYER_GLOW);
    bool slow = sp_key_held(input, SP_KEY_LEFT_SHIFT) || wading;
    sp_vec3 asked =
        sp_vec3_scale(sp_controller_walk(&state->orbit, input), slow ? WALK_SPEED : RUN_SPEED);
    state->walk = sp_vec3_lerp(state->walk, asked, sp_ease(0.1f, dt));
    if (sp_key_pressed(input, SP_KEY_SPACE) || sp_gamepad_pressed(input, 0, SP_GAMEPAD_SOUTH)) {
        sp_mover_jump(hero, 1.4f);
    }
    sp_vec3 outward = {hero->position.x, 0, hero->position.z};
    if (sp_vec3_length(outward) > ROAMING_RADIUS && sp_vec3_dot(outward, state->walk) > 0) {
        state->walk = (sp_vec3){0};
    }
    bool falling = hero->velocity.y < -3;
    sp_app_check(state->app, sp_mover_update(hero, state->scene, state->walk, dt));

    float speed = sp_vec2_length((sp_vec2){hero->velocity.x, hero->velocity.z});
    const struct gait *gait = &GAITS[!hero->ground.id ? JUMP
                                     : speed > 3      ? RUN
                                     : speed > 0.3f   ? WALK
                                                      : IDLE];
    sp_clip_play(state->scene, hero->object, gait->name, &(sp_play_desc){.fade = 0.2f});
    tread(state, gait, falling && hero->ground.id, dt);
}
