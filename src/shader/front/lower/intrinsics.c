// The table of intrinsic functions, and those that are not a plain function of each component.
#include "shader/front/lower/lowering.h"

#include "base/memory.h"

typedef const sp_builtin_call *builtin;

static sp_ir_value operate(builtin call, sp_operator operation, sp_ir_value a, sp_ir_value b)
{
    return sp_operate(call->module, operation, call->base, a, b);
}

static sp_ir_value is_negative(builtin call, sp_ir_value x)
{
    return operate(call, SP_OPERATOR_LESS, x,
                   sp_ir_constant(call->module, sp_ir_type_of(call->base), 0));
}

// --- By component, for several bases ---

static sp_ir_value extreme(builtin call, bool is_max, sp_ir_value a, sp_ir_value b)
{
    static const sp_ir_op ops[][2] = {
        {SP_IR_MIN, SP_IR_MAX}, {SP_IR_INT_MIN, SP_IR_INT_MAX}, {SP_IR_UINT_MIN, SP_IR_UINT_MAX}};
    int row = sp_is_float(call->base) ? 0 : sp_is_signed(call->base) ? 1 : 2;
    return sp_ir_binary(call->module, ops[row][is_max], a, b);
}

static void lower_extreme(builtin call)
{
    bool is_max = sp_token_is(call->expression->token, "max");
    for (int i = 0; i < call->count; i++) {
        call->out[i] = extreme(call, is_max, call->in[0][i], call->in[1][i]);
    }
}

static void lower_clamp(builtin call)
{
    for (int i = 0; i < call->count; i++) {
        const sp_ir_value in[] = {call->in[0][i], call->in[1][i], call->in[2][i]};
        call->out[i] = sp_is_float(call->base)
                           ? sp_ir_clamp(call->module, in)
                           : extreme(call, false, extreme(call, true, in[0], in[1]), in[2]);
    }
}

static void lower_abs(builtin call)
{
    for (int i = 0; i < call->count; i++) {
        const sp_ir_value *x = &call->in[0][i];
        call->out[i] = sp_is_float(call->base)    ? sp_ir_unary(call->module, SP_IR_ABS, *x)
                       : sp_is_signed(call->base) ? sp_ir_int_abs(call->module, x)
                                                  : *x;
    }
}

static void lower_sign(builtin call)
{
    sp_ir_op less = sp_is_float(call->base)    ? SP_IR_LESS
                    : sp_is_signed(call->base) ? SP_IR_INT_LESS
                                               : SP_IR_UINT_LESS;
    for (int i = 0; i < call->count; i++) {
        call->out[i] = sp_ir_sign(call->module, less, call->in[0][i]);
    }
}

static void lower_mad(builtin call)
{
    for (int i = 0; i < call->count; i++) {
        sp_ir_value product = operate(call, SP_OPERATOR_MULTIPLY, call->in[0][i], call->in[1][i]);
        call->out[i] = operate(call, SP_OPERATOR_ADD, product, call->in[2][i]);
    }
}

static void lower_bits(builtin call)
{
    bool to_float = sp_is_float(call->expression->type->base);
    for (int i = 0; i < call->count; i++) {
        sp_ir_value x = call->in[0][i];
        call->out[i] =
            to_float == sp_is_float(call->base)
                ? x
                : sp_ir_unary(call->module, to_float ? SP_IR_AS_FLOAT : SP_IR_AS_WORD, x);
    }
}

static void lower_firstbithigh(builtin call)
{
    for (int i = 0; i < call->count; i++) {
        call->out[i] = sp_is_signed(call->base)
                           ? sp_ir_highest_signed_bit(call->module, &call->in[0][i])
                           : sp_ir_unary(call->module, SP_IR_HIGHEST_BIT, call->in[0][i]);
    }
}

// Microsoft's compiler finds the quadrant by comparing, so -0 is not below the axis.
static sp_ir_value angle_of(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value zero = sp_ir_float(module, 0);
    sp_ir_value y =
        sp_ir_select(module, sp_ir_binary(module, SP_IR_EQUAL, in[0], zero), zero, in[0]);
    return sp_ir_binary(module, SP_IR_ATAN2, y, in[1]);
}

static sp_ir_value fwidth(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value across = sp_ir_unary(module, SP_IR_ABS, sp_ir_unary(module, SP_IR_DDX_COARSE, *in));
    sp_ir_value down = sp_ir_unary(module, SP_IR_ABS, sp_ir_unary(module, SP_IR_DDY_COARSE, *in));
    return sp_ir_binary(module, SP_IR_ADD, across, down);
}

// --- With outputs ---

static void lower_sincos(builtin call)
{
    for (int i = 0; i < call->count; i++) {
        call->in[1][i] = sp_ir_unary(call->module, SP_IR_SIN, call->in[0][i]);
        call->in[2][i] = sp_ir_unary(call->module, SP_IR_COS, call->in[0][i]);
    }
}

static void lower_modf(builtin call)
{
    for (int i = 0; i < call->count; i++) {
        call->in[1][i] = sp_ir_unary(call->module, SP_IR_TRUNCATE, call->in[0][i]);
        call->out[i] = operate(call, SP_OPERATOR_SUBTRACT, call->in[0][i], call->in[1][i]);
    }
}

static void lower_frexp(builtin call)
{
    for (int i = 0; i < call->count; i++) {
        sp_ir_value exponent = sp_ir_exponent(call->module, &call->in[0][i]);
        call->in[1][i] = sp_ir_unary(call->module, SP_IR_FROM_INT, exponent);
        call->out[i] = sp_ir_mantissa(call->module, &call->in[0][i]);
    }
}

// --- Of whole vectors and matrices ---

static void lower_all_or_any(builtin call)
{
    bool is_all = sp_token_is(call->expression->token, "all");
    call->out[0] = sp_ir_bool(call->module, is_all);
    for (int i = 0; i < call->count; i++) {
        sp_ir_value truth =
            sp_convert_scalar(call->lowering, call->in[0][i], call->base, SP_BASE_BOOL);
        call->out[0] =
            sp_ir_binary(call->module, is_all ? SP_IR_AND : SP_IR_OR, call->out[0], truth);
    }
}

static void lower_clip(builtin call)
{
    sp_ir_value any = sp_ir_bool(call->module, false);
    for (int i = 0; i < call->count; i++) {
        any = sp_ir_binary(call->module, SP_IR_OR, any, is_negative(call, call->in[0][i]));
    }
    sp_ir_statement(call->module, SP_IR_IF, any);
    sp_lower_discard(call->lowering);
    sp_ir_statement(call->module, SP_IR_END, 0);
}

static sp_ir_value sum_products(builtin call, const sp_ir_value *a, const sp_ir_value *b,
                                size_t b_step, size_t count)
{
    sp_ir_value sum = operate(call, SP_OPERATOR_MULTIPLY, a[0], b[0]);
    for (size_t i = 1; i < count; i++) {
        sp_ir_value product = operate(call, SP_OPERATOR_MULTIPLY, a[i], b[i * b_step]);
        sum = operate(call, SP_OPERATOR_ADD, sum, product);
    }
    return sum;
}

static void lower_dot(builtin call)
{
    call->out[0] = sum_products(call, call->in[0], call->in[1], 1, (size_t)call->count);
}

static void lower_mul(builtin call)
{
    const sp_type *a = call->expression->parameters[0];
    const sp_type *b = call->expression->parameters[1];
    size_t columns = b->kind == SP_TYPE_MATRIX ? (size_t)b->columns : 1;
    size_t inner = (size_t)a->columns;
    for (size_t i = 0; i < call->expression->type->scalars; i++) {
        call->out[i] = a->kind == SP_TYPE_SCALAR || b->kind == SP_TYPE_SCALAR
                           ? operate(call, SP_OPERATOR_MULTIPLY, call->in[0][i % a->scalars],
                                     call->in[1][i % b->scalars])
                           : sum_products(call, call->in[0] + i / columns * inner,
                                          call->in[1] + i % columns, columns, inner);
    }
}

static void lower_transpose(builtin call)
{
    const sp_type *type = call->expression->parameters[0];
    for (int i = 0; i < call->count; i++) {
        call->out[i] = call->in[0][i % type->rows * type->columns + i / type->rows];
    }
}

static void lower_determinant(builtin call)
{
    call->out[0] =
        sp_ir_determinant(call->module, call->in[0], call->expression->parameters[0]->rows);
}

static void lower_length(builtin call)
{
    call->out[0] = sp_ir_length(call->module, call->in[0], call->count);
}

static void lower_distance(builtin call)
{
    sp_ir_value difference[4];
    for (int i = 0; i < call->count; i++) {
        difference[i] = operate(call, SP_OPERATOR_SUBTRACT, call->in[0][i], call->in[1][i]);
    }
    call->out[0] = sp_ir_length(call->module, difference, call->count);
}

static void lower_normalize(builtin call)
{
    sp_ir_normalize(call->module, call->in[0], call->count, call->out);
}

static void lower_cross(builtin call)
{
    sp_ir_cross(call->module, call->in[0], call->in[1], call->out);
}

static void lower_reflect(builtin call)
{
    sp_ir_reflect(call->module, call->in[0], call->in[1], call->count, call->out);
}

static void lower_refract(builtin call)
{
    sp_ir_refract(call->module, call->in[0], call->in[1], call->in[2][0], call->count, call->out);
}

static void lower_faceforward(builtin call)
{
    sp_ir_value faces =
        is_negative(call, sp_ir_dot(call->module, call->in[1], call->in[2], call->count));
    for (int i = 0; i < call->count; i++) {
        sp_ir_value normal = call->in[0][i];
        call->out[i] = sp_ir_select(call->module, faces, normal,
                                    sp_ir_unary(call->module, SP_IR_NEGATE, normal));
    }
}

static void lower_lit(builtin call)
{
    sp_ir_module *module = call->module;
    sp_ir_value zero = sp_ir_float(module, 0);
    sp_ir_value faces_away = is_negative(call, call->in[0][0]);
    sp_ir_value is_dark =
        sp_ir_binary(module, SP_IR_OR, faces_away, is_negative(call, call->in[1][0]));
    call->out[0] = call->out[3] = sp_ir_float(module, 1);
    call->out[1] = extreme(call, true, call->in[0][0], zero);
    call->out[2] = sp_ir_select(module, is_dark, zero,
                                sp_ir_binary(module, SP_IR_POWER, call->in[1][0], call->in[2][0]));
}

static void lower_dst(builtin call)
{
    call->out[0] = sp_ir_float(call->module, 1);
    call->out[1] = operate(call, SP_OPERATOR_MULTIPLY, call->in[0][1], call->in[1][1]);
    call->out[2] = call->in[0][2];
    call->out[3] = call->in[1][3];
}

static void lower_color_to_bytes(builtin call)
{
    static const int order[] = {2, 1, 0, 3};
    sp_ir_value scale = sp_ir_float(call->module, 255.001953f); // As the HLSL reference gives it.
    for (int i = 0; i < 4; i++) {
        call->out[i] =
            sp_ir_unary(call->module, SP_IR_TO_INT,
                        operate(call, SP_OPERATOR_MULTIPLY, call->in[0][order[i]], scale));
    }
}

static sp_ir_value byte_of(builtin call, const sp_ir_value *words, uint32_t number)
{
    sp_ir_value shifted = operate(call, SP_OPERATOR_SHIFT_RIGHT, words[number / 4],
                                  sp_ir_word(call->module, number % 4 * 8));
    return operate(call, SP_OPERATOR_BIT_AND, shifted, sp_ir_word(call->module, 0xFF));
}

// Sums the differences between the reference's bytes that are not zero and each run of four.
static void lower_msad4(builtin call)
{
    sp_ir_value zero = sp_ir_word(call->module, 0);
    for (uint32_t run = 0; run < 4; run++) {
        call->out[run] = call->in[2][run];
        for (uint32_t i = 0; i < 4; i++) {
            sp_ir_value reference = byte_of(call, call->in[0], i);
            sp_ir_value difference =
                operate(call, SP_OPERATOR_SUBTRACT, reference, byte_of(call, call->in[1], run + i));
            sp_ir_value is_masked = operate(call, SP_OPERATOR_EQUAL, reference, zero);
            sp_ir_value added = sp_ir_select(call->module, is_masked, zero,
                                             sp_ir_int_abs(call->module, &difference));
            call->out[run] = operate(call, SP_OPERATOR_ADD, call->out[run], added);
        }
    }
}

// --- The table ---

#define DIRECT3D9_SAMPLES(name, size, lower)                                                       \
    {name, "4S" size, 'f', lower}, {name, "4S" size size size, 'f', lower},                        \
        {name "grad", "4S" size size size, 'f', lower}, {name "bias", "4S4", 'f', lower},          \
        {name "lod", "4S4", 'f', lower},                                                           \
    {                                                                                              \
        name "proj", "4S4", 'f', lower                                                             \
    }

#define PATCH_FACTORS(name, types)                                                                 \
    {name "Avg", types, 'f', sp_lower_patch_factors},                                              \
        {name "Max", types, 'f', sp_lower_patch_factors},                                          \
    {                                                                                              \
        name "Min", types, 'f', sp_lower_patch_factors                                             \
    }

static const sp_intrinsic intrinsics[] = {
    {"abs", "TT", 'n', lower_abs},
    {"acos", "TT", 'f', .function = sp_ir_acos},
    {"all", "BT", 'a', lower_all_or_any},
    {"any", "BT", 'a', lower_all_or_any},
    {"asfloat", "FT", 'n', lower_bits},
    {"asin", "TT", 'f', .function = sp_ir_asin},
    {"asint", "IT", 'n', lower_bits},
    {"asuint", "UT", 'n', lower_bits},
    {"atan", "TT", 'f', .function = sp_ir_atan},
    {"atan2", "TTT", 'f', .function = angle_of},
    {"ceil", "TT", 'f', .function = sp_ir_ceil},
    {"clamp", "TTTT", 'n', lower_clamp},
    {"clip", "vT", 'f', lower_clip},
    {"cos", "TT", 'f', .op = SP_IR_COS},
    {"cosh", "TT", 'f', .function = sp_ir_cosh},
    {"countbits", "TT", 'u', .op = SP_IR_COUNT_BITS},
    {"cross", "333", 'f', lower_cross},
    {"D3DCOLORtoUBYTE4", "N4", 'f', lower_color_to_bytes},
    {"ddx", "TT", 'f', .op = SP_IR_DDX_COARSE},
    {"ddx_coarse", "TT", 'f', .op = SP_IR_DDX_COARSE},
    {"ddx_fine", "TT", 'f', .op = SP_IR_DDX_FINE},
    {"ddy", "TT", 'f', .op = SP_IR_DDY_COARSE},
    {"ddy_coarse", "TT", 'f', .op = SP_IR_DDY_COARSE},
    {"ddy_fine", "TT", 'f', .op = SP_IR_DDY_FINE},
    {"degrees", "TT", 'f', .function = sp_ir_degrees},
    {"determinant", "sD", 'f', lower_determinant},
    {"distance", "sVV", 'f', lower_distance},
    {"dot", "sVV", 'n', lower_dot},
    {"dst", "444", 'f', lower_dst},
    {"exp", "TT", 'f', .function = sp_ir_exp},
    {"exp2", "TT", 'f', .op = SP_IR_EXP2},
    {"f16tof32", "FT", 'u', .op = SP_IR_FROM_HALF},
    {"f32tof16", "UT", 'f', .op = SP_IR_TO_HALF},
    {"faceforward", "TVVV", 'f', lower_faceforward},
    {"firstbithigh", "TT", 'i', lower_firstbithigh},
    {"firstbitlow", "TT", 'i', .function = sp_ir_lowest_bit},
    {"floor", "TT", 'f', .op = SP_IR_FLOOR},
    {"fma", "TTTT", 'f', lower_mad},
    {"fmod", "TTT", 'f', .function = sp_ir_fmod},
    {"frac", "TT", 'f', .function = sp_ir_frac},
    {"frexp", "TTO", 'f', lower_frexp},
    {"fwidth", "TT", 'f', .function = fwidth},
    {"isfinite", "bT", 'f', .function = sp_ir_isfinite},
    {"isinf", "bT", 'f', .function = sp_ir_isinf},
    {"isnan", "bT", 'f', .function = sp_ir_isnan},
    {"ldexp", "TTT", 'f', .function = sp_ir_ldexp},
    {"length", "sV", 'f', lower_length},
    {"lerp", "TTTT", 'f', .function = sp_ir_lerp},
    {"lit", "4111", 'f', lower_lit},
    {"log", "TT", 'f', .function = sp_ir_log},
    {"log10", "TT", 'f', .function = sp_ir_log10},
    {"log2", "TT", 'f', .op = SP_IR_LOG2},
    {"mad", "TTTT", 'n', lower_mad},
    {"max", "TTT", 'n', lower_extreme},
    {"min", "TTT", 'n', lower_extreme},
    {"modf", "TTO", 'f', lower_modf},
    {"msad4", "8568", 'u', lower_msad4},
    {"mul", "mmm", 'n', lower_mul},
    {"normalize", "TV", 'f', lower_normalize},
    {"pow", "TTT", 'f', .op = SP_IR_POWER},
    {"radians", "TT", 'f', .function = sp_ir_radians},
    {"rcp", "TT", 'f', .function = sp_ir_rcp},
    {"reflect", "TVV", 'f', lower_reflect},
    {"refract", "TVV1", 'f', lower_refract},
    {"reversebits", "TT", 'u', .op = SP_IR_REVERSE_BITS},
    {"round", "TT", 'f', .op = SP_IR_ROUND},
    {"rsqrt", "TT", 'f', .op = SP_IR_RSQRT},
    {"saturate", "TT", 'f', .function = sp_ir_saturate},
    {"sign", "IT", 'n', lower_sign},
    {"sin", "TT", 'f', .op = SP_IR_SIN},
    {"sincos", "vTOO", 'f', lower_sincos},
    {"sinh", "TT", 'f', .function = sp_ir_sinh},
    {"smoothstep", "TTTT", 'f', .function = sp_ir_smoothstep},
    {"sqrt", "TT", 'f', .op = SP_IR_SQRT},
    {"step", "TTT", 'f', .function = sp_ir_step},
    {"tan", "TT", 'f', .function = sp_ir_tan},
    {"tanh", "TT", 'f', .function = sp_ir_tanh},
    {"transpose", "tT", 'a', lower_transpose},
    {"trunc", "TT", 'f', .op = SP_IR_TRUNCATE},
    DIRECT3D9_SAMPLES("tex1D", "1", sp_lower_direct3d9_sample),
    DIRECT3D9_SAMPLES("tex2D", "2", sp_lower_direct3d9_sample),
    DIRECT3D9_SAMPLES("tex3D", "3", sp_lower_direct3d9_sample),
    DIRECT3D9_SAMPLES("texCUBE", "3", sp_lower_direct3d9_sample),
    PATCH_FACTORS("Process2DQuadTessFactors", "v42wyy"),
    PATCH_FACTORS("ProcessQuadTessFactors", "v41wyy"),
    PATCH_FACTORS("ProcessTriTessFactors", "v31zxx"),
    {"ProcessIsolineTessFactors", "v11xx", 'f', sp_lower_isoline_factors},
    {"errorf", "v*", 'a', sp_lower_print},
    {"printf", "v*", 'a', sp_lower_print},
    {"AllMemoryBarrier", "v", 'a', sp_lower_barrier},
    {"AllMemoryBarrierWithGroupSync", "v", 'a', sp_lower_barrier},
    {"DeviceMemoryBarrier", "v", 'a', sp_lower_barrier},
    {"DeviceMemoryBarrierWithGroupSync", "v", 'a', sp_lower_barrier},
    {"GroupMemoryBarrier", "v", 'a', sp_lower_barrier},
    {"GroupMemoryBarrierWithGroupSync", "v", 'a', sp_lower_barrier},
    {"InterlockedAdd", "vAn", 'a', sp_lower_atomic},
    {"InterlockedAdd", "vAnO", 'a', sp_lower_atomic},
    {"InterlockedAnd", "vAn", 'a', sp_lower_atomic},
    {"InterlockedAnd", "vAnO", 'a', sp_lower_atomic},
    {"InterlockedCompareExchange", "vAnnO", 'a', sp_lower_atomic},
    {"InterlockedCompareStore", "vAnn", 'a', sp_lower_atomic},
    {"InterlockedExchange", "vAn", 'a', sp_lower_atomic},
    {"InterlockedExchange", "vAnO", 'a', sp_lower_atomic},
    {"InterlockedMax", "vAn", 'a', sp_lower_atomic},
    {"InterlockedMax", "vAnO", 'a', sp_lower_atomic},
    {"InterlockedMin", "vAn", 'a', sp_lower_atomic},
    {"InterlockedMin", "vAnO", 'a', sp_lower_atomic},
    {"InterlockedOr", "vAn", 'a', sp_lower_atomic},
    {"InterlockedOr", "vAnO", 'a', sp_lower_atomic},
    {"InterlockedXor", "vAn", 'a', sp_lower_atomic},
    {"InterlockedXor", "vAnO", 'a', sp_lower_atomic},

    // The rest are refused by name.
    {"abort", "v*"},
    {"asdouble", "FTT", 'u'},
    {"asuint", "v155"},
    {"CheckAccessFullyMapped", "B5"},
    {"EvaluateAttributeAtSample", "TT5", 'f'},
    {"EvaluateAttributeCentroid", "TT", 'f'},
    {"EvaluateAttributeSnapped", "TT6", 'f'},
    {"GetRenderTargetSampleCount", "5"},
    {"GetRenderTargetSamplePosition", "25"},
    {"noise", "1V", 'f'},
};

const sp_intrinsic *sp_find_intrinsic(const char *name, uint32_t argument_count)
{
    const sp_intrinsic *first = NULL;
    for (const sp_intrinsic *next = intrinsics; next < intrinsics + SP_COUNT_OF(intrinsics);
         next++) {
        if (next->name[0] != name[0] || strcmp(next->name, name) != 0) {
            continue;
        }
        if (strlen(next->types + 1) == argument_count) {
            return next;
        }
        first = first ? first : next;
    }
    return first;
}

void sp_lower_intrinsic(const sp_builtin_call *call)
{
    const sp_intrinsic *intrinsic = call->expression->intrinsic;
    if (intrinsic->lower) {
        intrinsic->lower(call);
        return;
    }
    for (int i = 0; i < call->count; i++) {
        sp_ir_instruction each = {intrinsic->op};
        for (uint32_t j = 0; j < call->expression->operands.count; j++) {
            each.operands[j] = call->in[j][i];
        }
        call->out[i] = intrinsic->function ? intrinsic->function(call->module, each.operands)
                                           : sp_ir_add(call->module, each);
    }
    if (intrinsic->function == fwidth || sp_ir_uses_quad(&(sp_ir_instruction){intrinsic->op})) {
        sp_require_quad(call);
    }
}
