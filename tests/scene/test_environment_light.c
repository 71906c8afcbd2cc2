// The light that shaders get from an environment, against integrals that can be worked out.
#include "probe.h"

#include "base/memory.h"

static void assert_light(sp_color actual, sp_vec3 expected, float tolerance)
{
    assert_near(actual.r, expected.x, tolerance);
    assert_near(actual.g, expected.y, tolerance);
    assert_near(actual.b, expected.z, tolerance);
}

// It is far brighter than a half can hold.
static sp_color furnace(sp_vec3 direction)
{
    (void)direction;
    return sp_rgb(4e6f, 2e6f, 1e6f);
}

static void even_light_is_the_same_through_every_lobe(void **state)
{
    probe_light_with(*state, probe_panorama(3, 1, furnace),
                     (sp_environment_light){.intensity = 0.25e-6f});
    for (probe_function function = PROBE_DIFFUSE; function <= PROBE_SKY; function++) {
        for (int step = 0; step <= 6; step++) {
            const sp_color *seen = probe(*state, (probe_query){function, (float)step / 6});
            for (int i = 0; i < PROBE_PIXELS; i++) {
                assert_light(seen[i], (sp_vec3){1, 0.5f, 0.25f}, 0.002f);
            }
        }
    }
}

static sp_color gradient(sp_vec3 direction)
{
    return sp_rgb(1 + direction.x, 1 + direction.y, 1 + direction.z);
}

// A lobe's weight at a cosine from its middle, with the eye along the normal.
static double lobe_weight(probe_query query, double cosine)
{
    double alpha = query.function == PROBE_DIFFUSE ? 1 : query.roughness * query.roughness;
    double half_cosine2 = (1 + cosine) / 2;
    double ggx = half_cosine2 * (alpha * alpha - 1) + 1;
    double distribution =
        query.function == PROBE_SHEEN ? pow(1 - half_cosine2, 0.5 / alpha) : 1 / (ggx * ggx);
    return cosine > 0 ? distribution * cosine : 0;
}

// The integral of a lobe over the sphere, times a power of the cosine.
static double lobe_moment(probe_query query, int power)
{
    const int steps = 20000;
    double sum = 0;
    for (int i = 0; i < steps; i++) {
        double root = (i + 0.5) / steps;
        double cosine = 1 - root * root;
        sum += lobe_weight(query, cosine) * (power ? cosine : 1) * 2 * root / steps;
    }
    return 2 * SP_PI * sum;
}

// A lobe scales a gradient by its mean cosine, which is 2/3 for a matte surface.
static void assert_gradient(sp_scene *scene, float yaw)
{
    const probe_query queries[] = {
        {PROBE_SKY},
        {PROBE_DIFFUSE},
        {PROBE_SPECULAR, 0.25f},
        {PROBE_SPECULAR, 0.5f},
        {PROBE_SPECULAR, 0.75f},
        {PROBE_SPECULAR, 1},
        {PROBE_SHEEN, 0.5f},
        {PROBE_SHEEN, 1},
    };
    for (size_t q = 0; q < SP_COUNT_OF(queries); q++) {
        float slope = q ? (float)(lobe_moment(queries[q], 1) / lobe_moment(queries[q], 0)) : 1;
        const sp_color *seen = probe(scene, queries[q]);
        for (int i = 0; i < PROBE_PIXELS; i++) {
            sp_vec3 from =
                sp_vec3_transform_direction(probe_direction(i), sp_mat4_rotation_y(-yaw));
            assert_light(seen[i], sp_vec3_add((sp_vec3){1, 1, 1}, sp_vec3_scale(from, slope)),
                         0.025f);
        }
    }
}

static void a_gradient_on_a_turned_panorama_is_flattened_by_each_lobe(void **state)
{
    probe_light_with(*state, probe_panorama(100, 50, gradient), (sp_environment_light){.yaw = 1});
    assert_gradient(*state, 1);
}

static void a_gradient_on_a_cube_is_too(void **state)
{
    // The middle, the right and the bottom of each of Direct3D's faces.
    static const sp_vec3 faces[6][3] = {
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
        {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
    };
    const int side = 48;
    sp_image *cube = sp_image_create(&(sp_image){SP_FORMAT_RGBA32F, side, side, .cube = true});
    assert_ok(cube);
    for (int i = 0; i < 6 * side * side; i++) {
        const sp_vec3 *face = faces[i / (side * side)];
        sp_vec3 right = sp_vec3_scale(face[1], (float)(i % side * 2 + 1) / (float)side - 1);
        sp_vec3 down = sp_vec3_scale(face[2], (float)(i / side % side * 2 + 1) / (float)side - 1);
        ((sp_color *)cube->data)[i] =
            gradient(sp_vec3_normalize(sp_vec3_add(face[0], sp_vec3_add(right, down))));
    }
    probe_light_with(*state, cube, (sp_environment_light){0});
    assert_gradient(*state, 0);
}

// The panorama is shrunk by a ratio that is not whole, and the sun is too bright for a half.
static void a_sun_of_one_texel_keeps_its_place_and_its_power(void **state)
{
    const int width = 1500;
    const int height = 750;
    const float radiance = 3e5f;
    sp_image *sky = probe_panorama(width, height, NULL);
    ((sp_color *)sky->data)[211 * width + 1003] = sp_rgb(radiance, radiance, radiance);
    probe_light_with(*state, sky, (sp_environment_light){0});
    sp_vec3 sun = probe_panorama_direction(1003, 211, width, height);
    double power = radiance * 2 * SP_PI * SP_PI / (width * height) * sqrtf(1 - sun.y * sun.y);

    const probe_query queries[] = {
        {PROBE_DIFFUSE}, {PROBE_SPECULAR, 0.25f}, {PROBE_SPECULAR, 0.5f}, {PROBE_SPECULAR, 0.75f}};
    for (size_t q = 0; q < SP_COUNT_OF(queries); q++) {
        const sp_color *seen = probe(*state, queries[q]);
        double scale = power / lobe_moment(queries[q], 0);
        for (int i = 0; i < PROBE_PIXELS; i++) {
            // Texels round off the crease where the sun sets.
            double cosine = sp_vec3_dot(sun, probe_direction(i));
            double expected = scale * lobe_weight(queries[q], cosine);
            if (fabs(cosine) > 0.2) {
                assert_near(seen[i].g, expected, 0.05 * expected);
            }
        }
    }
}

static void eight_bits_are_srgb_and_what_is_not_light_is_black(void **state)
{
    sp_image *image = sp_image_create(&(sp_image){SP_FORMAT_BC1, 4, 4, .cube = true});
    assert_ok(image);
    for (size_t face = 0; face < 6; face++) {
        ((uint16_t *)image->data)[4 * face] = 31 << 11 | 32 << 5;
    }
    probe_light_with(*state, image, (sp_environment_light){0});
    assert_light(*probe(*state, (probe_query){PROBE_DIFFUSE}), (sp_vec3){1, 0.2232f, 0}, 0.002f);

    image = probe_panorama(1, 1, NULL);
    *(sp_color *)image->data = sp_rgb(NAN, -1, 2);
    probe_light_with(*state, image, (sp_environment_light){0});
    assert_light(*probe(*state, (probe_query){PROBE_DIFFUSE}), (sp_vec3){0, 0, 2}, 0.002f);
}

static void the_studio_is_grey_nowhere_dark_and_can_be_turned_off(void **state)
{
    const sp_color *mirror = probe(*state, (probe_query){PROBE_SPECULAR});
    const sp_color *matte = probe(*state, (probe_query){PROBE_DIFFUSE});
    for (int i = 0; i < PROBE_PIXELS; i++) {
        assert_true(mirror[i].r > 0.2f && mirror[i].r == mirror[i].g && mirror[i].r == mirror[i].b);
        assert_true(matte[i].r > 0.2f && matte[i].r < 1.5f);
    }
    assert_ok(sp_scene_set_environment(*state, &(sp_environment_light){.off = true}));
    assert_light(*probe(*state, (probe_query){PROBE_DIFFUSE}), (sp_vec3){0}, 0);
}

// Sums the BRDFs over a grid of directions to the light.
static sp_vec3 albedo(double view, double roughness)
{
    const int steps = 200;
    double alpha = roughness * roughness;
    double alpha2 = alpha * alpha;
    double sums[3] = {0};
    for (int i = 0; i < steps * steps; i++) {
        int ring = i / steps;
        double light = (ring + 0.5) / steps;
        double around = cos((i % steps + 0.5) * SP_PI / steps);
        double between = view * light + around * sqrt((1 - view * view) * (1 - light * light));
        double facing = sqrt((1 + between) / 2);
        double half = (view + light) / (2 * facing);
        double ggx = alpha2 / (SP_PI * pow(half * half * (alpha2 - 1) + 1, 2));
        double smith = 0.5 / (light * sqrt(view * view * (1 - alpha2) + alpha2) +
                              view * sqrt(light * light * (1 - alpha2) + alpha2));
        double charlie = (2 + 1 / alpha) * pow(fabs(1 - half * half), 0.5 / alpha) / (2 * SP_PI);
        double area = light * 2 * SP_PI / (steps * steps);
        sums[0] += area * ggx * smith * (1 - pow(1 - facing, 5));
        sums[1] += area * ggx * smith * pow(1 - facing, 5);
        sums[2] += area * charlie * fmin(1 / (4 * (light + view - light * view)), 1);
    }
    return (sp_vec3){(float)sums[0], (float)sums[1], (float)sums[2]};
}

static void the_tables_are_the_integrals_of_the_brdfs(void **state)
{
    const sp_color *seen = probe(*state, (probe_query){PROBE_ALBEDO});
    for (int x = 0; x < PROBE_SIZE; x += 5) {
        float cosine = (float)(x + 1) / 16;
        float fresnel = sp_pow(1 - cosine, 5);
        assert_near(seen[x].r, 1 - fresnel, 0.005);
        assert_near(seen[x].g, fresnel, 0.005);
        for (int y = 6; y < PROBE_SIZE; y += 3) {
            assert_light(seen[y * PROBE_SIZE + x], albedo(cosine, y / 15.0), 0.01f);
        }
    }
    assert_near(seen[PROBE_PIXELS - 1].r + seen[PROBE_PIXELS - 1].g, 1 - log(2), 0.005);
}

// Worked out from Khronos's specification of PBR Neutral, and from Hill's fit.
static void tone_curves_follow_their_formulas_after_the_exposure(void **state)
{
    static const struct {
        sp_tone_map curve;
        sp_vec3 light;
        sp_vec3 shown;
    } cases[] = {
        {SP_TONE_MAP_NEUTRAL, {0, 0, 0}, {0, 0, 0}},
        {SP_TONE_MAP_NEUTRAL, {0.7f, 0.5f, 0.1f}, {0.66f, 0.46f, 0.06f}},
        {SP_TONE_MAP_NEUTRAL, {0.5f, 0.04f, 0.2f}, {0.47f, 0.01f, 0.17f}},
        {SP_TONE_MAP_NEUTRAL, {1.04f, 1.04f, 1.04f}, {0.88f, 0.88f, 0.88f}},
        {SP_TONE_MAP_NEUTRAL, {2.92f, 0, 0}, {0.976f, 0.220348f, 0.220348f}},
        {SP_TONE_MAP_NEUTRAL, {1e30f, 0, 0}, {1, 1, 1}},
        {SP_TONE_MAP_ACES, {0, 0, 0}, {0, 0, 0}},
        {SP_TONE_MAP_ACES, {0.6f, 0.6f, 0.6f}, {0.619115f, 0.619115f, 0.619115f}},
        {SP_TONE_MAP_ACES, {1e30f, 1e30f, 1e30f}, {1, 1, 1}},
        {SP_TONE_MAP_NONE, {3, 0.5f, 0}, {3, 0.5f, 0}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        probe_query query = {PROBE_EXPOSE, .light = sp_vec3_scale(cases[i].light, 0.25f),
                             .view = {.exposure = 4, .tone_map = cases[i].curve}};
        assert_light(*probe(*state, query), cases[i].shown, 1e-4f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(even_light_is_the_same_through_every_lobe),
        scene_test(a_gradient_on_a_turned_panorama_is_flattened_by_each_lobe),
        scene_test(a_gradient_on_a_cube_is_too),
        scene_test(a_sun_of_one_texel_keeps_its_place_and_its_power),
        scene_test(eight_bits_are_srgb_and_what_is_not_light_is_black),
        scene_test(the_studio_is_grey_nowhere_dark_and_can_be_turned_off),
        scene_test(the_tables_are_the_integrals_of_the_brdfs),
        scene_test(tone_curves_follow_their_formulas_after_the_exposure),
    };
    return run_device_tests(tests);
}
