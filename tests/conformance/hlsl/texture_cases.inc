// CASE(name, HLSL, C), read by both languages. For RARE, see quads.hlsl.
//
// Each pixel (x, y) has `uv` at the centre of texel (x, y), and `corner` at its bottom right. The C
// gives component k. Sampling is by point, and wraps. A comparison passes if 0.5 is the lesser.

CASE(sample, Flat.Sample(Nearest, uv), texel(x, y, 0, 0, k))
CASE(minified, Flat.Sample(Nearest, uv * 4), texel(x, y, 2, 0, k))
CASE(offset, Flat.Sample(Nearest, uv, int2(-8, 7)), texel(x - 8, y + 7, 0, 0, k))
CASE(bias, Flat.SampleBias(Nearest, uv * 2, 1), texel(x / 2, y / 2, 2, 0, k))
CASE(level, Flat.SampleLevel(Nearest, uv, pixel.x % 3), texel(x >> x % 3, y >> x % 3, x % 3, 0, k))
CASE(level_offset, Flat.SampleLevel(Nearest, uv, 1, int2(1, 2)), texel(x / 2 + 1, y / 2 + 2, 1, 0, k))
CASE(gradient, Flat.SampleGrad(Nearest, uv, float2(0.25, 0), float2(0, 0.25)),
     texel(x / 4, y / 4, 2, 0, k))
CASE(uniform_place, Flat.Sample(Nearest, (Numbers[0].yw + 0.5) / Side), texel(1, 3, 0, 0, k))
CASE(dependent, Flat.SampleLevel(Nearest, (Flat.Sample(Nearest, uv).yx + 0.5) / Side, 0),
     texel(y, x, 0, 0, k))
CASE(load, Flat.Load(int3(pixel / 2, 1)), texel(x / 2, y / 2, 1, 0, k))
CASE(load_offset, Flat.Load(int3(pixel / 2, 0), int2(3, 1)), texel(x / 2 + 3, y / 2 + 1, 0, 0, k))
CASE(subscript, Flat[pixel.yx], texel(y, x, 0, 0, k))

CASE(layer, Layers.Sample(Nearest, float3(uv, pixel.y % 3)), texel(x, y, 0, y % 3, k))
CASE(load_layer, Layers.Load(int4(pixel / 4, 2, 2)), texel(x / 4, y / 4, 2, 2, k))
CASE(cube, Cube.Sample(Nearest, float3(2 * uv.x - 1, 1 - 2 * uv.y, 1)), texel(x, y, 0, 4, k))
CASE(cube_level, Cube.SampleLevel(Nearest, float3(-1, 1 - 2 * uv.y, 2 * uv.x - 1), 1),
     texel(x / 2, y / 2, 1, 1, k))
CASE(cube_gradient,
     Cube.SampleGrad(Nearest, float3(2 * uv.x - 1, 1, 2 * uv.y - 1), float3(0.5, 0, 0), float3(0, 0, 0.5)),
     texel(x / 4, y / 4, 2, 2, k))

CASE(gather, Flat.Gather(Nearest, corner), gathered(x, y, 0, k))
CASE(gather_green, Flat.GatherGreen(Nearest, corner, int2(2, -3)), gathered(x + 2, y - 3, 1, k))
CASE(gather_blue, Flat.GatherBlue(Nearest, corner), gathered(x, y, 2, k))
CASE(gather_alpha, Layers.GatherAlpha(Nearest, float3(corner, 0)), gathered(x, y, 3, k))

CASE(compare, Depth.SampleCmp(Less, uv, 0.5), is_far(x, y))
CASE(compare_level_zero, Depth.SampleCmpLevelZero(Less, uv, 0.5), is_far(x, y))
RARE(compare_offset, Depth.SampleCmpLevelZero(Less, uv, 0.5, int2(1, 0)), is_far(x + 1, y))

RARE(level_of_detail, round(Flat.CalculateLevelOfDetail(Nearest, uv * 4)), 2)
CASE(dimensions, Dimensions(Three - 2), k < 2 ? 8 : 3)
CASE(plain_dimensions, PlainDimensions(), k == 1 ? 64 : 16)
