// Queries in scenes that change: that they are right, and how much work they take.
#include "suite.h"

#include "scene/puppet.h"
#include "scene/scene.h"

#include <southpaw/mesh.h>

enum {
    THINGS = 400, // Enough that moving them all overflows the lists of changes.
    MESHES = 2,
    ROUNDS = 500,
    CROWD = 100000,
    CROWD_SIDE = 316
};

// The test's own account of a scene. A thing's parent comes before it, and thing 0 is the world.
typedef struct thing {
    sp_object object;
    int parent;
    int mesh; // MESHES for none.
    unsigned flags;
    uint32_t layers;
    sp_mat4 local;

    sp_mat4 world;
    unsigned all_flags;
    uint32_t all_layers;
} thing;

typedef struct account {
    sp_scene *scene;
    uint64_t seed;
    thing things[THINGS];
    sp_geometry *shapes[MESHES];
    sp_mesh meshes[MESHES + 1];
} account;

static int below(account *world, int count)
{
    return (int)(test_random(&world->seed) % (uint32_t)count);
}

static int choose_parent(account *world, int index)
{
    int parent = below(world, 2) ? below(world, index) : 0;
    return world->things[parent].object.id ? parent : 0;
}

static void move_thing(account *world, thing *chosen)
{
    chosen->local = stage_random_transform(&world->seed, chosen->parent ? 2 : 12);
    assert_ok(sp_object_set_transform(world->scene, chosen->object, chosen->local));
}

static void create_thing(account *world, int index)
{
    thing *made = &world->things[index];
    *made = (thing){.parent = choose_parent(world, index)};
    made->mesh = below(world, MESHES + 1);
    made->object =
        stage_object(world->scene, (sp_object_desc){world->meshes[made->mesh],
                                                    .parent = world->things[made->parent].object});
    move_thing(world, made);
}

static void destroy_thing(account *world, int index)
{
    sp_object_destroy(world->scene, world->things[index].object);
    world->things[index].object.id = 0;
    for (thing *each = world->things + index; each < world->things + THINGS; each++) {
        each->object.id =
            each->parent && !world->things[each->parent].object.id ? 0 : each->object.id;
    }
}

static void reshape(account *world, int mesh)
{
    sp_geometry *shape = world->shapes[mesh];
    for (int i = 0; i < shape->vertex_count; i++) {
        shape->vertices[i].position = stage_random_point(&world->seed, -1, 1 + below(world, 2));
    }
    assert_ok(sp_mesh_set_vertices(world->scene, world->meshes[mesh], shape->vertices,
                                   shape->vertex_count));
}

static void change_thing(account *world, int index)
{
    sp_scene *scene = world->scene;
    thing *chosen = &world->things[index];
    switch (chosen->object.id ? below(world, 8) : -1) {
    case -1:
        create_thing(world, index);
        break;
    case 0:
        destroy_thing(world, index);
        break;
    case 1:
        chosen->parent = choose_parent(world, index);
        assert_ok(
            sp_object_set_parent(scene, chosen->object, world->things[chosen->parent].object));
        break;
    case 2:
        chosen->flags = chosen->flags ? 0 : (unsigned)below(world, 16);
        assert_ok(sp_object_set_flags(scene, chosen->object, chosen->flags));
        break;
    case 3:
        chosen->layers = (uint32_t)below(world, 4);
        assert_ok(sp_object_set_layers(scene, chosen->object, chosen->layers));
        break;
    case 4:
        chosen->mesh = below(world, MESHES + 1);
        assert_ok(sp_object_set_mesh(scene, chosen->object, world->meshes[chosen->mesh]));
        break;
    case 5:
        chosen->local.m[3][0] += 0.1f;
        assert_ok(sp_object_set_transform(scene, chosen->object, chosen->local));
        break;
    default:
        move_thing(world, chosen);
    }
}

static void settle_account(account *world)
{
    for (thing *each = world->things + 1; each < world->things + THINGS; each++) {
        const thing *parent = &world->things[each->parent];
        each->world = sp_mat4_multiply(each->local, parent->world);
        each->all_flags = each->flags | parent->all_flags;
        each->all_layers = each->layers ? each->layers : parent->all_layers;
    }
}

static void check_description(account *world, int index)
{
    const thing *chosen = &world->things[index];
    if (chosen->object.id) {
        sp_object_info info = sp_object_describe(world->scene, chosen->object);
        const float *origin = chosen->world.m[3];
        assert_vec3(sp_vec3_transform_point((sp_vec3){0}, info.world), origin[0], origin[1],
                    origin[2], 1e-4);
        assert_int_equal(info.layers, chosen->all_layers);
    }
}

static bool is_within(const account *world, int index, int root)
{
    while (index > root) {
        index = world->things[index].parent;
    }
    return index == root && world->things[root].object.id;
}

// Casts a ray through a thing, so that it soon meets whatever has just changed.
static bool check_ray(account *world, int through)
{
    sp_vec3 inside = {0.45f, 0, 0}; // Both the box and the tube of the torus.
    sp_vec3 target = sp_vec3_transform_point(inside, world->things[through].world);
    sp_vec3 direction = stage_random_point(&world->seed, -4, 4);
    sp_ray ray = {sp_vec3_subtract(target, direction), direction};
    bool picks = below(world, 3) == 0;
    int ignored = picks ? 0 : below(world, through);
    sp_object_filter filter = {picks ? 3 : 1 + (uint32_t)below(world, 3),
                               world->things[ignored].object};
    unsigned left_out = SP_OBJECT_HIDDEN | (picks ? SP_OBJECT_NO_PICK : SP_OBJECT_NO_COLLISION);
    double nearest = INFINITY;
    sp_object expected = {0};
    for (int i = 1; i < THINGS; i++) {
        const thing *each = &world->things[i];
        bool seen = each->object.id && each->mesh < MESHES && !(each->all_flags & left_out) &&
                    each->all_layers & filter.layers && !is_within(world, i, ignored);
        for (int k = 0; seen && k < world->shapes[each->mesh]->index_count / 3; k++) {
            triangle face = reference_triangle(world->shapes[each->mesh], k, each->world);
            double distance = reference_ray(&face, ray);
            expected = distance < nearest ? each->object : expected;
            nearest = fmin(nearest, distance);
        }
    }
    sp_hit hit = picks ? sp_scene_pick(world->scene, ray)
                       : sp_scene_cast_ray(world->scene, ray, INFINITY, &filter);
    assert_object(hit.object, expected);
    assert_near(hit.distance, expected.id ? nearest : 0, 1e-4);
    return expected.id != 0;
}

static void rays_find_what_brute_force_finds_after_every_kind_of_change(void **state)
{
    account *world = test_calloc(1, sizeof *world);
    world->scene = *state;
    world->things[0] = (thing){.world = sp_mat4_identity(), .all_layers = 1};
    for (int i = 0; i < MESHES; i++) {
        world->shapes[i] = sp_geometry_create(
            &(sp_shape){i ? SP_SHAPE_TORUS : SP_SHAPE_BOX, .columns = i * 3, .rows = i * 3});
        world->meshes[i] = sp_mesh_create(*state, world->shapes[i]);
    }
    int hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        int index = 0;
        for (int i = round % 200 ? below(world, 6) : 4 * THINGS; i >= 0; i--) {
            index = 1 + below(world, 1 + below(world, THINGS - 1));
            change_thing(world, index);
            if (below(world, 3) == 0) {
                settle_account(world);
                check_description(world, 1 + below(world, THINGS - 1));
            }
        }
        if (round % 30 == 29) {
            reshape(world, below(world, MESHES));
        }
        settle_account(world);
        hits += check_ray(world, index);
        hits += check_ray(world, 1 + below(world, THINGS - 1));
    }
    assert_true(hits > ROUNDS / 2); // The rest aim at what is gone, hidden or filtered out.
    for (int i = 0; i < MESHES; i++) {
        sp_geometry_destroy(world->shapes[i]);
    }
    test_free(world);
}

// More of them than there are bits to tell skins apart by.
static void sweeps_follow_joints_weights_and_clips(void **state)
{
    sp_object roots[70] = {puppet_create(*state, (sp_material){0}).root};
    for (int i = 1; i < 70; i++) {
        roots[i] = sp_object_clone(*state, roots[0]);
        assert_ok(sp_object_set_position(*state, roots[i], (sp_vec3){0, 0, 10.0f * i}));
    }
    for (int i = 0; i < 70; i += 3) {
        sp_vec3 above = {0, 20, 10.0f * i};
        sp_vec3 down = {0, -20, 0};
        assert_near(sp_scene_sweep_sphere(*state, above, 0.5f, down, NULL).point.y, 1, 1e-5);
        sp_object head = sp_scene_find(*state, roots[i], "head");
        assert_ok(sp_object_set_position(*state, head, (sp_vec3){0, 5, 0}));
        assert_near(sp_object_describe(*state, head).world.m[3][1], 5, 0);
        assert_int_equal(
            sp_scene_overlap_sphere(*state, (sp_vec3){0, 5, above.z}, 1, NULL, NULL, 0), 1);
        sp_sweep_hit hit = sp_scene_sweep_sphere(*state, above, 0.5f, down, NULL);
        assert_near(hit.point.y, 5, 1e-5);
        assert_ok(sp_object_set_weights(*state, hit.object, (const float[]){3}, 1));
        assert_int_equal(
            sp_scene_overlap_sphere(*state, (sp_vec3){0, 8, above.z}, 1, NULL, NULL, 0), 1);
        sp_vec3 beside = {2.4f, -1, above.z};
        assert_int_equal(sp_scene_overlap_sphere(*state, beside, 0.1f, NULL, NULL, 0), 0);
        assert_ok(sp_clip_play(*state, roots[i], "Slide", NULL) && sp_scene_animate(*state, 1.5f));
        assert_int_equal(sp_scene_overlap_sphere(*state, beside, 0.1f, NULL, NULL, 0), 1);
    }
}

// --- Work ---

static sp_vec3 place_in_crowd(int index)
{
    int row = index / CROWD_SIDE;
    return (sp_vec3){3.0f * (index % CROWD_SIDE), 0, 3.0f * row};
}

// Drops a ball on a place, in a few steps for each level of the tree.
static void assert_quickly_found(sp_scene *scene, sp_vec3 place, sp_object expected)
{
    uint64_t before = scene->steps;
    place.y += 2;
    assert_object(sp_scene_sweep_sphere(scene, place, 0.3f, (sp_vec3){0, -2, 0}, NULL).object,
                  expected);
    assert_in_range(scene->steps - before, 1, 200);
}

static void a_query_among_100000_objects_visits_few_whatever_changed(void **state)
{
    sp_scene *scene = *state;
    sp_object *objects = test_malloc(CROWD * sizeof *objects);
    sp_object_desc desc = {stage_mesh(scene, (sp_shape){0}),
                           .parent = sp_object_create(scene, NULL)};
    for (int i = 0; i < CROWD; i++) {
        desc.position = place_in_crowd(i);
        objects[i] = stage_object(scene, desc);
    }
    sp_geometry *box = sp_geometry_create(&(sp_shape){0});
    sp_mesh own = sp_mesh_create(scene, box);
    sp_scene_pick(scene, (sp_ray){{0}, {1, 0, 0}});
    for (int i = 0; i < CROWD; i += 97) {
        sp_vec3 place = place_in_crowd(i);
        sp_vec3 far = {(float)i, 10, 0}; // In a row, which would make a list of an unbalanced tree.
        assert_quickly_found(scene, place, objects[i]);
        assert_ok(sp_object_set_position(scene, objects[i], far));
        assert_quickly_found(scene, place, (sp_object){0});
        assert_quickly_found(scene, far, objects[i]);
        assert_ok(sp_object_set_flags(scene, objects[i], SP_OBJECT_HIDDEN));
        assert_quickly_found(scene, far, (sp_object){0});
        sp_object added = stage_object(scene, (sp_object_desc){own});
        assert_ok(sp_object_set_parent(scene, added, objects[i + 1]));
        sp_object_destroy(scene, objects[i + 2]);
        assert_quickly_found(scene, place_in_crowd(i + 2), (sp_object){0});
        assert_ok(sp_object_set_position(scene, added, (sp_vec3){0, 1, 0}));
        assert_ok(sp_mesh_set_vertices(scene, own, box->vertices, box->vertex_count));
        assert_quickly_found(scene, place_in_crowd(i + 1), added);
        sp_object_destroy(scene, added);
    }
    sp_geometry_destroy(box);
    test_free(objects);
}

// The steps that it takes to move one link of a chain and describe another, so many times.
static uint64_t tug(sp_scene *scene, const sp_object *links, int moved, int described, int times)
{
    uint64_t before = scene->steps;
    for (int i = times - 1; i >= 0; i--) {
        assert_ok(sp_object_set_position(scene, links[moved], (sp_vec3){1, (float)i, 0}));
        sp_mat4 world = sp_object_describe(scene, links[described]).world;
        assert_near(world.m[3][0], described + 1, 0);
        assert_near(world.m[3][1], described >= moved ? i : 0, 0);
    }
    return scene->steps - before;
}

static void describing_a_link_of_a_chain_of_100000_costs_its_depth_at_worst(void **state)
{
    sp_scene *scene = *state;
    sp_object *links = test_malloc(CROWD * sizeof *links);
    for (int i = 0; i < CROWD; i++) {
        sp_object parent = i ? links[i - 1] : (sp_object){0};
        links[i] = stage_object(scene, (sp_object_desc){.parent = parent, .position = {1, 0, 0}});
        assert_near(sp_object_describe(scene, links[i]).world.m[3][0], i + 1, 0);
    }
    assert_in_range(scene->steps, CROWD, 3 * CROWD);
    assert_in_range(tug(scene, links, CROWD - 1, CROWD - 1, 1000), 1000, 3 * 1000);
    assert_in_range(tug(scene, links, 0, 0, 1000), 1000, 3 * 1000);
    for (int depth = 10; depth <= CROWD; depth *= 10) {
        assert_in_range(tug(scene, links, 0, depth - 1, 2), 2 * depth, 2 * 3 * depth);
    }

    // From the end up, each of these would have all the rest placed again.
    sp_scene_pick(scene, (sp_ray){{0}, {1, 0, 0}});
    uint64_t before = scene->steps;
    for (int i = CROWD - 100; i >= 0; i -= 100) {
        assert_ok(sp_object_set_position(scene, links[i], (sp_vec3){1, 1, 0}));
    }
    sp_scene_pick(scene, (sp_ray){{0}, {1, 0, 0}});
    assert_in_range(scene->steps - before, CROWD, 4 * CROWD);
    assert_near(sp_object_describe(scene, links[CROWD - 1]).world.m[3][1], CROWD / 100.0, 0);
    test_free(links);
}

const struct CMUnitTest change_tests[] = {
    scene_test(rays_find_what_brute_force_finds_after_every_kind_of_change),
    scene_test(sweeps_follow_joints_weights_and_clips),
    scene_test(a_query_among_100000_objects_visits_few_whatever_changed),
    scene_test(describing_a_link_of_a_chain_of_100000_costs_its_depth_at_worst),
    {0},
};
