// The tessellator's patterns [11.7]. The order of a patch's primitives is left open, so nothing
// here depends on it.
#include "conformance/geometry/suite.h"

#include <southpaw/shader.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A domain is named by its count of factors for edges.
enum {
    ISOLINES = 2,
    TRIANGLE,
    QUAD
};

typedef enum spacing {
    INTEGER,
    POWER_OF_TWO,
    ODD,
    EVEN,
} spacing;

typedef struct tessellator {
    int domain;
    spacing partitioning;
    const char *output;
    int most; // Default 64.
} tessellator;

typedef struct patch {
    float edges[4];
    float insides[4];
} patch;

// Locations have 16 bits of fraction, so the error of 1/n adds up over half of 64 segments.
static const double tolerance = 17.0 / 65536;

static sp_shader *compile(tessellator kind, const char *entry)
{
    static const char *const domains[] = {[ISOLINES] = "isoline", "tri", "quad"};
    static const char *const partitionings[] = {"integer", "pow2", "fractional_odd",
                                                "fractional_even"};
    int corners = !strcmp(kind.output, "point") ? 1 : !strcmp(kind.output, "line") ? 2 : 3;
    char text[6][64];
    snprintf(text[0], sizeof *text, "DOMAIN=\"%s\"", domains[kind.domain]);
    snprintf(text[1], sizeof *text, "EDGES=%d", kind.domain);
    snprintf(text[2], sizeof *text, "PARTITIONING=\"%s\"", partitionings[kind.partitioning]);
    snprintf(text[3], sizeof *text, "OUTPUT=\"%s\"", kind.output);
    snprintf(text[4], sizeof *text, "MOST=%d.0", kind.most ? kind.most : 64);
    snprintf(text[5], sizeof *text, "CORNERS=%d", corners);
    const char *defines[] = {text[0], text[1], text[2], text[3], text[4], text[5], NULL};
    sp_shader *shader =
        sp_shader_create(&(sp_shader_desc){PATTERNS_HLSL, .entry = entry, .defines = defines});
    assert_ok(shader);
    return shader;
}

// Each value is a location, and then the number of its patch.
static values tessellate(sp_device *device, tessellator kind, const patch *patches, int count)
{
    enum {
        CAPACITY = 200000
    };
    test_need_features(device, SP_FEATURE_TESSELLATION);
    sp_buffer sink = begin_capture(device, CAPACITY);
    sp_shader *hull = compile(kind, "Hull");
    sp_shader *domain = compile(kind, "Domain");
    sp_shader *relay = needs_relay(device) ? compile(kind, "Relay") : NULL;
    use_streaming_pipeline(
        device,
        (sp_pipeline_desc){.hull_shader = hull, .domain_shader = domain, .geometry_shader = relay});
    sp_shader_destroy(relay);
    sp_shader_destroy(hull);
    sp_shader_destroy(domain);
    bind_vertices(device, (const sp_vec4 *)patches, 2 * count);
    assert_ok(sp_draw(device, &(sp_draw_desc){2 * count}));
    values found = end_capture(device, sink, CAPACITY);
    assert_true(found.count < CAPACITY);
    return found;
}

// Takes the values of one patch from the front.
static values take_patch(values *rest, int number)
{
    values taken = {rest->items};
    while (taken.count < rest->count && rest->items[taken.count].w == (float)number) {
        taken.count++;
    }
    *rest = (values){rest->items + taken.count, rest->count - taken.count};
    return taken;
}

// --- What the specification says of factors [11.7.10, 11.7.11] ---

static double clamped(tessellator kind, double factor)
{
    double most = fmin(kind.most ? kind.most : 64, kind.partitioning == ODD ? 63 : 64);
    factor = fmin(fmax(factor, kind.partitioning == EVEN ? 2 : 1), most);
    return kind.partitioning < ODD ? ceil(factor) : factor;
}

static int segments_of(tessellator kind, double factor)
{
    int whole = (int)ceil(clamped(kind, factor));
    return whole + (kind.partitioning >= ODD && whole % 2 != (kind.partitioning == ODD));
}

// Unless nothing at all is cut, an inside factor of 1 counts as just over 1.
static int inside_segments(tessellator kind, const patch *factors, int axis)
{
    bool cut = false;
    for (int i = 0; i < kind.domain; i++) {
        cut |= clamped(kind, factors->edges[i]) > 1 ||
               (i < kind.domain - 2 && clamped(kind, factors->insides[i]) > 1);
    }
    return segments_of(kind, fmax(factors->insides[axis], cut ? 1.001 : 1));
}

// A ring between sides of a and b segments has a + b triangles along each.
static int triangles_of(tessellator kind, const patch *factors)
{
    int border = 0;
    for (int i = 0; i < kind.domain; i++) {
        border += segments_of(kind, factors->edges[i]);
    }
    int across = inside_segments(kind, factors, 0) - 2;
    if (across < 0) {
        return kind.domain - 2;
    }
    if (kind.domain == QUAD) {
        int down = inside_segments(kind, factors, 1) - 2;
        return border + 2 * (across + down) + 2 * across * down;
    }
    int count = border + 3 * across;
    for (; across >= 2; across -= 2) {
        count += 3 * (2 * across - 2);
    }
    return count + across;
}

// --- Edges ---

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// The distinct places along an edge, in order; returns how many. Edges 0 and 1 are U = 0 and V = 0.
// Then come W = 0 in a triangle, or U = 1 and V = 1 in a quad [10.10].
static int places_on_edge(values found, int domain, int edge, float places[65])
{
    int count = 0;
    for (int i = 0; i < found.count; i++) {
        sp_vec4 at = found.items[i];
        const float gaps[] = {at.x, at.y, domain == QUAD ? 1 - at.x : at.z, 1 - at.y};
        float along = edge % 2 ? at.x : at.y;
        if (gaps[edge] == 0 && !bsearch(&along, places, count, sizeof along, compare_floats)) {
            assert_true(count < 65);
            places[count++] = along;
            qsort(places, count, sizeof along, compare_floats);
        }
    }
    return count;
}

// A fractional edge is part of the way from n - 2 equal segments to n, two of which grow from
// nothing. Its halves mirror each other exactly [11.7.3, 11.7.13].
static void check_edge(tessellator kind, double factor, const float *places, int count)
{
    int segments = segments_of(kind, factor);
    assert_int_equal(count, segments + 1);
    double grown = 1 - (segments - clamped(kind, factor)) / 2;
    double young = grown / segments;
    double old = young + (grown < 1 ? (1 - grown) / (segments - 2) : 0);
    int young_count = 0;
    for (int i = 0; i < segments; i++) {
        assert_true(places[i] == 1 - places[segments - i]);
        double length = places[i + 1] - places[i];
        bool is_young = fabs(length - young) < fabs(length - old);
        assert_near(length, is_young ? young : old, 2 * tolerance);
        young_count += is_young;
    }
    assert_true(old - young < 4 * tolerance || young_count == 2);
}

// --- Surfaces ---

// Twice the area, which is positive if the corners run clockwise with V downward.
static double twice_area(const sp_vec4 corners[3])
{
    return ((double)corners[1].x - corners[0].x) * ((double)corners[2].y - corners[0].y) -
           ((double)corners[2].x - corners[0].x) * ((double)corners[1].y - corners[0].y);
}

static void check_surface(tessellator kind, const patch *factors, values found, int turn)
{
    assert_int_equal(found.count, 3 * triangles_of(kind, factors));
    double sum = 0;
    for (int i = 0; i < found.count; i += 3) {
        double area = turn * twice_area(&found.items[i]);
        assert_true(area >= 0);
        sum += area;
    }
    assert_near(sum, kind.domain == QUAD ? 2 : 1, 1e-9);
    for (int edge = 0; edge < kind.domain; edge++) {
        // With an odd factor of just over 1 across it, the points inside lie on the edge too.
        if (kind.domain == QUAD && kind.partitioning == ODD &&
            clamped(kind, factors->insides[edge % 2]) == 1) {
            continue;
        }
        float places[65];
        int count = places_on_edge(found, kind.domain, edge, places);
        check_edge(kind, factors->edges[edge], places, count);
    }
}

static void check_surfaces(sp_device *device, tessellator kind, const patch *patches, int count,
                           int turn)
{
    values rest = tessellate(device, kind, patches, count);
    for (int i = 0; i < count; i++) {
        check_surface(kind, &patches[i], take_patch(&rest, i), turn);
    }
    assert_int_equal(rest.count, 0);
}

// Factors in quarters, and a few that have patterns of their own.
static void check_many_surfaces(sp_device *device, int domain, spacing partitioning)
{
    patch patches[64] = {
        {{1, 1, 1, 1}, {1, 1}},   {{1, 1, 1, 1}, {2, 1}},     {{1, 3, 1, 1}, {1, 1}},
        {{2, 2, 2, 2}, {2, 2}},   {{3, 3, 3, 3}, {3, 3}},     {{1, 64, 2, 33}, {2, 40}},
        {{8, 4, 2, 1}, {64, 64}}, {{64, 64, 64, 64}, {1, 1}},
    };
    uint64_t seed = 11;
    for (int i = 8; i < 64; i++) {
        for (int n = 0; n < 4; n++) {
            patches[i].edges[n] = 1 + (float)(test_random(&seed) % (4u * i)) / 4;
            patches[i].insides[n] = 1 + (float)(test_random(&seed) % (unsigned)i) / 4;
        }
    }
    check_surfaces(device, (tessellator){domain, partitioning, "triangle_cw"}, patches, 64, 1);
}

static void triangles_are_tiled_with_each_partitioning(void **state)
{
    check_many_surfaces(*state, TRIANGLE, INTEGER);
    check_many_surfaces(*state, TRIANGLE, ODD);
    check_many_surfaces(*state, TRIANGLE, EVEN);
}

static void quads_are_tiled_with_each_partitioning(void **state)
{
    check_many_surfaces(*state, QUAD, INTEGER);
    check_many_surfaces(*state, QUAD, ODD);
    check_many_surfaces(*state, QUAD, EVEN);
}

// [11.7.7.1]
static void the_tessellator_treats_powers_of_two_as_integers(void **state)
{
    const patch factors = {{3, 4, 5.5f, 8}, {4, 6}};
    check_surfaces(*state, (tessellator){QUAD, POWER_OF_TWO, "triangle_cw"}, &factors, 1, 1);
}

static void counter_clockwise_output_turns_every_triangle_over(void **state)
{
    const patch factors = {{3, 4, 5, 1}, {5, 3}};
    check_surfaces(*state, (tessellator){QUAD, INTEGER, "triangle_ccw"}, &factors, 1, -1);
    check_surfaces(*state, (tessellator){TRIANGLE, INTEGER, "triangle_ccw"}, &factors, 1, -1);
}

// [11.7.11]
static void factors_are_clamped_to_their_range(void **state)
{
    const patch patches[] = {
        {{1e-20f, 65, 1e30f, INFINITY}, {1000, -5}},
        {{0.5f, 0.5f, 0.5f, 0.5f}, {0, -INFINITY}},
        {{2, 3, 4, 5}, {NAN, INFINITY}},
    };
    for (int domain = TRIANGLE; domain <= QUAD; domain++) {
        check_surfaces(*state, (tessellator){domain, INTEGER, "triangle_cw"}, patches, 3, 1);
        check_surfaces(*state, (tessellator){domain, ODD, "triangle_cw"}, patches, 3, 1);
        check_surfaces(*state, (tessellator){domain, EVEN, "triangle_cw"}, patches, 3, 1);
    }
}

// [10.13]
static void a_hull_shader_can_declare_a_lower_limit(void **state)
{
    const patch factors = {{3, 7, 8, 64}, {5, 100}};
    check_surfaces(*state, (tessellator){QUAD, INTEGER, "triangle_cw", 7}, &factors, 1, 1);
}

// [11.7.12]
static void an_edge_that_is_not_positive_culls_its_patch(void **state)
{
    const patch patches[] = {
        {{0, 1, 1, 1}, {1, 1}}, {{1, -1, 1, 1}, {1, 1}}, {{1, 1, NAN, 1}, {1, 1}},
        {{1, 1, 1, 0}, {1, 1}}, {{1, 1, 1, 1}, {1, 1}},
    };
    const char *const outputs[] = {[ISOLINES] = "line", "triangle_cw", "triangle_cw"};
    const int sizes[] = {[ISOLINES] = 2, 3, 6};
    for (int domain = ISOLINES; domain <= QUAD; domain++) {
        values rest =
            tessellate(*state, (tessellator){domain, INTEGER, outputs[domain]}, patches, 5);
        for (int i = 0; i < 5; i++) {
            assert_int_equal(take_patch(&rest, i).count, i < domain ? 0 : sizes[domain]);
        }
    }
}

// --- Points and lines ---

static int times_found(values found, double u, double v)
{
    int times = 0;
    for (int i = 0; i < found.count; i++) {
        times += fabs(found.items[i].x - u) < tolerance && fabs(found.items[i].y - v) < tolerance;
    }
    return times;
}

static void the_inside_of_a_quad_is_a_grid_whose_points_come_once(void **state)
{
    const patch factors = {{1, 1, 1, 1}, {5, 3}};
    values found = tessellate(*state, (tessellator){QUAD, INTEGER, "point"}, &factors, 1);
    assert_int_equal(found.count, 4 + 4 * 2);
    for (int row = 0; row <= 3; row++) {
        for (int column = 0; column <= 5; column++) {
            assert_int_equal(times_found(found, column / 5.0, row / 3.0),
                             (row % 3 == 0) == (column % 5 == 0));
        }
    }
}

// Ring r lies 2r / 3n inside each edge, and its points are 1 / n apart.
static void the_inside_of_a_triangle_is_rings(void **state)
{
    const patch factors = {{6, 6, 6}, {6}};
    values found = tessellate(*state, (tessellator){TRIANGLE, INTEGER, "point"}, &factors, 1);
    assert_int_equal(found.count, 18 + 12 + 6 + 1);
    for (int ring = 0; ring <= 3; ring++) {
        for (int i = 0; i <= 6 - 2 * ring; i++) {
            double depth = ring / 9.0;
            double along = depth + i / 6.0;
            assert_int_equal(times_found(found, depth, along), 1);
            assert_int_equal(times_found(found, along, depth), 1);
            assert_int_equal(times_found(found, along, 1 - depth - along), 1);
        }
    }
    for (int i = 0; i < found.count; i++) {
        assert_true(found.items[i].x + found.items[i].y + found.items[i].z == 1);
    }
}

// The count of lines is always a whole number, and none lies at V = 1 [11.7.8].
static void isolines_take_their_count_and_then_their_detail(void **state)
{
    const patch patches[] = {{{1, 1}}, {{2.5f, 4.5f}}, {{4, 7}}, {{100, 100}}};
    for (spacing partitioning = INTEGER; partitioning <= EVEN; partitioning++) {
        tessellator kind = {ISOLINES, partitioning, "line"};
        values rest = tessellate(*state, kind, patches, 4);
        for (int i = 0; i < 4; i++) {
            values found = take_patch(&rest, i);
            int lines = segments_of((tessellator){0}, patches[i].edges[0]);
            assert_int_equal(found.count, 2 * lines * segments_of(kind, patches[i].edges[1]));
            float places[65];
            check_edge(kind, patches[i].edges[1], places, places_on_edge(found, QUAD, 1, places));
            for (int line = 0; line < lines; line++) {
                assert_int_equal(times_found(found, 0, (double)line / lines), 1);
            }
        }
    }
}

const struct CMUnitTest pattern_tests[] = {
    device_test(triangles_are_tiled_with_each_partitioning),
    device_test(quads_are_tiled_with_each_partitioning),
    device_test(the_tessellator_treats_powers_of_two_as_integers),
    device_test(counter_clockwise_output_turns_every_triangle_over),
    device_test(factors_are_clamped_to_their_range),
    device_test(a_hull_shader_can_declare_a_lower_limit),
    device_test(an_edge_that_is_not_positive_culls_its_patch),
    device_test(the_inside_of_a_quad_is_a_grid_whose_points_come_once),
    device_test(the_inside_of_a_triangle_is_rings),
    device_test(isolines_take_their_count_and_then_their_detail),
    {0},
};
