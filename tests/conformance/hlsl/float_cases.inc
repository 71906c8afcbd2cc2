// CASE(name, low, high, tolerance, HLSL, C), read by both languages.
//
// The float4 operands a, b, c and d are random within low to high. The C gives component k of the
// result, from the arrays a to d or from x, y and z, which are a[k], b[k] and c[k]. `m` is the
// matrix whose rows are a to d. A tolerance above 1e-5 is what Direct3D or Vulkan allows.

CASE(operators, -9, 9, 2e-5, (a + b) * c - -d, (x + y) * z + d[k])
CASE(divide, 1, 9, 1e-6, a / b + c / d.x + 1 / a, x / y + z / d[0] + 1 / x)
CASE(remainder, -9, 9, 1e-5, fmod(a, b) + a % 2, unless_whole(x / y, fmod(x, y) + fmod(x, 2)))
CASE(compare, -2, 2, 0, Compare(round(a), round(b)), compare(rint(x), rint(y)))
CASE(logic, -1, 1, 0, (a < 0 && b < 0) || !(c < 0) ? a : b, (x < 0 && y < 0) || z >= 0 ? x : y)
CASE(bool_equality, -1, 1, 0, ((a < 0) == (b < 0)) + 2 * ((a < 0) != (c < 0)),
     ((x < 0) == (y < 0)) + 2 * ((x < 0) != (z < 0)))
CASE(any_and_all, -1, 1, 0, any(a.xy < 0) + 2 * all(b.xyz < 0) + 4 * any(floor(c.zw)),
     (a[0] < 0 || a[1] < 0) + 2 * (b[0] < 0 && b[1] < 0 && b[2] < 0) + 4 * (c[2] < 0 || c[3] < 0))
CASE(casts, -99, 99, 0, (int4)a + (float4)(uint4)abs(b) + (bool4)floor(c / 50),
     trunc(x) + trunc(fabs(y)) + (floor(z / 50) != 0))
CASE(mixed_types, 1, 9, 1e-6, max((int4)a, b) + (int4)c / 2 + (int4)d / 2.0 + true,
     fmax(trunc(x), y) + trunc(z / 2) + trunc(d[k]) / 2 + 1)
CASE(truncation, -2, 2, 1e-6, (float)a + ((float2)b).y + dot(c, d.xyz), a[0] + b[1] + dot(c, d, 3))
CASE(assignments, 1, 2, 1e-5, Assign(a, b), (x + 1 + y) * y / 2 - 1 + x)
CASE(low_precision, -2, 2, 1e-2, (half4)a * (min16float4)b, x * y)

CASE(abs_and_sign, -2, 2, 0, abs(a) * sign(round(b)), fabs(x) * ((y > 0.5) - (y < -0.5)))
CASE(rounding, -9, 9, 0, floor(a) + 32 * ceil(b) + 1024 * trunc(c) + 32768 * round(d),
     floor(x) + 32 * ceil(y) + 1024 * trunc(z) + 32768 * rint(d[k]))
CASE(round_ties, -9, 9, 0, round(floor(a) + 0.5), rint(floor(x) + 0.5))
CASE(floor_of_large, -3e7, 3e7, 0, floor(a), floor(x))
CASE(frac, -9, 9, 1e-6, frac(a), x - floor(x))
CASE(modf, -9, 9, 1e-6, Modf(a), x - trunc(x) + 10 * trunc(x))
CASE(frexp, 0.01, 99, 1e-6, Frexp(a), mantissa_plus_exponent(x))
CASE(ldexp, -9, 9, 1e-5, ldexp(a, b), x * exp2(y))
CASE(min_and_max, -2, 2, 0, max(min(a, b), min(c, 1)), fmax(fmin(x, y), fmin(z, 1)))
CASE(clamp, -2, 2, 0, clamp(a, -abs(b), abs(c)), fmin(fmax(x, -fabs(y)), fabs(z)))
CASE(saturate, -2, 2, 0, saturate(a), fmin(fmax(x, 0), 1))
CASE(lerp, -2, 2, 1e-5, lerp(a, b, c) + lerp(a, b, d.x), 2 * x + (y - x) * (z + d[0]))
CASE(step, -2, 2, 0, step(round(a), round(b)), rint(y) >= rint(x))
CASE(smoothstep, 0, 3, 1e-5, smoothstep(a / 3, b + 2, c), smooth((z - x / 3) / (y + 2 - x / 3)))
CASE(mad, -2, 2, 1e-6, mad(a, b, c), x * y + z)
CASE(angles, -9, 9, 1e-5, degrees(abs(a)) + radians(b), fabs(x) * 180 / PI + y * PI / 180)

CASE(roots, 0.01, 99, 1e-6, sqrt(a) + rsqrt(b) + rcp(c), sqrt(x) + 1 / sqrt(y) + 1 / z)
CASE(exp, -9, 9, 1e-5, exp(a) + exp2(b), exp(x) + exp2(y))
CASE(log, 0.01, 99, 1e-5, log(a) + log2(b) + log10(c), log(x) + log2(y) + log10(z))
CASE(pow, 0.01, 4, 1e-5, pow(a, b) + pow(c, -2.2), pow(x, y) + pow(z, -2.2))
CASE(whole_pow, 0.5, 1.1, 1e-5, pow(a, 50) + pow(b, 5) + pow(c, 0), pow(x, 50) + pow(y, 5) + 1)
CASE(pow_of_zero, -1, 1, 1e-5, pow(max(a, 0), b + 1.1), pow(fmax(x, 0), y + 1.1))
CASE(sin, -99, 99, 8e-4, sin(a), sin(x))
CASE(cos, -99, 99, 8e-4, cos(a), cos(x))
CASE(sincos, -9, 9, 8e-4, SinCos(a.xy), k < 2 ? sin(x) : cos(a[k - 2]))
CASE(tan, -1.2, 1.2, 3e-3, tan(a), tan(x))
CASE(asin, -1, 1, 5e-4, asin(a), asin(x))
CASE(acos, -1, 1, 5e-4, acos(a), acos(x))
CASE(atan, -9, 9, 5e-4, atan(a), atan(x))
CASE(atan2, -9, 9, 5e-4, atan2(a, b), atan2(x, y))
CASE(hyperbolic, -3, 3, 1e-5, sinh(a) + cosh(b) + tanh(c), sinh(x) + cosh(y) + tanh(z))

CASE(dot, -2, 2, 1e-5, float4(dot(a.x, b.x), dot(a.xy, b.xy), dot(a.xyz, b.xyz), dot(a, b)),
     dot(a, b, k + 1))
CASE(length, -2, 2, 1e-5, float4(length(a.x), length(a.xy), length(a.xyz), length(a)),
     sqrt(dot(a, a, k + 1)))
CASE(distance, -2, 2, 1e-5, distance(a, b), sqrt(dot(a, a, 4) + dot(b, b, 4) - 2 * dot(a, b, 4)))
CASE(normalize, -2, 2, 1e-5, normalize(a), x / sqrt(dot(a, a, 4)))
CASE(cross, -2, 2, 1e-5, cross(a.xyz, b.xyz).xyzx, cross(a, b, k % 3))
CASE(reflect, -1, 1, 1e-5, reflect(a, b), x - 2 * dot(a, b, 4) * y)
CASE(refract, -1, 1, 1e-5, refract(a, b, c.x + 1), refract(a, b, c[0] + 1, k))
CASE(faceforward, -1, 1, 0, faceforward(a, b, c), dot(b, c, 4) < 0 ? x : -x)
CASE(lit, -1, 1, 1e-5, lit(a.x, a.y, a.z + 2), lit(a[0], a[1], a[2] + 2, k))
CASE(dst, -2, 2, 1e-6, dst(a, b), k == 0 ? 1 : k == 1 ? x * y : k == 2 ? x : y)

CASE(vector_times_matrix, -2, 2, 1e-5, mul(c, m), times_column(c, m, k, 4))
CASE(matrix_times_vector, -2, 2, 1e-5, mul(m, c), dot(m[k], c, 4))
CASE(matrix_product, -2, 2, 1e-5, mul(m, float4x4(d, c, b, a))[1],
     b[0] * d[k] + b[1] * z + b[2] * y + b[3] * x)
CASE(oblong_product, -2, 2, 1e-5, mul((float2x3)m, (float3x4)m)[1], times_column(b, m, k, 3))
CASE(oblong_times_vector, -2, 2, 1e-5, mul((float4x2)m, d.xy), dot(m[k], d, 2))
CASE(matrix_operators, -2, 2, 1e-5, (m * m + 2 * transpose(m) - m / 4)[2], z * z + 2 * m[k][2] - z / 4)
CASE(other_products, -2, 2, 1e-5, mul(a, b) + mul(c.x, d) + mul(m, 2)[0], dot(a, b, 4) + c[0] * d[k] + 2 * x)
CASE(matrix_and_scalar, 1, 2, 1e-5, (m + 1)[0] + (1 / m)[1] + (-m)[2] + (m / m)[3], x + 2 + 1 / y - z)
CASE(matrix_casts, -2, 2, 1e-6, ((float4x4)a.x)[1] + float4(float2x2(b)[1], ((float2x2)m)[0]),
     a[0] + (k < 2 ? b[k + 2] : a[k - 2]))
CASE(oblong_transpose, -2, 2, 0, transpose((float4x3)m)[2], m[k][2])
CASE(determinant, -1, 1, 1e-5,
     float4(m._11, determinant((float2x2)m), determinant((float3x3)m), determinant(m)),
     determinant(m, k + 1))
CASE(matrix_swizzle, -2, 2, 0, m._m00_m11_m22_m33, m[k][k])
CASE(swizzled_stores, -2, 2, 0, Swizzle(a, b), k == 0 ? b[1] : k == 3 ? b[0] : a[3 - k])

CASE(indexed_vector, 0, 4, 0, SetComponent(a, b.x, c[int(d.x)]), k == (int)b[0] ? c[(int)d[0]] : x)
CASE(indexed_matrix, 0, 4, 1e-6, m[int(a.x)] + m[int(b.x)][int(c.x)],
     m[(int)a[0]][k] + m[(int)b[0]][(int)c[0]])
CASE(indexed_constants, 0, 8, 0, Numbers[int(a.x)] + Numbers[Three][int(b.x) / 2],
     10 * (int)a[0] + k + 30 + floor(b[0] / 2))
CASE(indexed_argument, 0, 8, 0, Pick(Numbers, a.x) + Pick(Numbers, Three), 10 * (int)a[0] + 30 + 2 * k)
CASE(indexed_table, 0, 3, 0, Table[int(a.x)] + Table[Three - 2].y, 4 * (int)a[0] + k + 5)
CASE(indexed_structs, 0, 2, 0, Grid(a, b, c), (int)a[0] == (int)b[0] && (int)a[1] == (int)b[1] ? z : 7)
CASE(parameters, -2, 2, 1e-6, Parameters(a, b), y + 2 * x + 3)
CASE(method, -2, 2, 1e-6, Method(a, b), x * y + 1)
CASE(static_global, -2, 2, 1e-6, Accumulate(a, b), 1 + x + (b[0] > 0 ? y : 0))
CASE(uniform_math, 1, 2, 1e-5, a * pow(Numbers[1], 0.5) * normalize(Numbers[0]),
     x * sqrt(10 + k) * k / sqrt(14))
