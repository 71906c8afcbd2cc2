// Direct3D 11's tessellator (11.7 of the 11.3 functional specification).
#ifndef SP_GFX_CPU_TESSELLATOR_H
#define SP_GFX_CPU_TESSELLATOR_H

#include <southpaw/runtime/shader.h>

enum {
    SP_MAX_SEGMENTS = 64,
    SP_MAX_PATTERN_POINTS = (SP_MAX_SEGMENTS + 1) * (SP_MAX_SEGMENTS + 1),
    SP_MAX_PATTERN_CORNERS = 6 * SP_MAX_SEGMENTS * SP_MAX_SEGMENTS,
    SP_DOMAIN_ONE = 1 << 16, // Factors and locations have 16 bits of fraction.
    SP_FIRST_INSIDE_FACTOR = 4,
    SP_PATCH_FACTORS = 6,
};

// How an edge, or an axis of the inside, is cut.
typedef struct sp_division {
    int32_t factor;
    int32_t segments;
} sp_division;

// A patch's factors, clamped and rounded. Equal ones give equal patterns.
typedef struct sp_patch_plan {
    sp_division divisions[SP_PATCH_FACTORS];
    uint32_t point_count; // 0 if the patch is culled.
    uint32_t primitive_count;
} sp_patch_plan;

typedef struct sp_domain_point {
    int32_t u;
    int32_t v;
} sp_domain_point;

typedef struct sp_pattern {
    int point_count;
    int corner_count;
    sp_domain_point points[SP_MAX_PATTERN_POINTS];
    uint16_t corners[SP_MAX_PATTERN_CORNERS]; // A list of points, lines or triangles.
} sp_pattern;

// `traits` are a hull shader's. Of the factors, those that its domain lacks are not read.
sp_patch_plan sp_plan_patch(const sp_shader_traits *traits, const float factors[SP_PATCH_FACTORS]);

// Where point `index`, from 0 to the count of segments, lies between 0 and SP_DOMAIN_ONE.
int32_t sp_place_point(sp_division division, int index);

// Makes as many points and primitives as the plan says.
void sp_tessellate(const sp_shader_traits *traits, const sp_patch_plan *plan, sp_pattern *pattern);

#endif
