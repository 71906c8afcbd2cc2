// The Process...TessFactors intrinsics, which clamp and round a patch's edge factors and work out
// those of its inside. The rules are those of the reference tessellator of Direct3D 11.3's
// functional specification.
#include "shader/front/lower/lowering.h"

typedef enum reduction {
    LEAST,
    AVERAGE,
    MOST,
} reduction;

typedef struct patch {
    sp_ir_module *module;
    sp_partitioning partitioning;
    reduction reduction;
    sp_ir_value is_kept;  // No edge is zero, negative or NaN, which culls the patch.
    sp_ir_value edges[4]; // At least 1.
} patch;

static sp_ir_value at_least(sp_ir_module *module, sp_ir_value x, float bound)
{
    return sp_ir_binary(module, SP_IR_MAX, x, sp_ir_float(module, bound));
}

static sp_ir_value at_most(sp_ir_module *module, sp_ir_value x, float bound)
{
    return sp_ir_binary(module, SP_IR_MIN, x, sp_ir_float(module, bound));
}

static sp_ir_value clamped(const patch *p, sp_ir_value factor)
{
    float least = p->partitioning == SP_PARTITION_FRACTIONAL_EVEN ? 2 : 1;
    float most = p->partitioning == SP_PARTITION_FRACTIONAL_ODD ? 63 : 64;
    return at_most(p->module, at_least(p->module, factor, least), most);
}

static sp_ir_value rounded(const patch *p, sp_ir_value factor)
{
    const uint32_t mantissa = 0x7FFFFF;
    sp_ir_module *module = p->module;
    if (p->partitioning != SP_PARTITION_POWER_OF_TWO) {
        return p->partitioning == SP_PARTITION_INTEGER ? sp_ir_ceil(module, &factor) : factor;
    }
    // Any bit of the mantissa carries into the exponent.
    sp_ir_value bits =
        sp_ir_binary(module, SP_IR_INT_ADD, sp_ir_unary(module, SP_IR_AS_WORD, factor),
                     sp_ir_word(module, mantissa));
    return sp_ir_unary(module, SP_IR_AS_FLOAT,
                       sp_ir_binary(module, SP_IR_AND, bits, sp_ir_word(module, ~mantissa)));
}

static sp_ir_value unless_culled(const patch *p, sp_ir_value factor)
{
    return sp_ir_select(p->module, p->is_kept, factor, sp_ir_float(p->module, 0));
}

static sp_ir_value reduce(sp_ir_module *module, reduction how, const sp_ir_value *edges, int count)
{
    static const sp_ir_op ops[] = {[LEAST] = SP_IR_MIN, [AVERAGE] = SP_IR_ADD, [MOST] = SP_IR_MAX};
    sp_ir_value all = edges[0];
    for (int i = 1; i < count; i++) {
        all = sp_ir_binary(module, ops[how], all, edges[i]);
    }
    return how == AVERAGE
               ? sp_ir_binary(module, SP_IR_DIVIDE, all, sp_ir_float(module, (float)count))
               : all;
}

// Between 1 and 3, odd partitioning slides the first ring in from the edges, which it must do at
// their pace so as not to snap.
static sp_ir_value keep_ring(const patch *p, sp_ir_value inside, sp_ir_value pace)
{
    sp_ir_module *module = p->module;
    if (p->partitioning != SP_PARTITION_FRACTIONAL_ODD) {
        return inside;
    }
    return sp_ir_select(module, sp_ir_binary(module, SP_IR_LESS, inside, sp_ir_float(module, 3)),
                        at_most(module, pace, 3), inside);
}

static sp_ir_value inside_of(const patch *p, const sp_ir_value *edges, int count, sp_ir_value scale)
{
    sp_ir_module *module = p->module;
    sp_ir_value inside =
        sp_ir_binary(module, SP_IR_MULTIPLY, reduce(module, p->reduction, edges, count),
                     sp_ir_saturate(module, &scale));
    return keep_ring(p, clamped(p, inside),
                     reduce(module, p->reduction == MOST ? MOST : AVERAGE, edges, count));
}

// Each axis follows the two edges that run along it.
static void find_both_insides(const patch *p, const sp_ir_value *scales, sp_ir_value *insides)
{
    for (int axis = 0; axis < 2; axis++) {
        const sp_ir_value along[] = {p->edges[1 - axis], p->edges[3 - axis]};
        insides[axis] = inside_of(p, along, 2, scales[axis]);
    }
    sp_ir_value larger = reduce(p->module, MOST, insides, 2);
    for (int axis = 0; axis < 2; axis++) {
        insides[axis] = keep_ring(p, insides[axis], larger);
    }
}

static patch begin_patch(const sp_builtin_call *call, const sp_ir_value *edges, int count)
{
    sp_ir_module *module = call->module;
    const char *name = call->expression->intrinsic->name;
    if (module->stage != SP_STAGE_HULL) {
        sp_refused_value(call->lowering, &sp_void_type,
                         sp_take_printed(module->compilation, "%s needs a hull shader", name));
    }
    patch p = {module, module->traits.partitioning,
               strstr(name, "Min")   ? LEAST
               : strstr(name, "Max") ? MOST
                                     : AVERAGE,
               sp_ir_bool(module, true)};
    for (int i = 0; i < count; i++) {
        sp_ir_value is_positive =
            sp_ir_binary(module, SP_IR_LESS, sp_ir_float(module, 0), edges[i]);
        p.is_kept = sp_ir_binary(module, SP_IR_AND, p.is_kept, is_positive);
        p.edges[i] = at_least(module, edges[i], 1);
    }
    return p;
}

void sp_lower_patch_factors(const sp_builtin_call *call)
{
    patch p = begin_patch(call, call->in[0], call->count);
    sp_ir_value insides[2];
    if (call->expression->parameters[1]->scalars == 2) {
        find_both_insides(&p, call->in[1], insides);
    } else {
        insides[0] = insides[1] = inside_of(&p, p.edges, call->count, *call->in[1]);
    }
    for (int i = 0; i < call->count; i++) {
        call->in[2][i] = unless_culled(&p, rounded(&p, clamped(&p, p.edges[i])));
    }
    for (int i = 0; i < (call->count == 4 ? 2 : 1); i++) {
        call->in[3][i] = unless_culled(&p, rounded(&p, insides[i]));
        call->in[4][i] = unless_culled(&p, insides[i]);
    }
}

// The detail comes first. The density, a number of lines, is always whole.
void sp_lower_isoline_factors(const sp_builtin_call *call)
{
    const sp_ir_value given[] = {*call->in[0], *call->in[1]};
    patch p = begin_patch(call, given, 2);
    *call->in[2] = unless_culled(&p, rounded(&p, clamped(&p, p.edges[0])));
    p.partitioning = SP_PARTITION_INTEGER;
    *call->in[3] = unless_culled(&p, rounded(&p, clamped(&p, p.edges[1])));
}
