// Where a texture instruction reads: faces, layers, levels and anisotropic taps.
#include "gfx/cpu/cube.h"

#include "gfx/cpu/stages/sample.h"

// How the coordinates change from pixel to pixel.
typedef struct slopes {
    sp_vf u[2]; // Along x, and along y.
    sp_vf v[2];
} slopes;

// The rows that a lookup points to.
typedef struct request {
    sp_lookup lookup;
    sp_row u;
    sp_row v;
    sp_row layers;
    sp_row levels;
    sp_row magnified;
} request;

// --- Faces and layers ---

// Each lane's face, as masks. Ties go to z, and then to y.
typedef struct faces {
    sp_vi axis[3];
    sp_vi negative;
} faces;

SP_INLINE faces faces_toward(const sp_vf direction[3])
{
    sp_vf x = sp_abs(direction[0]);
    sp_vf y = sp_abs(direction[1]);
    faces found;
    found.axis[2] = sp_abs(direction[2]) >= sp_max(x, y);
    found.axis[1] = ~found.axis[2] & (y >= x);
    found.axis[0] = ~(found.axis[1] | found.axis[2]);
    found.negative = sp_select(found.axis[2], direction[2],
                               sp_select(found.axis[1], direction[1], direction[0])) < 0;
    return found;
}

// A vector's parts along each lane's u, v and face normal.
SP_INLINE void turn_to_faces(const faces *on, const sp_vf vector[3], sp_vf parts[3])
{
    parts[0] = parts[1] = parts[2] = sp_splat(0);
    SP_UNROLL
    for (int face = 0; face < 6; face++) {
        const sp_cube_face *axes = &sp_cube_faces[face];
        sp_vi own = on->axis[face / 2] & (face % 2 ? on->negative : ~on->negative);
        parts[0] = sp_select(own, vector[axes->u_axis] * (float)axes->u_sign, parts[0]);
        parts[1] = sp_select(own, vector[axes->v_axis] * (float)axes->v_sign, parts[1]);
        parts[2] = sp_select(own, face % 2 ? -vector[face / 2] : vector[face / 2], parts[2]);
    }
}

SP_INLINE void read_direction(const sp_texture_op *op, int vector, sp_vf direction[3])
{
    SP_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = SP_FLOATS(op->coordinates[axis])[vector];
    }
}

SP_INLINE sp_vi nearest_layer(const sp_row *layers, int vector, int count)
{
    return sp_round_to_int(sp_clamp_lanes(SP_FLOATS(layers)[vector], 0, (float)(count - 1)));
}

static void find_faces(request *r)
{
    sp_lookup *lookup = &r->lookup;
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vf direction[3];
        read_direction(lookup->op, i, direction);
        faces on = faces_toward(direction);
        sp_vf parts[3];
        turn_to_faces(&on, direction, parts);
        sp_vf scale = 0.5f / parts[2];
        SP_FLOATS(&r->u)[i] = parts[0] * scale + 0.5f;
        SP_FLOATS(&r->v)[i] = parts[1] * scale + 0.5f;
        sp_vi face = (on.axis[1] & 2) | (on.axis[2] & 4) | (on.negative & 1);
        if (lookup->texture->kind == SP_TEXTURE_CUBE_ARRAY) {
            face += 6 * nearest_layer(lookup->op->coordinates[3], i,
                                      lookup->texture->extent.layers / 6);
        }
        SP_INTS(&r->layers)[i] = face * lookup->texture->layer_texels;
    }
    lookup->u = &r->u;
    lookup->v = &r->v;
    lookup->layers = &r->layers;
}

static void find_layers(request *r)
{
    sp_lookup *lookup = &r->lookup;
    const sp_cpu_texture *texture = lookup->texture;
    for (int i = 0; i < lookup->vectors; i++) {
        SP_INTS(&r->layers)
        [i] = nearest_layer(lookup->op->coordinates[2], i, texture->extent.layers) *
              texture->layer_texels;
    }
    lookup->layers = &r->layers;
}

// --- Levels ---

SP_INLINE sp_vf slope_of(const sp_texture_op *op, int coordinate, int along, int vector)
{
    if (op->kind == SP_TEXTURE_OP_GRADIENT) {
        return SP_FLOATS((along ? op->ddy : op->ddx)[coordinate])[vector];
    }
    sp_vf value = SP_FLOATS(op->coordinates[coordinate])[vector];
    return (along ? SP_QUAD_SHUFFLE(value, 2, 2, 2, 2) : SP_QUAD_SHUFFLE(value, 1, 1, 1, 1)) -
           SP_QUAD_SHUFFLE(value, 0, 0, 0, 0);
}

static slopes slopes_on_faces(const sp_texture_op *op, int vector)
{
    sp_vf direction[3];
    read_direction(op, vector, direction);
    faces on = faces_toward(direction);
    sp_vf at[3];
    turn_to_faces(&on, direction, at);
    sp_vf reciprocal = 1 / at[2];
    slopes result;
    for (int along = 0; along < 2; along++) {
        const sp_vf step[3] = {slope_of(op, 0, along, vector), slope_of(op, 1, along, vector),
                               slope_of(op, 2, along, vector)};
        sp_vf parts[3];
        turn_to_faces(&on, step, parts);
        result.u[along] = (parts[0] - at[0] * reciprocal * parts[2]) * reciprocal * 0.5f;
        result.v[along] = (parts[1] - at[1] * reciprocal * parts[2]) * reciprocal * 0.5f;
    }
    return result;
}

SP_INLINE slopes slopes_of(const sp_lookup *lookup, int vector)
{
    const sp_texture_op *op = lookup->op;
    if (lookup->texture->cube) {
        return slopes_on_faces(op, vector);
    }
    return (slopes){{slope_of(op, 0, 0, vector), slope_of(op, 0, 1, vector)},
                    {slope_of(op, 1, 0, vector), slope_of(op, 1, 1, vector)}};
}

// In texels of the top level.
SP_INLINE sp_vf squared_length(const sp_cpu_texture *texture, sp_vf u, sp_vf v)
{
    u *= (float)texture->extent.width;
    v *= (float)texture->extent.height;
    return u * u + v * v;
}

// Half the logarithm, in fixed point and within one unit. A parabola corrects the float's own bits,
// which are its logarithm joined by straight lines.
SP_INLINE sp_vf level_for(sp_vf squared_step)
{
    // 0.3466 f (1 - f) is within 0.008 of log2(1 + f) - f.
    const float bulge = 0.3466f;
    const int32_t mantissa_bits = (1 << 23) - 1;
    const int32_t bits_of_one = 127 << 23;
    sp_vi bits = (sp_vi)sp_abs(squared_step);
    sp_vf fraction = sp_to_float(bits & mantissa_bits);
    sp_vf correction = fraction * (0x1p23f - fraction) * (bulge * 0x1p-23f);
    return (sp_to_float(bits - bits_of_one) + correction) * (0x1p-24f * SP_FRACTION_ONE);
}

// Four vectors' quads, a quad in each lane. Past the batch's end, its last vector stands in.
SP_INLINE void read_quads(const sp_vf *values, int first, int last, sp_vf corners[4])
{
    SP_UNROLL
    for (int n = 0; n < 4; n++) {
        corners[n] = values[first + n < last ? first + n : last];
    }
    sp_transpose_quads((sp_vi *)corners);
}

// A quad's lanes share their level, so one vector of these does for four of the batch.
static void estimate_quad_levels(const sp_lookup *lookup, sp_vf *levels)
{
    const sp_cpu_texture *texture = lookup->texture;
    for (int first = 0, vectors = lookup->vectors; first < vectors; first += 4) {
        sp_vf u[4];
        sp_vf v[4];
        read_quads(SP_FLOATS(lookup->u), first, vectors - 1, u);
        read_quads(SP_FLOATS(lookup->v), first, vectors - 1, v);
        levels[first / 4] = level_for(sp_max(squared_length(texture, u[1] - u[0], v[1] - v[0]),
                                             squared_length(texture, u[2] - u[0], v[2] - v[0])));
    }
}

// From a value for each quad to one for each lane, in place, and so from the last.
static void spread_over_quads(sp_vi *values, int vectors)
{
    for (int first = (vectors - 1) & -4; first >= 0; first -= 4) {
        sp_vi quads = values[first / 4];
        SP_UNROLL
        for (int n = 3; n >= 0; n--) {
            values[first + n < vectors ? first + n : first] =
                (sp_vi)sp_lane_of_quads((sp_vf)quads, n);
        }
    }
}

// Two coordinates lead to its texels.
SP_INLINE bool is_flat(const sp_cpu_texture *texture)
{
    return !texture->cube && texture->kind != SP_TEXTURE_3D;
}

// Whether the level follows from the quad's own coordinates.
SP_INLINE bool has_quad_levels(const sp_lookup *lookup)
{
    sp_texture_op_kind kind = lookup->op->kind;
    return kind != SP_TEXTURE_OP_LEVEL && kind != SP_TEXTURE_OP_GRADIENT &&
           is_flat(lookup->texture);
}

static void estimate_levels(const sp_lookup *lookup, sp_vf *levels)
{
    const sp_cpu_texture *texture = lookup->texture;
    sp_texture_op_kind kind = lookup->op->kind;
    int vectors = lookup->vectors;
    if (kind == SP_TEXTURE_OP_LEVEL) {
        memset(levels, 0, (size_t)vectors * sizeof *levels);
    } else if (has_quad_levels(lookup)) {
        estimate_quad_levels(lookup, levels);
        spread_over_quads((sp_vi *)levels, vectors);
    } else {
        for (int i = 0; i < vectors; i++) {
            slopes s = slopes_of(lookup, i);
            sp_vf lengths[2] = {squared_length(texture, s.u[0], s.v[0]),
                                squared_length(texture, s.u[1], s.v[1])};
            for (int along = 0; texture->kind == SP_TEXTURE_3D && along < 2; along++) {
                sp_vf w = slope_of(lookup->op, 2, along, i) * (float)texture->extent.layers;
                lengths[along] += w * w;
            }
            levels[i] = level_for(sp_max(lengths[0], lengths[1]));
        }
    }
}

SP_INLINE int limited_level(const sp_cpu_texture *texture, int mip)
{
    return (mip < texture->extent.mips ? mip : texture->extent.mips - 1) * SP_FRACTION_ONE;
}

// Adds the biases to so many vectors of estimates, and clamps them (D3D11.3, 7.18.11).
static void settle_levels(request *r, int vectors)
{
    sp_lookup *lookup = &r->lookup;
    const sp_sampler_desc *sampler = lookup->sampler;
    const sp_row *lod = lookup->op->lod;
    sp_vf *levels = SP_FLOATS(&r->levels);
    for (int i = 0; lod && i < vectors; i++) {
        levels[i] += SP_FLOATS(lod)[i] * SP_FRACTION_ONE;
    }
    float bias = sampler->lod_bias * SP_FRACTION_ONE;
    int last_mip = sampler->first_mip + sampler->mip_count - 1;
    if (sampler->min_filter != sampler->mag_filter) {
        for (int i = 0; i < vectors; i++) {
            sp_vf level =
                sp_clamp_lanes(levels[i] + bias, (float)sampler->first_mip, (float)last_mip);
            SP_INTS(&r->magnified)[i] = level <= 0.5f;
        }
        lookup->magnified = &r->magnified;
    }
    float low = (float)limited_level(lookup->texture, sampler->first_mip);
    float high = (float)limited_level(lookup->texture, last_mip);
    // Half a level more, and no fraction, is the nearest level.
    int nearest = sampler->mip_filter == SP_FILTER_POINT ? SP_FRACTION_ONE / 2 : 0;
    int kept_bits = nearest ? -SP_FRACTION_ONE : -1;
    sp_vi least = sp_splat_int(INT32_MAX);
    sp_vi greatest = {0};
    for (int i = 0; i < vectors; i++) {
        sp_vi level =
            (sp_round_to_int(sp_clamp_lanes(levels[i] + bias, low, high)) + nearest) & kept_bits;
        levels[i] = (sp_vf)level;
        least = sp_min_int(least, level);
        greatest = sp_max_int(greatest, level);
    }
    lookup->levels = &r->levels;
    lookup->least_level = sp_least(least);
    lookup->greatest_level = sp_greatest(greatest);
}

static void find_levels(request *r)
{
    sp_lookup *lookup = &r->lookup;
    int vectors = lookup->vectors;
    if (!has_quad_levels(lookup) || lookup->op->lod) {
        estimate_levels(lookup, SP_FLOATS(&r->levels));
        settle_levels(r, vectors);
        return;
    }
    estimate_quad_levels(lookup, SP_FLOATS(&r->levels));
    settle_levels(r, (vectors + 3) / 4);
    if (lookup->magnified) {
        spread_over_quads(SP_INTS(&r->magnified), vectors);
    }
    if (lookup->least_level == lookup->greatest_level &&
        lookup->least_level % SP_FRACTION_ONE == 0) {
        lookup->levels = NULL;
    } else {
        spread_over_quads(SP_INTS(&r->levels), vectors);
    }
}

static void report_levels(request *r)
{
    const sp_lookup *lookup = &r->lookup;
    sp_row *results = lookup->op->results;
    estimate_levels(lookup, SP_FLOATS(&r->levels));
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vf level = SP_FLOATS(&r->levels)[i] / SP_FRACTION_ONE;
        SP_FLOATS(&results[1])[i] = level + lookup->sampler->lod_bias;
    }
    settle_levels(r, r->lookup.vectors);
    for (int i = 0; i < lookup->vectors; i++) {
        SP_FLOATS(&results[0])[i] = sp_to_float(SP_INTS(&r->levels)[i]) / SP_FRACTION_ONE;
    }
}

// --- Filtering ---

// A line of evenly spaced taps along the footprint's longer axis.
typedef struct taps {
    sp_row count;
    sp_row u;
    sp_row v;
    int most;
} taps;

static void plan_taps(request *r, taps *line)
{
    const sp_lookup *lookup = &r->lookup;
    sp_vi most = {0};
    for (int i = 0; i < lookup->vectors; i++) {
        slopes s = slopes_of(lookup, i);
        sp_vf along_x = squared_length(lookup->texture, s.u[0], s.v[0]);
        sp_vf along_y = squared_length(lookup->texture, s.u[1], s.v[1]);
        sp_vf longer = sp_max(along_x, along_y);
        sp_vf shorter = sp_max(sp_min(along_x, along_y), sp_splat(1));
        sp_vf ratio =
            sp_clamp_lanes(sp_square_root(longer / shorter), 1, (float)lookup->sampler->anisotropy);
        // A footprint that is round but for rounding gets one tap.
        sp_vi count = sp_truncate_to_int(ratio + 0.99f);
        SP_FLOATS(&r->levels)[i] = level_for(longer / (ratio * ratio));
        SP_FLOATS(&line->count)[i] = sp_to_float(count);
        SP_FLOATS(&line->u)[i] = sp_select(along_x > along_y, s.u[0], s.u[1]);
        SP_FLOATS(&line->v)[i] = sp_select(along_x > along_y, s.v[0], s.v[1]);
        most = sp_max_int(most, count);
    }
    line->most = sp_greatest(most);
}

static void filter_anisotropically(request *r)
{
    taps line;
    plan_taps(r, &line);
    settle_levels(r, r->lookup.vectors);
    const sp_lookup *centre = &r->lookup;
    sp_lookup moved = *centre;
    moved.u = &r->u;
    moved.v = &r->v;
    sp_row *results = centre->op->results;
    int channels = centre->op->reference ? 1 : 4;
    for (int tap = 0; tap < line.most; tap++) {
        for (int i = 0; i < centre->vectors; i++) {
            sp_vf place = ((float)tap + 0.5f) / SP_FLOATS(&line.count)[i] - 0.5f;
            SP_FLOATS(&r->u)[i] = SP_FLOATS(centre->u)[i] + SP_FLOATS(&line.u)[i] * place;
            SP_FLOATS(&r->v)[i] = SP_FLOATS(centre->v)[i] + SP_FLOATS(&line.v)[i] * place;
        }
        sp_row colors[4];
        sp_filter_layers(&moved, tap ? colors : results);
        for (int c = 0; tap && c < channels; c++) {
            sp_vf *sum = SP_FLOATS(&results[c]);
            for (int i = 0; i < centre->vectors; i++) {
                sp_vi wanted = SP_FLOATS(&line.count)[i] > (float)tap;
                sum[i] = sp_select(wanted, sum[i] + SP_FLOATS(&colors[c])[i], sum[i]);
            }
        }
    }
    for (int c = 0; c < channels; c++) {
        for (int i = 0; i < centre->vectors; i++) {
            SP_FLOATS(&results[c])[i] /= SP_FLOATS(&line.count)[i];
        }
    }
}

static void sample(request *r)
{
    sp_lookup *lookup = &r->lookup;
    const sp_cpu_texture *texture = lookup->texture;
    const sp_sampler_desc *sampler = lookup->sampler;
    sp_texture_op_kind kind = lookup->op->kind;
    bool has_slopes = kind == SP_TEXTURE_OP_SAMPLE || kind == SP_TEXTURE_OP_GRADIENT;
    if (has_slopes && sampler->anisotropy > 1 && is_flat(texture)) {
        filter_anisotropically(r);
        return;
    }
    lookup->least_level = limited_level(texture, sampler->first_mip);
    lookup->greatest_level = lookup->least_level;
    int last_level = limited_level(texture, sampler->first_mip + sampler->mip_count - 1);
    if (kind != SP_TEXTURE_OP_GATHER &&
        (last_level > lookup->least_level || sampler->min_filter != sampler->mag_filter)) {
        find_levels(r);
    }
    if (kind == SP_TEXTURE_OP_GATHER) {
        sp_gather_texels(lookup, lookup->op->results);
    } else if (texture->kind == SP_TEXTURE_3D) {
        sp_filter_volume(lookup, lookup->op->results);
    } else {
        sp_filter_layers(lookup,
                         lookup->fixed_results ? lookup->fixed_results : lookup->op->results);
    }
}

void sp_sample(const sp_cpu_texture *texture, const sp_sampler_desc *sampler,
               const sp_texture_op *op, int vectors, sp_row *fixed_results)
{
    request r;
    r.lookup = (sp_lookup){
        .texture = texture,
        .sampler = sampler,
        .op = op,
        .vectors = vectors,
        .u = op->coordinates[0],
        .v = op->coordinates[1],
        .fixed_results = fixed_results,
    };
    if (op->kind == SP_TEXTURE_OP_LOD) {
        report_levels(&r);
        return;
    }
    if (texture->cube) {
        find_faces(&r);
    } else if (texture->kind == SP_TEXTURE_2D_ARRAY || texture->kind == SP_TEXTURE_1D_ARRAY) {
        find_layers(&r);
    }
    sample(&r);
}

#include <southpaw/runtime/lanes_end.h>
