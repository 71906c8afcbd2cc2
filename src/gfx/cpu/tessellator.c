// The points of a patch, and how they are joined. Sections are those of the Direct3D 11.3
// functional specification.
//
// With U to the right and V downward, everything here runs clockwise, starting up the edge U = 0.
#include "gfx/cpu/tessellator.h"

enum {
    ONE = SP_DOMAIN_ONE,
    HALF_SEGMENTS = SP_MAX_SEGMENTS / 2,
};

// The points along one side of a ring, with both of its corners.
typedef struct side {
    int segments;
    uint16_t points[SP_MAX_SEGMENTS + 1];
} side;

static void add_point(sp_pattern *pattern, int32_t u, int32_t v)
{
    pattern->points[pattern->point_count++] = (sp_domain_point){u, v};
}

static void add_triangle(sp_pattern *pattern, int a, int b, int c)
{
    uint16_t *corners = &pattern->corners[pattern->corner_count];
    corners[0] = (uint16_t)a;
    corners[1] = (uint16_t)b;
    corners[2] = (uint16_t)c;
    pattern->corner_count += 3;
}

// Numbers the points of a ring that is about to be added. With no segments it is a single point.
static void number_ring(const sp_pattern *pattern, side *sides, int count)
{
    int next = pattern->point_count;
    for (int s = 0; s < count; s++) {
        for (int i = 0; i <= sides[s].segments; i++) {
            sides[s].points[i] = (uint16_t)(next + i);
        }
        next += sides[s].segments;
    }
    sides[count - 1].points[sides[count - 1].segments] = (uint16_t)pattern->point_count;
}

// --- Joining two rings (D3D11.3, 11.7.6.2) ---

typedef struct seam {
    sp_pattern *pattern;
    const uint16_t *outer;
    const uint16_t *inner;
} seam;

static void step_outer(seam *at, bool wanted)
{
    if (wanted) {
        add_triangle(at->pattern, at->outer[0], at->outer[1], at->inner[0]);
        at->outer++;
    }
}

static void step_inner(seam *at, bool wanted)
{
    if (wanted) {
        add_triangle(at->pattern, at->inner[0], at->outer[0], at->inner[1]);
        at->inner++;
    }
}

// The finest half of an edge has a segment for each mark on a ruler. They appear from the longest
// mark to the shortest, and among equals from the corner on (D3D11.3, 11.7.5).
static bool has_segment(int segments, int mark)
{
    int length = __builtin_ctz((unsigned)(mark | HALF_SEGMENTS));
    int turn = mark ? (HALF_SEGMENTS + mark) >> (length + 1) : 0;
    return turn < segments / 2;
}

// A segment that both sides have makes a quad, whose diagonal points to the nearer corner, and any
// other makes a triangle. The inner side lacks the segment at each end of its division.
static void join(sp_pattern *pattern, const side *outer, const side *inner)
{
    seam at = {pattern, outer->points, inner->points};
    int inner_division = inner->segments + 2;
    for (int mark = 0; mark < HALF_SEGMENTS; mark++) {
        step_inner(&at, mark && has_segment(inner_division, mark));
        step_outer(&at, has_segment(outer->segments, mark));
    }
    step_inner(&at, inner_division % 2);
    step_outer(&at, outer->segments % 2);
    for (int mark = HALF_SEGMENTS - 1; mark >= 0; mark--) {
        step_outer(&at, has_segment(outer->segments, mark));
        step_inner(&at, mark && has_segment(inner_division, mark));
    }
}

// --- Triangles ---

// A ring at `depth` from the edges, whose sides leave out `skipped` segments at each end.
static void add_triangle_ring(sp_pattern *pattern, const sp_division divisions[3], int skipped,
                              int32_t depth, side sides[3])
{
    for (int s = 0; s < 3; s++) {
        sides[s].segments = divisions[s].segments - 2 * skipped;
    }
    number_ring(pattern, sides, 3);
    if (!sides[0].segments) {
        add_point(pattern, ONE / 3, ONE / 3);
    }
    for (int s = 0; s < 3; s++) {
        for (int i = skipped; i < skipped + sides[s].segments; i++) {
            int index = s == 1 ? i : divisions[s].segments - i;
            int32_t along = sp_place_point(divisions[s], index) - (depth + 1) / 2;
            const int32_t v[3] = {along, depth, ONE - depth - along};
            add_point(pattern, s == 0 ? depth : along, v[s]);
        }
    }
}

static void tessellate_triangle(const sp_patch_plan *plan, sp_pattern *pattern)
{
    sp_division inside = plan->divisions[SP_FIRST_INSIDE_FACTOR];
    const sp_division divisions[3] = {inside, inside, inside};
    side rings[2][3];
    add_triangle_ring(pattern, plan->divisions, 0, 0, rings[0]);
    for (int ring = 1; 2 * ring <= inside.segments; ring++) {
        // Halfway along an edge is a third of the way across, where the rings close.
        int64_t depth = (sp_place_point(inside, ring) * (int64_t)(2 * ONE / 3) + ONE / 2) / ONE;
        add_triangle_ring(pattern, divisions, ring, (int32_t)depth, rings[ring % 2]);
        for (int s = 0; s < 3; s++) {
            join(pattern, &rings[(ring - 1) % 2][s], &rings[ring % 2][s]);
        }
    }
    if (inside.segments % 2) {
        int last = pattern->point_count - 1;
        add_triangle(pattern, last - 2, last - 1, last);
    }
}

// --- Quads ---

static void add_quad_border(sp_pattern *pattern, const sp_division divisions[4], side sides[4])
{
    for (int s = 0; s < 4; s++) {
        sides[s].segments = divisions[s].segments;
    }
    number_ring(pattern, sides, 4);
    for (int s = 0; s < 4; s++) {
        for (int i = 0; i < sides[s].segments; i++) {
            int32_t along = sp_place_point(divisions[s], i);
            const sp_domain_point places[4] = {
                {0, ONE - along}, {along, 0}, {ONE, along}, {ONE - along, ONE}};
            add_point(pattern, places[s].u, places[s].v);
        }
    }
}

// Whether a cell's diagonal falls to the right, given twice its offset from the centre. It points
// to the nearest corner; between two it follows a spiral, and in the centre it makes a Z (D3D11.3,
// 11.7.6).
static bool diagonal_falls(int x, int y)
{
    return x && y ? (x < 0) == (y < 0) : y != 0;
}

static void fill_grid(sp_pattern *pattern, int first, int columns, int rows)
{
    for (int y = 0; y < rows - 1; y++) {
        for (int x = 0; x < columns - 1; x++) {
            int top = first + y * columns + x;
            int bottom = top + columns;
            bool falls = diagonal_falls(2 * x + 2 - columns, 2 * y + 2 - rows);
            add_triangle(pattern, top, top + 1, bottom + falls);
            add_triangle(pattern, bottom + 1, bottom, top + !falls);
        }
    }
}

static void tessellate_quad(const sp_patch_plan *plan, sp_pattern *pattern)
{
    const sp_division *inside = &plan->divisions[SP_FIRST_INSIDE_FACTOR];
    side border[4];
    add_quad_border(pattern, plan->divisions, border);
    if (inside->segments == 1) {
        add_triangle(pattern, 0, 1, 3);
        add_triangle(pattern, 1, 2, 3);
        return;
    }
    int first = pattern->point_count;
    int columns = inside[0].segments - 1;
    int rows = inside[1].segments - 1;
    for (int y = 0; y < rows; y++) {
        int32_t v = sp_place_point(inside[1], y + 1);
        for (int x = 0; x < columns; x++) {
            add_point(pattern, y ? pattern->points[first + x].u : sp_place_point(inside[0], x + 1),
                      v);
        }
    }
    const int steps[4] = {-columns, 1, columns, -1};
    int corner = first + (rows - 1) * columns;
    for (int s = 0; s < 4; s++) {
        side inner = {.segments = (s % 2 ? columns : rows) - 1};
        for (int i = 0; i <= inner.segments; i++) {
            inner.points[i] = (uint16_t)(corner + i * steps[s]);
        }
        corner = inner.points[inner.segments];
        join(pattern, &border[s], &inner);
    }
    fill_grid(pattern, first, columns, rows);
}

// --- Isolines (D3D11.3, 11.7.8) ---

static void tessellate_isolines(const sp_patch_plan *plan, sp_pattern *pattern)
{
    for (int line = 0; line < plan->divisions[0].segments; line++) {
        int32_t v = sp_place_point(plan->divisions[0], line);
        for (int i = 0; i <= plan->divisions[1].segments; i++) {
            if (i) {
                pattern->corners[pattern->corner_count++] = (uint16_t)(pattern->point_count - 1);
                pattern->corners[pattern->corner_count++] = (uint16_t)pattern->point_count;
            }
            add_point(pattern, sp_place_point(plan->divisions[1], i), v);
        }
    }
}

void sp_tessellate(const sp_shader_traits *traits, const sp_patch_plan *plan, sp_pattern *pattern)
{
    static void (*const domains[])(const sp_patch_plan *, sp_pattern *) = {
        [SP_DOMAIN_ISOLINES] = tessellate_isolines,
        [SP_DOMAIN_TRIANGLE] = tessellate_triangle,
        [SP_DOMAIN_QUAD] = tessellate_quad,
    };
    pattern->point_count = 0;
    pattern->corner_count = 0;
    if (plan->point_count) {
        domains[traits->domain](plan, pattern);
    }
    if (traits->output == SP_PRIMITIVE_POINTS) {
        pattern->corner_count = pattern->point_count;
        for (int i = 0; i < pattern->point_count; i++) {
            pattern->corners[i] = (uint16_t)i;
        }
    } else if (traits->output == SP_PRIMITIVE_TRIANGLES && traits->counter_clockwise) {
        for (int i = 0; i < pattern->corner_count; i += 3) {
            uint16_t second = pattern->corners[i + 1];
            pattern->corners[i + 1] = pattern->corners[i + 2];
            pattern->corners[i + 2] = second;
        }
    }
}
