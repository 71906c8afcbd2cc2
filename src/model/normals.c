#include "model/normals.h"

#include "base/memory.h"
#include "model/weld.h"

#include <stdlib.h>

// 40 degrees: a prism of eight sides stays sharp, and one of ten looks round.
static const float CREASE_COSINE = 0.766f;

enum {
    // The work at a point grows as the square of its triangles, so beyond this they stay flat.
    MAX_TRIANGLES_AT_POINT = 512
};

// The corners that share a position are linked into a list. Each link is a corner plus one.
typedef struct neighbours {
    uint32_t *first; // For each distinct position.
    uint32_t *next;  // For each corner.
    size_t point_count;
} neighbours;

sp_vec3 sp_triangle_normal(sp_vec3 a, sp_vec3 b, sp_vec3 c)
{
    return sp_vec3_normalize(sp_vec3_cross(sp_vec3_normalize(sp_vec3_subtract(b, a)),
                                           sp_vec3_normalize(sp_vec3_subtract(c, a))));
}

sp_vec3 sp_flat_normal(const sp_vertex *vertices, const uint32_t corners[3])
{
    return sp_triangle_normal(vertices[corners[0]].position, vertices[corners[1]].position,
                              vertices[corners[2]].position);
}

static bool link_corners(const sp_vertex *vertices, const uint32_t *corners, size_t count,
                         neighbours *links)
{
    sp_welder points = {.item_size = sizeof(sp_vec3)};
    bool linked = true;
    for (size_t i = 0; linked && i < count; i++) {
        // Adding zero makes -0 and +0 the same bytes.
        sp_vec3 position = sp_vec3_add(vertices[corners[i]].position, (sp_vec3){0});
        uint32_t point;
        linked = sp_weld(&points, &position, &point);
        if (linked) {
            links->next[i] = links->first[point];
            links->first[point] = (uint32_t)i + 1;
        }
    }
    links->point_count = points.count;
    sp_welder_free(&points);
    return linked;
}

// Weighting by angle gives the same normal however a polygon was cut into triangles.
static float angle_at(const sp_vertex *vertices, const uint32_t *corners, size_t corner)
{
    const uint32_t *triangle = corners + corner / 3 * 3;
    sp_vec3 apex = vertices[corners[corner]].position;
    sp_vec3 sides[2];
    for (size_t i = 0; i < 2; i++) {
        sp_vec3 end = vertices[triangle[(corner + 1 + i) % 3]].position;
        sides[i] = sp_vec3_normalize(sp_vec3_subtract(end, apex));
    }
    return sp_acos(sp_vec3_dot(sides[0], sides[1]));
}

// Replaces the flat normals of the corners at one point.
static void smooth_point(const sp_vertex *vertices, const uint32_t *corners,
                         const neighbours *links, size_t point, sp_vec3 *normals)
{
    struct {
        size_t corner;
        sp_vec3 normal;
        float weight;
    } fan[MAX_TRIANGLES_AT_POINT];
    int count = 0;
    for (uint32_t link = links->first[point]; link; link = links->next[link - 1], count++) {
        if (count == MAX_TRIANGLES_AT_POINT) {
            return;
        }
        fan[count].corner = link - 1;
        fan[count].normal = normals[link - 1];
        fan[count].weight = angle_at(vertices, corners, link - 1);
    }
    for (int i = 0; i < count; i++) {
        sp_vec3 sum = {0};
        for (int j = 0; j < count; j++) {
            if (sp_vec3_dot(fan[i].normal, fan[j].normal) > CREASE_COSINE) {
                sum = sp_vec3_add(sum, sp_vec3_scale(fan[j].normal, fan[j].weight));
            }
        }
        normals[fan[i].corner] = sp_vec3_normalize(sum);
    }
}

sp_vec3 *sp_creased_normals(const sp_vertex *vertices, const uint32_t *corners, size_t count)
{
    uint32_t *storage = sp_alloc(2 * count, sizeof *storage);
    if (!storage) {
        return NULL;
    }
    neighbours links = {storage, storage + count};
    sp_vec3 *normals =
        link_corners(vertices, corners, count, &links) ? sp_alloc(count, sizeof *normals) : NULL;
    for (size_t i = 0; normals && i < count; i += 3) {
        normals[i] = normals[i + 1] = normals[i + 2] = sp_flat_normal(vertices, corners + i);
    }
    for (size_t point = 0; normals && point < links.point_count; point++) {
        smooth_point(vertices, corners, &links, point, normals);
    }
    free(storage);
    return normals;
}
