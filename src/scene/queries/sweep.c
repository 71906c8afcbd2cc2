#include "scene/queries/sweep.h"

#include "scene/queries/distance.h"
#include "scene/queries/probe.h"

enum {
    MAX_ADVANCES = 64, // A graze halves its gap with each. Anything else takes a few.
    MAX_RESTS = 4,
    FLUSH_SLOPS = 2 // How far a triangle may stand out of a plane, and still be flush with it.
};

// The two parts of the slop: a share of the radius, and over two roundings of a coordinate.
#define RADIUS_SLOP 1e-4f
#define PLACE_SLOP 3e-7f

// In radii: the gap at which closing in on a triangle ends.
#define CLOSE_ENOUGH 1e-9

typedef struct contact {
    sp_candidate candidate; // Its object is 0 if there is none.
    sp_separation separation;
    float fraction;
    double gap; // Orders those of one fraction. Below 0, it is an overlap at the start.
} contact;

typedef struct sweep {
    const sp_body *body;
    sp_segment segment;
    sp_fine offset;
    double radius;
    double slop;
    double least_approach;
    bool brushes; // It starts in touch with something that it does not move into.
    // Planes of such contacts. What lies behind one cannot be entered more deeply than it is, and
    // so is no obstacle, though the shape may meet its edge: the next triangle of a flat wall.
    sp_separation rests[MAX_RESTS];
    int rest_count;
    const sp_candidate *obstacle; // If not NULL, only a rest that hides it is wanted.
    contact best;
} sweep;

float sp_body_slop(const sp_body *body, sp_vec3 position)
{
    sp_vec3 at = sp_vec3_add(position, body->shape.start);
    return RADIUS_SLOP * body->shape.radius +
           PLACE_SLOP * fmaxf(fmaxf(fabsf(at.x), fabsf(at.y)), fabsf(at.z));
}

static sweep start_sweep(const sp_body *body, sp_vec3 position, sp_vec3 offset)
{
    sp_fine start = sp_fine_from(body->shape.start);
    sp_fine way = sp_fine_from(offset);
    return (sweep){
        .body = body,
        .segment = {sp_fine_step(sp_fine_from(position), start, 1),
                    sp_fine_subtract(sp_fine_from(body->shape.end), start)},
        .offset = way,
        .radius = body->shape.radius,
        .slop = sp_body_slop(body, position),
        .least_approach = SP_LEAST_APPROACH * sqrt(sp_fine_dot(way, way)),
    };
}

// The probe's box has a slop to spare, for the rounding of its centre.
static void run(const sweep *state, float limit, void (*visit)(sp_probe *, const sp_candidate *),
                void *user)
{
    sp_fine axis = state->segment.axis;
    double reach = state->radius + 2 * state->slop;
    sp_probe probe = {
        .ray = {sp_fine_round(sp_fine_step(state->segment.start, axis, 0.5)),
                sp_fine_round(state->offset)},
        .extent = sp_fine_round((sp_fine){fabs(axis.x) / 2 + reach, fabs(axis.y) / 2 + reach,
                                          fabs(axis.z) / 2 + reach}),
        .limit = limit,
        .left_out = SP_OBJECT_NO_COLLISION,
        .filter = state->body->filter,
        .visit = visit,
        .user = user,
    };
    sp_probe_scene(state->body->scene, &probe);
}

// The side of a triangle that faces the shape. Fails if there is none, or if the shape stays clear
// of its plane for `limit` of the way.
static bool face(const sweep *state, const sp_candidate *candidate, float limit, sp_facet *facet)
{
    if (!sp_facet_from(facet, candidate->corners)) {
        return false;
    }
    double first = sp_facet_height(facet, state->segment.start);
    double second = first + sp_fine_dot(facet->normal, state->segment.axis);
    if (candidate->double_sided && first + second < 0) {
        sp_facet_turn_over(facet);
        first = -first;
        second = -second;
    }
    double closing = -sp_fine_dot(facet->normal, state->offset) * limit;
    double gap = (first < second ? first : second) - state->radius - (closing > 0 ? closing : 0);
    return (first >= 0 || second >= 0) && gap <= state->slop + SP_LEAST_APPROACH * fabs(closing);
}

static bool hides(const sweep *state, const sp_separation *rest, const sp_candidate *candidate)
{
    for (int i = 0; i < 3; i++) {
        sp_fine apart = sp_fine_subtract(sp_fine_from(candidate->corners[i]), rest->point);
        double flush =
            FLUSH_SLOPS * state->slop + SP_LEAST_APPROACH * sqrt(sp_fine_dot(apart, apart));
        if (sp_fine_dot(apart, rest->normal) > flush) {
            return false;
        }
    }
    return true;
}

static bool moves_into(const sweep *state, const sp_separation *separation)
{
    return -sp_fine_dot(separation->normal, state->offset) > state->least_approach;
}

// The earliest, and of those the deepest: a face, and not the edge of its neighbour.
static void keep_if_best(sweep *state, const contact *found)
{
    const contact *best = &state->best;
    bool better = !best->candidate.object || found->fraction < best->fraction;
    if (!better && found->fraction == best->fraction) {
        better = found->gap == best->gap
                     ? sp_candidate_precedes(&found->candidate, &best->candidate)
                     : found->gap < best->gap;
    }
    if (better) {
        state->best = *found;
    }
}

// The distance to a triangle is convex along a line, so Newton's method from the start closes in
// on the first touch without passing it, and a distance that has stopped falling never falls again.
static bool close_in(const sweep *state, const sp_facet *facet, contact *found)
{
    double fraction = 0;
    double gap = found->gap;
    for (int i = 0; i < MAX_ADVANCES && gap > CLOSE_ENOUGH * state->radius; i++) {
        double approach = -sp_fine_dot(found->separation.normal, state->offset);
        if (!(gap <= approach * (1 - fraction))) {
            return false;
        }
        fraction += gap / approach;
        sp_segment moved = {sp_fine_step(state->segment.start, state->offset, fraction),
                            state->segment.axis};
        found->separation = sp_separation_of(facet, moved);
        gap = found->separation.distance - state->radius;
    }
    // It is rounded down, since on a long way one step of a float may be more than the radius.
    float rounded = (float)fraction;
    found->fraction = rounded > fraction ? nextafterf(rounded, 0) : rounded;
    found->gap = fraction - found->fraction;
    return true;
}

static void try_obstacle(sp_probe *probe, const sp_candidate *candidate)
{
    sweep *state = probe->user;
    sp_facet facet;
    if (!face(state, candidate, probe->limit, &facet)) {
        return;
    }
    for (int i = 0; i < state->rest_count; i++) {
        if (hides(state, &state->rests[i], candidate)) {
            return;
        }
    }
    contact found = {*candidate, sp_separation_of(&facet, state->segment)};
    found.gap = found.separation.distance - state->radius;
    bool touches = found.gap <= state->slop;
    if (touches ? moves_into(state, &found.separation) : close_in(state, &facet, &found)) {
        keep_if_best(state, &found);
        probe->limit = state->best.fraction;
    } else {
        state->brushes |= touches;
    }
}

static void try_rest(sp_probe *probe, const sp_candidate *candidate)
{
    sweep *state = probe->user;
    sp_facet facet;
    if (!face(state, candidate, 0, &facet)) {
        return;
    }
    contact found = {*candidate, sp_separation_of(&facet, state->segment)};
    found.gap = found.separation.distance - state->radius;
    if (found.gap <= state->slop && !moves_into(state, &found.separation) &&
        (!state->obstacle || hides(state, &found.separation, state->obstacle))) {
        keep_if_best(state, &found);
    }
}

static contact find(sweep *state, float limit, void (*visit)(sp_probe *, const sp_candidate *))
{
    state->best = (contact){.fraction = 1};
    run(state, limit, visit, state);
    return state->best;
}

static sp_sweep_hit describe(const sp_scene *scene, const contact *found)
{
    return (sp_sweep_hit){
        .object = {sp_id_at(&scene->objects, found->candidate.object)},
        .triangle = found->candidate.triangle,
        .fraction = found->fraction,
        .point = sp_fine_round(found->separation.point),
        .normal = sp_fine_round(found->separation.normal),
        .depth = found->gap < 0 ? (float)-found->gap : 0,
    };
}

sp_sweep_hit sp_body_sweep(const sp_body *body, sp_vec3 position, sp_vec3 offset)
{
    if (sp_vec3_is_zero(offset)) {
        return (sp_sweep_hit){.fraction = 1};
    }
    sweep state = start_sweep(body, position, offset);
    contact first = find(&state, 1, try_obstacle);
    while (first.candidate.object && state.brushes && state.rest_count < MAX_RESTS) {
        state.obstacle = &first.candidate;
        contact rest = find(&state, 0, try_rest);
        if (!rest.candidate.object) {
            break;
        }
        state.rests[state.rest_count++] = rest.separation;
        first = find(&state, 1, try_obstacle);
    }
    return describe(body->scene, &first);
}

sp_sweep_hit sp_body_deepest(const sp_body *body, sp_vec3 position)
{
    sweep state = start_sweep(body, position, (sp_vec3){0});
    contact deepest = find(&state, 0, try_rest);
    return describe(body->scene, &deepest);
}

typedef struct overlaps {
    sweep state;
    sp_object *objects;
    int capacity;
    int count;
} overlaps;

static void try_overlap(sp_probe *probe, const sp_candidate *candidate)
{
    overlaps *found = probe->user;
    const sweep *state = &found->state;
    sp_facet facet;
    if (sp_facet_from(&facet, candidate->corners) &&
        sp_separation_of(&facet, state->segment).distance <= state->radius) {
        if (found->count < found->capacity) {
            found->objects[found->count].id =
                sp_id_at(&state->body->scene->objects, candidate->object);
        }
        found->count++;
        probe->object_done = true;
    }
}

int sp_body_overlaps(const sp_body *body, sp_vec3 position, sp_object *objects, int capacity)
{
    overlaps found = {start_sweep(body, position, (sp_vec3){0}), objects, capacity};
    run(&found.state, 0, try_overlap, &found);
    return found.count;
}
