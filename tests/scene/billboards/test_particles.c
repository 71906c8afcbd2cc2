// When particles are born, and how they move and look.
#include "scene/stage.h"

#include <southpaw/billboard.h>

enum {
    MOST = 2000
};

typedef struct swarm {
    int count;
    sp_billboard items[MOST];
} swarm;

static const sp_emitter_desc LIVELY = {
    .rate = 90,
    .life = 1.5f,
    .variation = 0.5f,
    .seed = 7,
    .box = {1, 0, 2},
    .radius = 0.3f,
    .velocity = {1, 4, 0},
    .spread = 0.5f,
    .inherit = 0.25f,
    .gravity = {0, -9, 1},
    .drag = 0.8f,
    .spin = 3,
    .sizes = {0.1f, 1},
};

static sp_object add_emitter(sp_scene *scene, sp_emitter_desc desc)
{
    sp_object emitter = sp_emitter_create(scene, &desc);
    assert_ok(emitter.id);
    return emitter;
}

static void read_swarm(sp_scene *scene, sp_object emitter, swarm *into)
{
    into->count = sp_billboards_read(scene, emitter, into->items, MOST);
    assert_int_equal(into->count, sp_billboards_count(scene, emitter));
}

static sp_billboard first_of(sp_scene *scene, sp_object emitter)
{
    sp_billboard first;
    assert_int_equal(sp_billboards_read(scene, emitter, &first, 1), 1);
    return first;
}

// The reference takes many small steps of the midpoint method.
static void flight_agrees_with_integration_at_any_drag(void **state)
{
    const float drags[] = {0, 1e-6f, 0.12f, 0.13f, 3, 40};
    const int steps = 20000;
    const double step = 2.0 / steps;
    for (size_t i = 0; i < sizeof drags / sizeof *drags; i++) {
        sp_object emitter = add_emitter(*state, (sp_emitter_desc){.position = {1, 2, 3},
                                                                  .life = 3,
                                                                  .velocity = {0, 5, 0},
                                                                  .gravity = {0, -9, 0},
                                                                  .drag = drags[i],
                                                                  .stretch = 0.5f});
        assert_ok(sp_emitter_burst(*state, emitter, 1) && sp_scene_update_particles(*state, 2));
        double height = 2;
        double speed = 5;
        for (int n = 0; n < steps; n++) {
            double midway = speed + (-9 - drags[i] * speed) * step / 2;
            height += midway * step;
            speed += (-9 - drags[i] * midway) * step;
        }
        sp_billboard particle = first_of(*state, emitter);
        assert_vec3(particle.position, 1, (float)height, 3, 1e-4);
        assert_vec3(particle.stretch, 0, (float)speed / 2, 0, 1e-4);
    }
}

// Carries an emitter along X at a steady speed, for three seconds.
static void run_in_steps(sp_scene *scene, sp_emitter_desc desc, int steps, swarm *result)
{
    sp_object emitter = add_emitter(scene, desc);
    assert_ok(sp_scene_update_particles(scene, 0));
    float before = 0;
    for (int i = 1; i <= steps; i++) {
        float share = (float)i / (float)steps;
        float now = 3 * share * share;
        assert_ok(sp_object_set_position(scene, emitter, (sp_vec3){2 * now, 0, 0}));
        assert_ok(sp_emitter_set_rate(scene, emitter, desc.rate));
        assert_ok(sp_scene_update_particles(scene, now - before));
        before = now;
    }
    read_swarm(scene, emitter, result);
    sp_object_destroy(scene, emitter);
}

static void a_seed_gives_the_same_particles_however_time_is_cut(void **state)
{
    static swarm whole;
    static swarm cut;
    run_in_steps(*state, LIVELY, 1, &whole);
    assert_in_range(whole.count, 90, 112); // Their mean life is 1.125.
    for (int steps = 7; steps < 400; steps *= 7) {
        run_in_steps(*state, LIVELY, steps, &cut);
        assert_int_equal(cut.count, whole.count);
        for (int i = 0; i < cut.count; i++) {
            assert_near(sp_vec3_distance(cut.items[i].position, whole.items[i].position), 0, 1e-4);
            assert_near(cut.items[i].size.x, whole.items[i].size.x, 1e-5);
            assert_near(cut.items[i].rotation, whole.items[i].rotation, 1e-4);
        }
    }
    run_in_steps(*state, LIVELY, 1, &cut);
    assert_memory_equal(cut.items, whole.items, (size_t)whole.count * sizeof *whole.items);
    sp_emitter_desc other = LIVELY;
    other.seed++;
    run_in_steps(*state, other, 1, &cut);
    assert_true(sp_vec3_distance(cut.items[0].position, whole.items[0].position) > 0.01f);
}

static void rate_times_life_are_alive_until_the_rate_stops(void **state)
{
    sp_object cold = add_emitter(*state, (sp_emitter_desc){.rate = 20, .life = 2});
    sp_object warm = add_emitter(*state, (sp_emitter_desc){.rate = 20, .life = 2, .prewarm = true});
    assert_ok(sp_scene_update_particles(*state, 0.5f));
    assert_int_equal(sp_billboards_count(*state, cold), 10);
    assert_int_equal(sp_billboards_count(*state, warm), 40);
    assert_ok(sp_scene_update_particles(*state, 1e6f));
    assert_int_equal(sp_billboards_count(*state, cold), 40);
    assert_ok(sp_emitter_set_rate(*state, cold, 0) && sp_emitter_burst(*state, cold, 5));
    assert_ok(sp_scene_update_particles(*state, 1.5f));
    assert_int_equal(sp_billboards_count(*state, cold), 15);
    assert_ok(sp_scene_update_particles(*state, 1));
    assert_int_equal(sp_billboards_count(*state, cold), 0);
    assert_ok(sp_emitter_set_rate(*state, cold, 8) && sp_scene_update_particles(*state, 1));
    assert_int_equal(sp_billboards_count(*state, cold), 8);
}

// Half of each shape's measure lies within the inner bound.
static void they_start_evenly_through_a_box_a_ball_and_a_cone(void **state)
{
    const sp_emitter_desc shapes[] = {
        {.life = 2, .box = {2, 4, 8}},
        {.life = 2, .radius = 2},
        {.life = 2, .velocity = {3, 0, 0}, .spread = SP_PI / 3},
    };
    static swarm born;
    for (int shape = 0; shape < 3; shape++) {
        sp_object emitter = add_emitter(*state, shapes[shape]);
        assert_ok(sp_emitter_burst(*state, emitter, MOST) && sp_scene_update_particles(*state, 1));
        read_swarm(*state, emitter, &born);
        int inner = 0;
        sp_vec3 sum = {0};
        for (int i = 0; i < MOST; i++) {
            sp_vec3 p = born.items[i].position;
            const float measures[] = {
                sp_pow(fmaxf(fabsf(p.x), fmaxf(fabsf(p.y) / 2, fabsf(p.z) / 4)), 3),
                sp_pow(sp_vec3_length(p) / 2, 3), 2 * (1 - p.x / 3)};
            assert_near(measures[shape], 0.5, 0.50001);
            inner += measures[shape] < 0.5f;
            sum = sp_vec3_add(sum, p);
        }
        assert_near(inner, MOST / 2.0, 70); // Three standard deviations.
        assert_vec3(sp_vec3_scale(sum, 1.0f / MOST), shape == 2 ? 2.25f : 0, 0, 0, 0.16);
    }
}

static void size_colour_and_frame_follow_their_keys(void **state)
{
    sp_object emitter = add_emitter(*state, (sp_emitter_desc){.life = 4,
                                                              .sizes = {0, 4, 2},
                                                              .colors = {SP_RED, {0, 0, 4, 0}},
                                                              .columns = 4,
                                                              .rows = 2});
    assert_ok(sp_emitter_burst(*state, emitter, 1) && sp_scene_update_particles(*state, 1));
    assert_near(first_of(*state, emitter).size.y, 2, 1e-6);
    assert_ok(sp_scene_update_particles(*state, 2));
    sp_billboard particle = first_of(*state, emitter);
    assert_near(particle.size.x, 3, 1e-6);
    assert_memory_equal(&particle.color, &SP_COLOR(0.25f, 0, 3, 0.25f), sizeof(sp_color));
    assert_memory_equal(&particle.uv, &((sp_rect){0.5f, 0.5f, 0.25f, 0.5f}), sizeof(sp_rect));
}

static void they_leave_a_hand_as_it_points_and_then_stay_in_the_world(void **state)
{
    sp_object hand =
        stage_object(*state, (sp_object_desc){.rotation = sp_quat_from_euler(0, 0, SP_PI / 2),
                                              .scale = {2, 2, 2}});
    sp_object torch =
        add_emitter(*state, (sp_emitter_desc){hand,
                                              {0, 0.5f, 0},
                                              .material = stage_paint(*state, SP_WHITE),
                                              .life = 2,
                                              .velocity = {0, 0.5f, 0},
                                              .gravity = {0, 1, 0},
                                              .sizes = {0.5f},
                                              .colors = {SP_RED}});
    assert_ok(sp_emitter_burst(*state, torch, 1) && sp_scene_update_particles(*state, 1));
    assert_vec3(first_of(*state, torch).position, -2, 1, 0, 1e-5);
    uint64_t seed = 3;
    for (int i = 0; i < 6; i++) {
        const sp_image *image = stage_shoot(*state, FRONT_CAMERA, NULL);
        assert_pixel(image, 12, 20, 0, SP_RED);
        assert_pixel(image, 19, 27, 0, SP_RED);
        assert_pixel(image, 11, 20, 0, SP_TRANSPARENT);
        assert_pixel(image, 19, 28, 0, SP_TRANSPARENT);
        assert_ok(sp_object_set_transform(*state, hand, stage_random_transform(&seed, 100)));
    }
}

static void they_set_out_with_their_share_of_the_emitters_velocity(void **state)
{
    sp_object torch =
        add_emitter(*state, (sp_emitter_desc){.rate = 1, .life = 9, .inherit = 0.75f});
    assert_ok(sp_scene_update_particles(*state, 0));
    assert_ok(sp_object_set_position(*state, torch, (sp_vec3){4, 0, 0}));
    assert_ok(sp_scene_update_particles(*state, 1) && sp_emitter_burst(*state, torch, 1));
    assert_ok(sp_scene_update_particles(*state, 1));
    sp_billboard born[3];
    assert_int_equal(sp_billboards_read(*state, torch, born, 3), 3);
    assert_vec3(born[0].position, 2 + 3 * 1.5f, 0, 0, 1e-5);
    assert_vec3(born[1].position, 4 + 3, 0, 0, 1e-5);
    assert_vec3(born[2].position, 4, 0, 0, 1e-5);
}

static void a_clone_starts_afresh_where_it_is_put_with_another_seed(void **state)
{
    sp_object fire =
        add_emitter(*state, (sp_emitter_desc){.rate = 10, .prewarm = true, .radius = 1});
    sp_object twin = sp_object_clone(*state, fire);
    assert_ok(sp_object_set_position(*state, twin, (sp_vec3){50, 0, 0}));
    assert_ok(sp_scene_update_particles(*state, 0.1f));
    sp_vec3 own = first_of(*state, fire).position;
    sp_vec3 other = sp_vec3_subtract(first_of(*state, twin).position, (sp_vec3){50, 0, 0});
    assert_vec3(other, 0, 0, 0, 1);
    assert_true(sp_vec3_distance(own, other) > 0.01f);
    assert_int_equal(sp_billboards_count(*state, sp_object_clone(*state, fire)), 0);
    sp_object_destroy(*state, fire);
    assert_ok(sp_scene_update_particles(*state, 1));
    assert_int_equal(sp_billboards_count(*state, twin), 10);
}

static void what_is_wrong_is_refused_by_name(void **state)
{
    const struct {
        sp_emitter_desc desc;
        const char *message;
    } cases[] = {
        {{.parent = {5}}, "parent"},
        {{.material = {5}}, "material"},
        {{.position.x = NAN}, "position"},
        {{.normal.x = NAN}, "normal"},
        {{.rate = -1}, "rate"},
        {{.rate = 1e5f, .life = 11}, "rate * life"},
        {{.life = NAN}, "life"},
        {{.variation = 2}, "variation"},
        {{.box.y = -1}, "box.y"},
        {{.radius = -1}, "radius"},
        {{.velocity.z = NAN}, "velocity"},
        {{.spread = 30}, "radians"},
        {{.gravity.y = NAN}, "gravity"},
        {{.drag = -1}, "drag"},
        {{.spin = NAN}, "spin"},
        {{.stretch = -1}, "stretch"},
        {{.sizes[2] = -1}, "key 2: size"},
        {{.colors[1].g = NAN}, "key 1: color"},
        {{.inherit = 2}, "inherit"},
        {{.columns = -1}, "columns"},
        {{.rows = 5000}, "rows"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(sp_emitter_create(*state, &cases[i].desc).id);
        assert_error_has(cases[i].message);
    }
    stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).objects, 0);

    sp_object emitter = sp_emitter_create(*state, NULL);
    assert_false(sp_emitter_burst(*state, emitter, -1));
    assert_false(sp_emitter_burst(*state, emitter, SP_MAX_BILLBOARDS + 1));
    assert_false(sp_emitter_set_rate(*state, emitter, NAN));
    assert_false(sp_billboards_set(*state, emitter, NULL, 0));
    assert_error_has("it is an emitter");
    assert_false(sp_emitter_burst(*state, sp_billboards_create(*state, NULL), 1));
    assert_error_has("not an emitter");
    assert_false(sp_scene_update_particles(*state, NAN) || sp_scene_update_particles(*state, -1));
    assert_error_has("seconds");
    assert_false(sp_scene_update_particles(NULL, 1) || sp_emitter_create(NULL, NULL).id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(flight_agrees_with_integration_at_any_drag),
        scene_test(a_seed_gives_the_same_particles_however_time_is_cut),
        scene_test(rate_times_life_are_alive_until_the_rate_stops),
        scene_test(they_start_evenly_through_a_box_a_ball_and_a_cone),
        scene_test(size_colour_and_frame_follow_their_keys),
        scene_test(they_leave_a_hand_as_it_points_and_then_stay_in_the_world),
        scene_test(they_set_out_with_their_share_of_the_emitters_velocity),
        scene_test(a_clone_starts_afresh_where_it_is_put_with_another_seed),
        scene_test(what_is_wrong_is_refused_by_name),
    };
    return run_device_tests(tests);
}
