// A fox and her cubs, with no model file: the program makes the skeleton, the skin and the clips.
// The cubs are clones, so all three skins are one draw.
#include "fox.h"

enum {
    FOXES = 3,
    TREES = 60
};

#define TRACK_RADIUS 9.0f

// For a joint of the left side, whose twin follows it.
static const struct bone {
    fox_joint joint;
    fox_joint parent;
    sp_vec3 offset;
    const char *name;
} BONES[] = {
    {HIPS, HIPS, HIPS_AT_REST},          {SPINE, HIPS, {0, 0, 0.24f}},
    {CHEST, SPINE, {0, 0, 0.26f}},       {NECK, CHEST, {0, 0.08f, 0.24f}, "Neck"},
    {HEAD, NECK, {0, 0.22f, 0.16f}},     {TAIL, HIPS, {0, 0.06f, -0.16f}},
    {TAIL_MIDDLE, TAIL, {0, 0, -0.22f}}, {TAIL_TIP, TAIL_MIDDLE, {0, 0, -0.3f}},
    {EAR, HEAD, {-0.11f, 0.17f, 0.01f}}, {SHOULDER, CHEST, {-0.12f, -0.04f, 0.13f}},
    {ELBOW, SHOULDER, {0, -0.26f, 0}},   {FORE_PAW, ELBOW, {0, -0.23f, 0}},
    {THIGH, HIPS, {-0.12f, -0.02f, 0}},  {HOCK, THIGH, {0, -0.29f, -0.07f}},
    {HIND_PAW, HOCK, {0, -0.22f, 0}},
};

static const struct pace {
    sp_key key;
    const char *clip;
    float speed;
} PACES[] = {{SP_KEY_1, "Rest", 0}, {SP_KEY_2, "Walk", 1}, {SP_KEY_3, "Run", 3.6f}};

static sp_material paint(sp_scene *scene, sp_color color, float gloss)
{
    sp_material_desc desc = {.color = color, .specular = sp_rgb(gloss, gloss, gloss), .srgb = true};
    return sp_material_create(scene, &desc);
}

static void add_skeleton(sp_scene *scene, sp_object fox, sp_object *joints)
{
    for (size_t i = 0; i < sizeof BONES / sizeof BONES[0]; i++) {
        const struct bone *bone = &BONES[i];
        for (int side = 0; side < (bone->joint >= EAR ? 2 : 1); side++) {
            sp_object_desc desc = {.position = bone->offset, .name = bone->name};
            desc.position.x *= side ? -1 : 1;
            desc.parent = i ? joints[bone->parent + (bone->parent >= EAR ? side : 0)] : fox;
            joints[bone->joint + side] = sp_object_create(scene, &desc);
        }
    }
}

// A joint is an object, so ordinary meshes can hang from it.
static void add_eyes_and_scarf(sp_scene *scene, const sp_object *joints)
{
    sp_object_desc eye = {sp_mesh_from_shape(scene, &(sp_shape){SP_SHAPE_SPHERE, .radius = 0.03f}),
                          paint(scene, SP_BLACK, 1),
                          joints[HEAD],
                          {-0.092f, 0.115f, 0.185f}};
    sp_object_create(scene, &eye);
    eye.position.x *= -1;
    sp_object_create(scene, &eye);
    sp_shape ring = {SP_SHAPE_TORUS, .radius = 0.16f, .tube_radius = 0.04f};
    sp_object_create(scene, &(sp_object_desc){sp_mesh_from_shape(scene, &ring),
                                              paint(scene, sp_rgb(0.02f, 0.25f, 0.6f), 0),
                                              joints[NECK],
                                              {0, 0.075f, 0.075f},
                                              sp_quat_from_euler(0.7f, 0, 0)});
}

static sp_object create_fox(sp_scene *scene)
{
    sp_object fox = sp_object_create(scene, &(sp_object_desc){.name = "fox"});
    sp_object objects[JOINTS + 1];
    add_skeleton(scene, fox, objects);
    add_eyes_and_scarf(scene, objects);
    objects[BODY] = sp_object_create(
        scene, &(sp_object_desc){fox_create_mesh(scene), paint(scene, SP_WHITE, 0), fox});

    sp_skin skin = sp_skin_create(scene, &(sp_skin_desc){objects, JOINTS});
    sp_clip clips[CLIPS];
    sp_rig_desc rig = {objects, JOINTS + 1, .clips = clips, .clip_count = CLIPS};
    bool complete = skin.id && sp_object_set_skin(scene, objects[BODY], skin) &&
                    fox_create_clips(scene, clips) && sp_object_set_rig(scene, fox, &rig);
    return complete ? fox : (sp_object){0};
}

static void add_wood(sp_scene *scene)
{
    sp_light_create(scene, &(sp_light_desc){.direction = {-0.7f, -1, -0.25f},
                                            .ambient = {0.3f, 0.35f, 0.45f},
                                            .diffuse = {0.95f, 0.85f, 0.68f},
                                            .shadows = true,
                                            .shadow_distance = 16});
    sp_shape ground = {SP_SHAPE_PLANE, {200, 0, 200}};
    sp_object_create(scene, &(sp_object_desc){sp_mesh_from_shape(scene, &ground),
                                              paint(scene, sp_rgb(0.72f, 0.78f, 0.86f), 0)});
    sp_object_desc boughs = {sp_mesh_from_shape(scene, &(sp_shape){SP_SHAPE_CONE, .rows = 2}),
                             paint(scene, sp_rgb(0.03f, 0.2f, 0.12f), 0)};
    for (int i = 0; i < TREES; i++) {
        float angle = 2.4f * (float)i;
        float distance = i % 2 ? TRACK_RADIUS + 6 + (float)(i % 7) : 2.5f + (float)(i % 5);
        for (int tier = 0; tier < 3; tier++) {
            float size = (1 + 0.15f * (float)(i % 3)) * (1 - 0.25f * (float)tier);
            boughs.position = (sp_vec3){distance * sp_cos(angle), 0.5f + 0.45f * (float)tier,
                                        distance * sp_sin(angle)};
            boughs.scale = (sp_vec3){size, size, size};
            sp_object_create(scene, &boughs);
        }
    }
}

// Places a fox on the round track, `angle` along it.
static void place(sp_scene *scene, sp_object fox, int index, float angle)
{
    static const sp_vec3 SIZE_LANE_LEAD[FOXES] = {
        {1, 0, 0}, {0.55f, 0.95f, -0.075f}, {0.6f, -0.7f, 0.135f}};
    sp_vec3 own = SIZE_LANE_LEAD[index];
    angle += own.z;
    float radius = TRACK_RADIUS + own.y;
    sp_vec3 position = {radius * sp_cos(angle), 0, radius * sp_sin(angle)};
    sp_object_set_transform(scene, fox,
                            sp_mat4_compose((sp_vec3){own.x, own.x, own.x},
                                            sp_quat_from_euler(0, -angle, 0), position));
}

static void steer(sp_scene *scene, sp_object fox, int index, const struct pace *pace, bool looking)
{
    sp_clip_play(scene, fox, pace->clip,
                 &(sp_play_desc){.fade = 0.4f, .speed = 1 + 0.3f * (float)index});
    if (looking) {
        sp_clip_play(scene, fox, "Look", &(sp_play_desc){.fade = 0.4f, .part = "Neck"});
    } else {
        sp_clip_stop(scene, fox, "Look", 0.4f);
    }
}

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary =
            "Three foxes. 1, 2 and 3 make them rest, walk and run. L makes them look around\n"
            "meanwhile. Drag to orbit.",
        .quit_on_escape = true,
    });
    sp_scene *scene = sp_scene_create(sp_app_device(app), NULL);
    add_wood(scene);
    const struct pace *pace = &PACES[2];
    sp_object foxes[FOXES] = {create_fox(scene)};
    bool ready = foxes[0].id && sp_clip_play(scene, foxes[0], pace->clip, NULL);
    for (int i = 1; ready && i < FOXES; i++) {
        foxes[i] = sp_object_clone(scene, foxes[0]);
        ready = foxes[i].id != 0;
    }
    sp_app_check(app, ready);

    sp_controller orbit = {.camera.fov = sp_radians(35),
                           .yaw = -2.1,
                           .pitch = 0.2,
                           .distance = 4.8f,
                           .min_pitch = 0.02f,
                           .max_pitch = 1.5f};
    sp_view_desc view = {.background = sp_rgb(0.66f, 0.8f, 0.94f)};
    float angle = 0;
    float speed = pace->speed;
    bool looking = false;
    while (sp_app_frame(app)) {
        const sp_input *input = sp_app_input(app);
        float seconds = sp_app_dt(app);
        for (size_t i = 0; i < sizeof PACES / sizeof PACES[0]; i++) {
            pace = sp_key_pressed(input, PACES[i].key) ? &PACES[i] : pace;
        }
        looking ^= sp_key_pressed(input, SP_KEY_L);
        speed += sp_clamp(pace->speed - speed, -9 * seconds, 9 * seconds);
        float turn = speed * seconds / TRACK_RADIUS;
        angle += turn - (angle > SP_PI ? 2 * SP_PI : 0);
        for (int i = 0; i < FOXES; i++) {
            steer(scene, foxes[i], i, pace, looking);
            place(scene, foxes[i], i, angle);
        }
        orbit.yaw -= turn;
        orbit.position =
            (sp_vec3){TRACK_RADIUS * sp_cos(angle), 0.5f, TRACK_RADIUS * sp_sin(angle)};
        sp_controller_update(&orbit, input, seconds);
        sp_app_check(app, sp_scene_animate(scene, seconds) &&
                              sp_scene_draw(scene, &orbit.camera, &view));
    }
    sp_scene_destroy(scene);
    return sp_app_destroy(app);
}
