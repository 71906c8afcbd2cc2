// The GLSL.std.450 instructions, which HLSL's and GLSL's functions become.
#include "shaderc/spirv/componentwise.h"

// The operands of OpExtInst.
enum {
    NUMBER = 1,
    FIRST_ARGUMENT,
};

static sp_ir_value int_sign(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_sign(module, SP_IR_INT_LESS, in[0]);
}

static sp_ir_value float_sign(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_unary(module, SP_IR_FROM_INT, sp_ir_sign(module, SP_IR_LESS, in[0]));
}

static sp_ir_value int_clamp(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value raised = sp_ir_binary(module, SP_IR_INT_MAX, in[0], in[1]);
    return sp_ir_binary(module, SP_IR_INT_MIN, raised, in[2]);
}

static sp_ir_value uint_clamp(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value raised = sp_ir_binary(module, SP_IR_UINT_MAX, in[0], in[1]);
    return sp_ir_binary(module, SP_IR_UINT_MIN, raised, in[2]);
}

static sp_ir_value multiply_and_add(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value product = sp_ir_binary(module, SP_IR_MULTIPLY, in[0], in[1]);
    return sp_ir_binary(module, SP_IR_ADD, product, in[2]);
}

static sp_ir_value scale_by_exponent(sp_ir_module *module, const sp_ir_value *in)
{
    const sp_ir_value floats[] = {in[0], sp_ir_unary(module, SP_IR_FROM_INT, in[1])};
    return sp_ir_ldexp(module, floats);
}

static const sp_componentwise rows[GLSLstd450Count] = {
    [GLSLstd450Round] = {"f", SP_IR_ROUND},
    [GLSLstd450RoundEven] = {"f", SP_IR_ROUND},
    [GLSLstd450Trunc] = {"f", SP_IR_TRUNCATE},
    [GLSLstd450FAbs] = {"f", SP_IR_ABS},
    [GLSLstd450SAbs] = {"w", .function = sp_ir_int_abs},
    [GLSLstd450FSign] = {"f", .function = float_sign},
    [GLSLstd450SSign] = {"w", .function = int_sign},
    [GLSLstd450Floor] = {"f", SP_IR_FLOOR},
    [GLSLstd450Ceil] = {"f", .function = sp_ir_ceil},
    [GLSLstd450Fract] = {"f", .function = sp_ir_frac},
    [GLSLstd450Radians] = {"f", .function = sp_ir_radians},
    [GLSLstd450Degrees] = {"f", .function = sp_ir_degrees},
    [GLSLstd450Sin] = {"f", SP_IR_SIN},
    [GLSLstd450Cos] = {"f", SP_IR_COS},
    [GLSLstd450Tan] = {"f", .function = sp_ir_tan},
    [GLSLstd450Asin] = {"f", .function = sp_ir_asin},
    [GLSLstd450Acos] = {"f", .function = sp_ir_acos},
    [GLSLstd450Atan] = {"f", .function = sp_ir_atan},
    [GLSLstd450Sinh] = {"f", .function = sp_ir_sinh},
    [GLSLstd450Cosh] = {"f", .function = sp_ir_cosh},
    [GLSLstd450Tanh] = {"f", .function = sp_ir_tanh},
    [GLSLstd450Atan2] = {"ff", SP_IR_ATAN2},
    [GLSLstd450Pow] = {"ff", SP_IR_POWER},
    [GLSLstd450Exp] = {"f", .function = sp_ir_exp},
    [GLSLstd450Log] = {"f", .function = sp_ir_log},
    [GLSLstd450Exp2] = {"f", SP_IR_EXP2},
    [GLSLstd450Log2] = {"f", SP_IR_LOG2},
    [GLSLstd450Sqrt] = {"f", SP_IR_SQRT},
    [GLSLstd450InverseSqrt] = {"f", SP_IR_RSQRT},
    [GLSLstd450FMin] = {"ff", SP_IR_MIN},
    [GLSLstd450NMin] = {"ff", SP_IR_MIN},
    [GLSLstd450UMin] = {"ww", SP_IR_UINT_MIN},
    [GLSLstd450SMin] = {"ww", SP_IR_INT_MIN},
    [GLSLstd450FMax] = {"ff", SP_IR_MAX},
    [GLSLstd450NMax] = {"ff", SP_IR_MAX},
    [GLSLstd450UMax] = {"ww", SP_IR_UINT_MAX},
    [GLSLstd450SMax] = {"ww", SP_IR_INT_MAX},
    [GLSLstd450FClamp] = {"fff", .function = sp_ir_clamp},
    [GLSLstd450NClamp] = {"fff", .function = sp_ir_clamp},
    [GLSLstd450UClamp] = {"www", .function = uint_clamp},
    [GLSLstd450SClamp] = {"www", .function = int_clamp},
    [GLSLstd450FMix] = {"fff", .function = sp_ir_lerp},
    [GLSLstd450Step] = {"ff", .function = sp_ir_step},
    [GLSLstd450SmoothStep] = {"fff", .function = sp_ir_smoothstep},
    [GLSLstd450Fma] = {"fff", .function = multiply_and_add},
    [GLSLstd450Ldexp] = {"fw", .function = scale_by_exponent},
    [GLSLstd450FindILsb] = {"w", .function = sp_ir_lowest_bit},
    [GLSLstd450FindSMsb] = {"w", .function = sp_ir_highest_signed_bit},
    [GLSLstd450FindUMsb] = {"w", SP_IR_HIGHEST_BIT},
};

// --- Two results ---

// The second goes after the first in a struct, or else through a pointer.
static void read_halves(sp_spirv_reader *reader, enum GLSLstd450 which, sp_parts result)
{
    sp_ir_module *module = reader->module;
    sp_parts x = sp_float_argument(reader, FIRST_ARGUMENT);
    uint32_t pointer = sp_operand(reader->at, FIRST_ARGUMENT + 1);
    bool stores = which == GLSLstd450Modf || which == GLSLstd450Frexp;
    sp_parts second =
        stores ? sp_new_parts(reader, sp_spirv_pointee(&reader->spirv, pointer)->id) : result;
    for (uint32_t i = 0; i < x.count; i++) {
        sp_ir_value small;
        sp_ir_value large;
        if (which == GLSLstd450Modf || which == GLSLstd450ModfStruct) {
            large = sp_ir_unary(module, SP_IR_TRUNCATE, x.values[i]);
            small = sp_ir_binary(module, SP_IR_SUBTRACT, x.values[i], large);
        } else {
            large = sp_ir_exponent(module, &x.values[i]);
            small = sp_ir_mantissa(module, &x.values[i]);
        }
        sp_set_part(reader, result, i, small);
        sp_set_part(reader, second, stores ? i : x.count + i, large);
    }
    if (stores) {
        sp_store_through(reader, pointer, second);
    }
}

// --- Whole vectors ---

static const sp_ir_value *vector_argument(const sp_spirv_reader *reader, uint32_t index, int count)
{
    sp_parts vector = sp_float_argument(reader, FIRST_ARGUMENT + index);
    sp_spirv_require(reader, vector.count == (uint32_t)count);
    return vector.values;
}

static void face_forward(sp_spirv_reader *reader, const sp_ir_value *normal, int count,
                         sp_ir_value *out)
{
    sp_ir_module *module = reader->module;
    const sp_ir_value *incident = vector_argument(reader, 1, count);
    sp_ir_value cosine = sp_ir_dot(module, incident, vector_argument(reader, 2, count), count);
    sp_ir_value faces = sp_ir_binary(module, SP_IR_LESS, cosine, sp_ir_float(module, 0));
    for (int i = 0; i < count; i++) {
        out[i] =
            sp_ir_select(module, faces, normal[i], sp_ir_unary(module, SP_IR_NEGATE, normal[i]));
    }
}

static sp_ir_value pack_halves(sp_ir_module *module, const sp_ir_value *pair)
{
    sp_ir_value low = sp_ir_unary(module, SP_IR_TO_HALF, pair[0]);
    sp_ir_value high = sp_ir_unary(module, SP_IR_TO_HALF, pair[1]);
    high = sp_ir_binary(module, SP_IR_SHIFT_LEFT, high, sp_ir_word(module, 16));
    return sp_ir_binary(module, SP_IR_OR, high, low);
}

static void unpack_halves(sp_spirv_reader *reader, sp_parts result)
{
    sp_ir_module *module = reader->module;
    sp_ir_value word = sp_part(reader, sp_argument(reader, FIRST_ARGUMENT), 0, SP_PART_WORD);
    for (uint32_t i = 0; i < 2; i++) {
        sp_ir_value half =
            sp_ir_binary(module, SP_IR_UINT_SHIFT_RIGHT, word, sp_ir_word(module, 16 * i));
        sp_set_part(reader, result, i, sp_ir_unary(module, SP_IR_FROM_HALF, half));
    }
}

static void read_of_vectors(sp_spirv_reader *reader, enum GLSLstd450 which, sp_parts result)
{
    sp_ir_module *module = reader->module;
    sp_parts first = sp_float_argument(reader, FIRST_ARGUMENT);
    const sp_ir_value *a = first.values;
    const sp_ir_value *b = NULL;
    int count = (int)first.count;
    int size = count == 16 ? 4 : count == 9 ? 3 : 2;
    sp_ir_value out[SP_SPIRV_MATRIX_WIDTH] = {0};
    sp_spirv_require(reader,
                     result.count <= first.count &&
                         (which == GLSLstd450Determinant ? count == size * size : count <= 4));
    switch (which) {
    case GLSLstd450Length:
        out[0] = sp_ir_length(module, a, count);
        break;
    case GLSLstd450Distance:
        b = vector_argument(reader, 1, count);
        for (int i = 0; i < count; i++) {
            out[i] = sp_ir_binary(module, SP_IR_SUBTRACT, a[i], b[i]);
        }
        out[0] = sp_ir_length(module, out, count);
        break;
    case GLSLstd450Cross:
        a = vector_argument(reader, 0, 3);
        sp_ir_cross(module, a, vector_argument(reader, 1, 3), out);
        break;
    case GLSLstd450Normalize:
        sp_ir_normalize(module, a, count, out);
        break;
    case GLSLstd450FaceForward:
        face_forward(reader, a, count, out);
        break;
    case GLSLstd450Reflect:
        sp_ir_reflect(module, a, vector_argument(reader, 1, count), count, out);
        break;
    case GLSLstd450Refract:
        b = vector_argument(reader, 1, count);
        sp_ir_refract(module, a, b, *vector_argument(reader, 2, 1), count, out);
        break;
    case GLSLstd450Determinant:
        out[0] = sp_ir_determinant(module, a, size);
        break;
    default:
        out[0] = pack_halves(module, vector_argument(reader, 0, 2));
    }
    for (uint32_t i = 0; i < result.count; i++) {
        sp_set_part(reader, result, i, out[i]);
    }
}

bool sp_read_extended(sp_spirv_reader *reader, sp_parts result)
{
    if (reader->at->op != SpvOpExtInst || sp_operand(reader->at, NUMBER) >= GLSLstd450Count) {
        return false;
    }
    enum GLSLstd450 which = (enum GLSLstd450)sp_operand(reader->at, NUMBER);
    if (rows[which].operands) {
        sp_read_componentwise(reader, &rows[which], FIRST_ARGUMENT, result);
    } else if (which == GLSLstd450Modf || which == GLSLstd450ModfStruct ||
               which == GLSLstd450Frexp || which == GLSLstd450FrexpStruct) {
        read_halves(reader, which, result);
    } else if ((which >= GLSLstd450Length && which <= GLSLstd450Refract) ||
               which == GLSLstd450Determinant || which == GLSLstd450PackHalf2x16) {
        read_of_vectors(reader, which, result);
    } else if (which == GLSLstd450UnpackHalf2x16) {
        unpack_halves(reader, result);
    } else {
        return false;
    }
    return true;
}
