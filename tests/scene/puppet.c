#include "puppet.h"

sp_geometry puppet_square(void)
{
    static sp_vertex vertices[] = {
        {{-1, -1, 0}, {0, 0, -1}, {0, 1}},
        {{-1, 1, 0}, {0, 0, -1}, {0, 0}},
        {{1, 1, 0}, {0, 0, -1}, {1, 0}},
        {{1, -1, 0}, {0, 0, -1}, {1, 1}},
    };
    static uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (sp_geometry){vertices, 4, indices, 6};
}

static sp_mesh create_mesh(sp_scene *scene)
{
    sp_influence influences[] = {{{0}, {1}}, {{1}, {1}}, {{1}, {1}}, {{0}, {1}}};
    sp_vec3 taller[] = {{0, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, 0}};
    sp_vec3 wider[] = {{0, 0, 0}, {0, 0, 0}, {1, 0, 0}, {1, 0, 0}};
    sp_geometry geometry = puppet_square();
    geometry.influences = influences;
    geometry.targets = (sp_morph_target[]){{taller}, {wider}};
    geometry.target_count = 2;
    return sp_mesh_create(scene, &geometry);
}

static bool add_rig(sp_scene *scene, const puppet *made)
{
    const float times[] = {0, 2};
    sp_track slide = {0, SP_TRACK_POSITION, SP_CURVE_LINEAR, 2, times, (float[]){0, 0, 0, 2, 0, 0}};
    sp_track grow = {2, SP_TRACK_WEIGHTS, SP_CURVE_LINEAR, 2, times, (float[]){0, 0, 1, 0.5f}, 2};
    sp_clip clips[2] = {sp_clip_create(scene, &(sp_clip_desc){"Slide", &slide, 1})};
    clips[1] = clips[0].id ? sp_clip_create(scene, &(sp_clip_desc){"Grow", &grow, 1}) : clips[0];
    sp_object objects[] = {made->hip, made->head, made->body};
    sp_rig_desc rig = {objects, 3, .clips = clips, .clip_count = 2};
    bool added = clips[1].id && sp_object_set_rig(scene, made->root, &rig);
    sp_clip_destroy(scene, clips[0]);
    sp_clip_destroy(scene, clips[1]);
    return added;
}

static bool add(sp_scene *scene, sp_object *object, sp_object_desc desc)
{
    *object = sp_object_create(scene, &desc);
    return object->id != 0;
}

puppet puppet_create(sp_scene *scene, sp_material material)
{
    puppet made;
    sp_mesh mesh = create_mesh(scene);
    if (!mesh.id || !add(scene, &made.root, (sp_object_desc){.name = "puppet"}) ||
        !add(scene, &made.body, (sp_object_desc){mesh, material, made.root, .name = "body"}) ||
        !add(scene, &made.hip, (sp_object_desc){.parent = made.root, .name = "hip"}) ||
        !add(scene, &made.head,
             (sp_object_desc){.parent = made.hip, .position = {0, 1, 0}, .name = "head"})) {
        return (puppet){0};
    }
    sp_skin skin = sp_skin_create(scene, &(sp_skin_desc){(sp_object[]){made.hip, made.head}, 2});
    bool complete = skin.id && sp_object_set_skin(scene, made.body, skin) && add_rig(scene, &made);
    sp_skin_destroy(scene, skin);
    return complete ? made : (puppet){0};
}

void puppet_assert_bounds(sp_bounds bounds, const float sides[4], const char *file, int line)
{
    const float found[4] = {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y};
    for (int i = 0; i < 4; i++) {
        test_assert_near(found[i], sides[i], 1e-5, file, line);
    }
}
