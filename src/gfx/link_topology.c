// Matching a pipeline's primitives to its tessellation and geometry shaders.
#include "gfx/link.h"

enum {
    MOST_CORNERS = 6
};

static const int corners_of_topology[] = {
    [SP_TOPOLOGY_TRIANGLES] = 3,
    [SP_TOPOLOGY_TRIANGLE_STRIP] = 3,
    [SP_TOPOLOGY_LINES] = 2,
    [SP_TOPOLOGY_LINE_STRIP] = 2,
    [SP_TOPOLOGY_POINTS] = 1,
    [SP_TOPOLOGY_TRIANGLES_ADJACENT] = 6,
    [SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT] = 6,
    [SP_TOPOLOGY_LINES_ADJACENT] = 4,
    [SP_TOPOLOGY_LINE_STRIP_ADJACENT] = 4,
};

static const int corners_of_primitive[] = {
    [SP_PRIMITIVE_POINTS] = 1, [SP_PRIMITIVE_LINES] = 2, [SP_PRIMITIVE_TRIANGLES] = 3};

static const char *primitive_name(int corners)
{
    static const char *const names[MOST_CORNERS + 1] = {
        [1] = "points",
        [2] = "lines",
        [3] = "triangles",
        [4] = "lines with adjacency",
        [6] = "triangles with adjacency",
    };
    return corners <= MOST_CORNERS && names[corners] ? names[corners] : "patches";
}

static bool check_domain(const sp_shader *hull, const sp_shader *domain)
{
    static const char *const names[] = {
        [SP_DOMAIN_ISOLINES] = "isoline", [SP_DOMAIN_TRIANGLE] = "tri", [SP_DOMAIN_QUAD] = "quad"};
    if (hull->traits.domain != domain->traits.domain) {
        return sp_fail("the domain of %s is \"%s\", but that of %s is \"%s\"", hull->name,
                       names[hull->traits.domain], domain->name, names[domain->traits.domain]);
    }
    int taken = domain->traits.input_points;
    return !taken || taken == hull->traits.output_points ||
           sp_fail("%s takes %d control points, but %s gives %d", domain->name, taken, hull->name,
                   hull->traits.output_points);
}

static bool link_patches(const sp_pipeline_desc *desc, sp_linked_pipeline *linked)
{
    const sp_shader *hull = desc->hull_shader;
    if (desc->topology && desc->topology != SP_TOPOLOGY_PATCHES) {
        return sp_fail("with a hull shader, the topology must be SP_TOPOLOGY_PATCHES");
    }
    int taken = hull->traits.input_points;
    linked->topology = SP_TOPOLOGY_PATCHES;
    linked->patch_points = desc->patch_points ? desc->patch_points : taken;
    if (taken && linked->patch_points != taken) {
        return sp_fail("patch_points is %d, but %s takes %d", desc->patch_points, hull->name,
                       taken);
    }
    return sp_check_range("patch_points", linked->patch_points, 1, SP_MAX_PATCH_POINTS) &&
           check_domain(hull, desc->domain_shader);
}

static bool link_primitives(const sp_device *device, const sp_pipeline_desc *desc,
                            sp_linked_pipeline *linked)
{
    if (desc->topology == SP_TOPOLOGY_PATCHES || desc->patch_points) {
        return sp_fail("patches need a hull shader and a domain shader");
    }
    linked->topology = desc->topology;
    return desc->topology < SP_TOPOLOGY_TRIANGLES_ADJACENT ||
           sp_check_features(device, SP_FEATURE_GEOMETRY_SHADERS) || sp_fail_in("adjacency", NULL);
}

bool sp_link_topology(const sp_device *device, const sp_pipeline_desc *desc,
                      sp_linked_pipeline *linked)
{
    const sp_shader *hull = desc->hull_shader;
    if (!sp_check_range("topology", desc->topology, 0, SP_TOPOLOGY_PATCHES) ||
        !(hull ? link_patches(desc, linked) : link_primitives(device, desc, linked))) {
        return false;
    }
    const sp_shader *geometry = desc->geometry_shader;
    int corners =
        hull ? corners_of_primitive[hull->traits.output] : corners_of_topology[desc->topology];
    return !geometry || geometry->traits.input_points == corners ||
           sp_fail("%s takes %s, but the %s gives %s", geometry->name,
                   primitive_name(geometry->traits.input_points), hull ? "tessellator" : "topology",
                   primitive_name(corners));
}
