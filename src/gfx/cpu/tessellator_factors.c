// From a patch's factors to the points along its edges. Sections are those of the Direct3D 11.3
// functional specification.
#include "gfx/cpu/tessellator.h"

#include <math.h>

enum {
    HALF = SP_DOMAIN_ONE / 2
};

static const struct {
    int edges;
    int insides;
} domains[] = {
    [SP_DOMAIN_ISOLINES] = {2, 0},
    [SP_DOMAIN_TRIANGLE] = {3, 1},
    [SP_DOMAIN_QUAD] = {4, 2},
};

// To the nearest, and ties to even (D3D11.3, 3.2.4.1). The product and the difference are exact, so
// the caller's rounding mode has no say.
static int32_t to_fixed(float value)
{
    float scaled = value * SP_DOMAIN_ONE;
    int32_t whole = (int32_t)scaled;
    float rest = scaled - (float)whole;
    return whole + (rest > 0.5f || (rest == 0.5f && whole % 2));
}

// An edge is cut as two mirrored halves. This is how many points one has, with a fraction while the
// last is on its way: an odd division counts the corner, and an even one the middle.
static int32_t half_of(int32_t factor, bool odd)
{
    return (factor + 1) / 2 + (odd ? HALF : 0);
}

// See D3D11.3, 11.7.11. Powers of two are the shader's business, and count as integers here
// (D3D11.3, 11.7.7.1).
static sp_division divide(sp_partitioning partitioning, float factor, float least)
{
    bool odd = partitioning == SP_PARTITION_FRACTIONAL_ODD;
    bool even = partitioning == SP_PARTITION_FRACTIONAL_EVEN;
    float most = odd ? SP_MAX_SEGMENTS - 1 : SP_MAX_SEGMENTS;
    least = even ? 2 : least;
    factor = factor > most ? most : factor > least ? factor : least;
    if (!odd && !even) {
        int32_t segments = (int32_t)ceilf(factor);
        return (sp_division){segments * SP_DOMAIN_ONE, segments};
    }
    int32_t fixed = to_fixed(factor);
    int32_t points = (half_of(fixed, odd) + SP_DOMAIN_ONE - 1) / SP_DOMAIN_ONE;
    return (sp_division){fixed, 2 * points - odd};
}

static void count_isolines(sp_patch_plan *plan)
{
    uint32_t lines = (uint32_t)plan->divisions[0].segments;
    uint32_t segments = (uint32_t)plan->divisions[1].segments;
    plan->point_count = lines * (segments + 1);
    plan->primitive_count = lines * segments;
}

static void count_surface(sp_domain domain, sp_patch_plan *plan)
{
    const sp_division *inside = &plan->divisions[SP_FIRST_INSIDE_FACTOR];
    int border = 0;
    for (int i = 0; i < domains[domain].edges; i++) {
        border += plan->divisions[i].segments;
    }
    int within = 0;
    if (domain == SP_DOMAIN_QUAD) {
        within = (inside[0].segments - 1) * (inside[1].segments - 1);
    } else {
        for (int side = inside->segments - 2; side >= 0; side -= 2) {
            within += side ? 3 * side : 1;
        }
    }
    plan->point_count = (uint32_t)(border + within);
    plan->primitive_count = (uint32_t)(border + 2 * within - 2); // By Euler's formula.
}

static float limited(const sp_shader_traits *traits, float factor)
{
    return factor > traits->max_factor ? traits->max_factor : factor;
}

sp_patch_plan sp_plan_patch(const sp_shader_traits *traits, const float factors[SP_PATCH_FACTORS])
{
    sp_patch_plan plan = {0};
    bool isolines = traits->domain == SP_DOMAIN_ISOLINES;
    bool whole = true;
    for (int i = 0; i < domains[traits->domain].edges; i++) {
        if (!(factors[i] > 0)) {
            return (sp_patch_plan){0};
        }
        plan.divisions[i] = divide(isolines && i == 0 ? SP_PARTITION_INTEGER : traits->partitioning,
                                   limited(traits, factors[i]), 1);
        whole &= plan.divisions[i].segments == 1;
    }
    int end = SP_FIRST_INSIDE_FACTOR + domains[traits->domain].insides;
    for (int i = SP_FIRST_INSIDE_FACTOR; i < end; i++) {
        whole &= divide(traits->partitioning, limited(traits, factors[i]), 1).segments == 1;
    }
    // Once anything is cut, the edges need a point inside to be joined to.
    float least = whole ? 1 : 1 + 1.0f / SP_DOMAIN_ONE;
    for (int i = SP_FIRST_INSIDE_FACTOR; i < end; i++) {
        plan.divisions[i] = divide(traits->partitioning, limited(traits, factors[i]), least);
    }
    if (isolines) {
        count_isolines(&plan);
    } else {
        count_surface(traits->domain, &plan);
    }
    if (traits->output == SP_PRIMITIVE_POINTS) {
        plan.primitive_count = plan.point_count;
    }
    return plan;
}

// Which point of a half is the next to split in two, when it has `count` besides its corner. From
// each power of two on, they take turns from the outside in (D3D11.3, 11.7.5).
static int splitting_point(int count)
{
    return count ? 2 * (count - (1 << (31 - __builtin_clz((unsigned)count)))) + 1 : 0;
}

static int64_t width_of_one(int segments)
{
    return (SP_DOMAIN_ONE + segments / 2) / segments;
}

// A point moves from its place among the whole number of points below to that among the number
// above (D3D11.3, 11.7.10). The far half mirrors the near one exactly, so that patches meet
// (D3D11.3, 11.7.13).
int32_t sp_place_point(sp_division division, int index)
{
    if (2 * index >= division.segments) {
        return 2 * index == division.segments
                   ? HALF
                   : SP_DOMAIN_ONE - sp_place_point(division, division.segments - index);
    }
    bool odd = division.segments % 2;
    int32_t fraction = half_of(division.factor, odd) % SP_DOMAIN_ONE;
    int64_t after = index * width_of_one(division.segments);
    if (!fraction) {
        return (int32_t)after;
    }
    int fewer = division.segments - 2;
    int64_t before = (index - (index > splitting_point(fewer / 2))) * width_of_one(fewer);
    return (int32_t)((before * (SP_DOMAIN_ONE - fraction) + after * fraction + HALF) /
                     SP_DOMAIN_ONE);
}
