// What becomes of a primitive before the rasterizer, as a whole and at the traced pixel.
#include "gfx/cpu/pixel_plan.h"
#include "gfx/cpu/tracer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// --- The whole primitive ---

// A bit for each sp_fate that a primitive has if all of its vertices do. Distances take one each,
// above those.
static uint64_t faults_of(const float position[4], const float *distances, int distance_count)
{
    float w = position[3];
    const bool faults[] = {
        [SP_FATE_NO_W] = w == 0,
        [SP_FATE_BEHIND] = w <= 0,
        [SP_FATE_LEFT] = position[0]<-w, [SP_FATE_RIGHT] = position[0]> w,
        [SP_FATE_BELOW] = position[1]<-w, [SP_FATE_ABOVE] = position[1]> w,
        [SP_FATE_NEAR] = position[2]<0, [SP_FATE_FAR] = position[2]> w,
    };
    uint64_t bits = 0;
    for (int fate = 0; fate < SP_FATE_DISTANCE; fate++) {
        bits |= (uint64_t)faults[fate] << fate;
    }
    for (int i = 0; i < distance_count; i++) {
        bits |= (uint64_t) !(distances[i] >= 0) << (SP_FATE_DISTANCE + i);
    }
    return bits;
}

static uint64_t shared_faults(const sp_cpu_pipeline *pipeline, const sp_surveyed_primitive *p)
{
    uint64_t shared = UINT64_MAX;
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 4; axis++) {
            if (!isfinite(p->positions[i][axis])) {
                return 1 << SP_FATE_NOT_FINITE;
            }
        }
        shared &= faults_of(p->positions[i], p->distances[i],
                            pipeline->clip_distances + pipeline->cull_distances);
    }
    return shared;
}

// Twice over, and positive if clockwise.
static int64_t area_of(const int32_t a[2], const int32_t b[2], const int32_t c[2])
{
    return (int64_t)(b[0] - a[0]) * (c[1] - a[1]) - (int64_t)(c[0] - a[0]) * (b[1] - a[1]);
}

static int64_t polygon_area(const sp_surveyed_primitive *p)
{
    int64_t area = 0;
    for (int i = 2; i < p->corner_count; i++) {
        area += area_of(p->corners[0], p->corners[i - 1], p->corners[i]);
    }
    return area;
}

static bool faces_back(const sp_cpu_pipeline *pipeline, const sp_surveyed_primitive *p)
{
    return (polygon_area(p) < 0) != pipeline->state.raster.front_counter_clockwise;
}

// SP_FATE_RASTERIZED, unless the primitive is culled.
static sp_fate fate_of_facing(const sp_cpu_pipeline *pipeline, const sp_surveyed_primitive *p)
{
    bool back = faces_back(pipeline, p);
    if (pipeline->corners < 3 ||
        pipeline->state.raster.cull != (back ? SP_CULL_BACK : SP_CULL_FRONT)) {
        return SP_FATE_RASTERIZED;
    }
    return back ? SP_FATE_BACK : SP_FATE_FRONT;
}

static bool misses_box(const sp_surveyed_primitive *p, sp_cpu_box box)
{
    unsigned sides = 15;
    for (int i = 0; i < p->corner_count; i++) {
        int32_t x = p->corners[i][0];
        int32_t y = p->corners[i][1];
        sides &= (x <= box.left * SP_SUBPIXELS) | (x >= (box.right + 1) * SP_SUBPIXELS) << 1 |
                 (y <= box.top * SP_SUBPIXELS) << 2 | (y >= (box.bottom + 1) * SP_SUBPIXELS) << 3;
    }
    return sides || box.right < box.left || box.bottom < box.top;
}

static bool is_filled(const sp_cpu_pipeline *pipeline)
{
    return pipeline->corners == 3 && !pipeline->state.raster.wireframe;
}

static sp_fate fate_of(const sp_cpu_draw *draw, const sp_surveyed_primitive *p)
{
    uint64_t faults = shared_faults(draw->pipeline, p);
    if (faults) {
        int first = __builtin_ctzll(faults);
        return first < SP_FATE_DISTANCE ? (sp_fate)first : SP_FATE_DISTANCE;
    }
    if (!p->corner_count) {
        return SP_FATE_OUTSIDE;
    }
    if (is_filled(draw->pipeline) && !polygon_area(p)) {
        return SP_FATE_NO_AREA;
    }
    sp_fate facing = fate_of_facing(draw->pipeline, p);
    return facing == SP_FATE_RASTERIZED && misses_box(p, draw->scissor) ? SP_FATE_SCISSOR : facing;
}

// --- At the pixel ---

// By the rasterizer's own rule, for a clockwise triangle (D3D11.3, 3.4.2.1).
static bool is_inside_edge(const int32_t from[2], const int32_t to[2], const int32_t point[2])
{
    bool top_or_left = from[1] > to[1] || (from[1] == to[1] && to[0] > from[0]);
    return area_of(from, to, point) + top_or_left > 0;
}

static bool covers_point(const sp_surveyed_primitive *p, const int32_t point[2])
{
    for (int i = 2; i < p->corner_count; i++) {
        int64_t area = area_of(p->corners[0], p->corners[i - 1], p->corners[i]);
        const int32_t *second = p->corners[area > 0 ? i - 1 : i];
        const int32_t *third = p->corners[area > 0 ? i : i - 1];
        if (area && is_inside_edge(p->corners[0], second, point) &&
            is_inside_edge(second, third, point) && is_inside_edge(third, p->corners[0], point)) {
            return true;
        }
    }
    return false;
}

static bool covers_a_sample(const sp_surveyed_primitive *p, const int32_t centre[2], int samples)
{
    int unit = samples > 1 ? SP_SUBPIXELS / 16 : 0;
    bool covers = false;
    for (int i = 0; i < samples; i++) {
        covers |= covers_point(p, (int32_t[]){centre[0] + sp_sample_positions[i][0] * unit,
                                              centre[1] + sp_sample_positions[i][1] * unit});
    }
    return covers;
}

// Whether a point, a line or an edge of a polygon comes within some pixels.
static bool passes_near(const sp_surveyed_primitive *p, const int32_t centre[2], double pixels)
{
    for (int i = 0; i < p->corner_count; i++) {
        const int32_t *from = p->corners[i];
        const int32_t *to = p->corners[(i + 1) % p->corner_count];
        double dx = to[0] - from[0];
        double dy = to[1] - from[1];
        double x = centre[0] - from[0];
        double y = centre[1] - from[1];
        double along = fmin(fmax((x * dx + y * dy) / fmax(dx * dx + dy * dy, 1), 0), 1);
        if (hypot(x - along * dx, y - along * dy) <= pixels * SP_SUBPIXELS) {
            return true;
        }
    }
    return false;
}

// The weights of the triangle's vertices where the line of sight through a point meets its plane;
// false if that is outside it.
static bool find_weights(const sp_cpu_draw *draw, const sp_surveyed_primitive *p,
                         const int32_t point[2], double weights[3])
{
    double offsets[2][3];
    for (int axis = 0; axis < 2; axis++) {
        double sight = ((double)point[axis] - draw->offset[axis]) / draw->scale[axis];
        for (int i = 0; i < 3; i++) {
            offsets[axis][i] = p->positions[i][axis] - sight * p->positions[i][3];
        }
    }
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        weights[i] = offsets[0][(i + 1) % 3] * offsets[1][(i + 2) % 3] -
                     offsets[0][(i + 2) % 3] * offsets[1][(i + 1) % 3];
        sum += weights[i];
    }
    bool inside = sum != 0;
    for (int i = 0; inside && i < 3; i++) {
        weights[i] /= sum;
        inside = weights[i] >= 0;
    }
    return inside;
}

// What clipped a triangle away at a point, or SP_FATES if it never lay there.
static sp_fate clipping_at(const sp_cpu_draw *draw, const sp_surveyed_primitive *p,
                           const int32_t point[2])
{
    double weights[3];
    if (!find_weights(draw, p, point, weights)) {
        return SP_FATES;
    }
    double z = 0;
    double w = 0;
    double distances[SP_MAX_CLIP_DISTANCES] = {0};
    for (int i = 0; i < 3; i++) {
        z += weights[i] * p->positions[i][2];
        w += weights[i] * p->positions[i][3];
        for (int k = 0; k < draw->pipeline->clip_distances; k++) {
            distances[k] += weights[i] * p->distances[i][k];
        }
    }
    bool cut = shared_faults(draw->pipeline, p) >> SP_FATE_DISTANCE;
    for (int k = 0; k < draw->pipeline->clip_distances; k++) {
        cut |= !(distances[k] >= 0);
    }
    if (!(w > 0)) {
        return SP_FATES;
    }
    return z < 0 ? SP_FATE_NEAR : z > w ? SP_FATE_FAR : cut ? SP_FATE_DISTANCE : SP_FATES;
}

// SP_FATES if the primitive has nothing to do with the pixel. Only the rasterizer knows for sure
// which pixels a line takes, so any that is close is left to it.
static sp_fate fate_at_pixel(const sp_cpu_round *round, const sp_cpu_draw *draw,
                             const sp_surveyed_primitive *p)
{
    int x = round->tracer->x;
    int y = round->tracer->y;
    const int32_t centre[2] = {x * SP_SUBPIXELS + SP_SUBPIXELS / 2,
                               y * SP_SUBPIXELS + SP_SUBPIXELS / 2};
    bool filled = is_filled(draw->pipeline);
    if (x >= round->pass.info.width || y >= round->pass.info.height) {
        return SP_FATES;
    }
    if (filled && (shared_faults(draw->pipeline, p) >> SP_FATE_DISTANCE ||
                   !covers_a_sample(p, centre, round->pass.info.samples))) {
        return clipping_at(draw, p, centre);
    }
    sp_fate fate = fate_of_facing(draw->pipeline, p);
    sp_cpu_box box = draw->scissor;
    if (fate == SP_FATE_RASTERIZED &&
        (x < box.left || x > box.right || y < box.top || y > box.bottom)) {
        fate = SP_FATE_SCISSOR;
    }
    return filled || passes_near(p, centre, fate == SP_FATE_RASTERIZED ? 1.5 : 0.5) ? fate
                                                                                    : SP_FATES;
}

// --- Notes ---

// The vertex IDs of finished primitives are the back end's own.
static void name_primitive(sp_text *text, const sp_cpu_round *round, const sp_cpu_draw *draw,
                           const sp_surveyed_primitive *p)
{
    static const char *const kinds[] = {"point", "line", "triangle"};
    const sp_traced_call *call = &round->tracer->call;
    int corners = draw->pipeline->corners;
    sp_text_print(text, "    %s %" PRIu64, kinds[corners - 1], call->next_in_instance - 1);
    if (call->instance) {
        sp_text_print(text, " of instance %" PRIu32, call->instance);
    }
    for (int i = 0; i < corners && !draw->finished; i++) {
        const char *first = corners > 1 ? ", vertices" : ", vertex";
        sp_text_print(text, "%s %" PRIu32, i ? "" : first, p->vertices[i]);
    }
    if (round->pass.info.layers > 1) {
        sp_text_print(text, ", layer %d",
                      sp_cpu_layer_of(&round->pass, draw->finished, p->vertices[0]));
    }
    if (corners == 3 && polygon_area(p)) {
        sp_text_print(text, ", facing %s", faces_back(draw->pipeline, p) ? "back" : "front");
    }
    sp_text_print(text, "\n      positions");
    sp_cpu_trace_positions(text, p, corners);
}

static void count_primitive(sp_traced_call *call, const sp_cpu_draw *draw,
                            const sp_surveyed_primitive *p)
{
    uint32_t instance =
        draw->finished ? sp_finished_label(draw->finished, p->vertices[0])->instance : p->instance;
    call->next_in_instance = instance == call->instance ? call->next_in_instance + 1 : 1;
    call->instance = instance;
    call->fates[fate_of(draw, p)]++;
    if (!call->primitives++) {
        call->first = *p;
    }
}

void sp_cpu_trace_primitive(const sp_cpu_round *round, const sp_cpu_draw *draw,
                            const sp_surveyed_primitive *primitive)
{
    sp_cpu_tracer *tracer = round->tracer;
    count_primitive(&tracer->call, draw, primitive);
    sp_fate fate = fate_at_pixel(round, draw, primitive);
    if (fate == SP_FATES) {
        return;
    }
    if (tracer->note_count == SP_MAX_NOTES) {
        tracer->call.has_unlisted |= fate != SP_FATE_RASTERIZED;
        return;
    }
    sp_trace_note *note = &tracer->notes[tracer->note_count++];
    *note = (sp_trace_note){
        .draw = draw, .instance = primitive->instance, .rejected = fate != SP_FATE_RASTERIZED};
    memcpy(note->vertices, primitive->vertices, sizeof note->vertices);
    name_primitive(&note->text, round, draw, primitive);
    if (note->rejected) {
        sp_text_print(&note->text, "      rejected: %s\n", sp_cpu_fate_text(fate));
    }
}

// Set-up may have swapped the last two vertices.
static bool is_about(const sp_trace_note *note, const sp_cpu_draw *draw,
                     const sp_cpu_triangle *triangle)
{
    const uint32_t *own = note->vertices;
    const uint32_t *other = triangle->vertices;
    return !note->rejected && note->draw == draw && note->instance == triangle->instance &&
           own[0] == other[0] &&
           ((own[1] == other[1] && own[2] == other[2]) ||
            (own[1] == other[2] && own[2] == other[1]));
}

// A primitive may be drawn twice, which takes two notes, or be cut into pieces, which share one.
sp_trace_note *sp_cpu_note_of(const sp_cpu_round *round, const sp_cpu_triangle *triangle)
{
    sp_cpu_tracer *tracer = round->tracer;
    sp_trace_note *shared = NULL;
    for (sp_trace_note *note = tracer->notes; note < tracer->notes + tracer->note_count; note++) {
        if (!is_about(note, &round->draws[triangle->draw], triangle)) {
            continue;
        }
        if (!note->triangle || note->triangle == triangle) {
            note->triangle = triangle;
            return note;
        }
        shared = note;
    }
    if (triangle->flags & SP_TRIANGLE_DERIVED && tracer->note_count < SP_MAX_NOTES && shared) {
        return shared;
    }
    tracer->call.has_unlisted = true;
    return NULL;
}
