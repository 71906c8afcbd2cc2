// Ambient occlusion. A texel of its pictures stands for the top left of four pixels, and holds the
// share of that pixel's light that is lost, and its depth.
//
// Each texel of a 4x4 block looks in other directions, and the blur weighs all 16 alike.
#include "southpaw/hlsl/fog.hlsli"
#include "southpaw/hlsl/post.hlsli"

cbuffer Constants : register(b0)
{
    float Radius;
    float Strength;
    SceneFog Fog;
};

Texture2D<uint> Shades : register(t0);

static const int TAPS = 8;
static const float GOLDEN_ANGLE = 2.39996323;
static const float LEAST_RISE = 0.15;    // A sine. The facets of a smooth mesh meet at less.
static const float DARKNESS = 5;         // At strength 1, a square crease is about half as bright.
static const float WIDEST_REACH = 0.125; // Of the picture's height. Wider taps would show apart.
static const float LEAST_REACH = 2;      // In pixels. Occlusion fades in from there.
static const float CLEAR = -1;           // A shade of 0, with none in the texels around either.

// The CPU back end loads one word faster than two floats. The depth has 24 bits of it.
uint Pack(float shade, float depth)
{
    return uint(depth * 0xffffff) << 8 | (shade == CLEAR ? 0 : uint(shade * 254 + 1.5));
}

float2 ShadeAndDepth(int2 texel)
{
    uint word = Shades.Load(int3(texel, 0));
    float code = word & 0xff;
    return float2(code > 0 ? (code - 1) * (1.0 / 254) : CLEAR, (word >> 8) * (1.0 / 0xffffff));
}

float DepthAt(float2 pixel)
{
    return PostDepthMap.Load(int3(pixel, 0));
}

float3 PlaceOf(float2 pixel, float depth)
{
    float2 lens = 1 / float2(PostProjection._11, PostProjection._22);
    float2 scale = PostPixelSize * float2(2, -2) * lens;
    float2 corner = float2(-1, 1) * lens + scale * 0.5;
    float distance = PostDistanceOfDepth(depth);
    return float3((pixel * scale + corner) * (distance * PostProjection._34 + PostProjection._44),
                  distance);
}

// The inverse of the step in depth that parts two surfaces: a quarter of the radius.
float Sharpness(float depth)
{
    const float roundingError = 4e-7;
    float rate = PostProjection._33 - depth * PostProjection._34;
    float scale = PostProjection._33 * PostProjection._44 - PostProjection._43 * PostProjection._34;
    return 1 / (rate * rate * (0.25 * Radius / scale) + roundingError);
}

// Depth is linear across a plane's pixels. At an outline, the lesser step is the surface's own. If
// both are four radii or more, it is a sliver, which is taken to face the camera.
float Slope(float before, float depth, float after)
{
    float slope = abs(depth - before) < abs(after - depth) ? depth - before : after - depth;
    return abs(slope) * Sharpness(depth) < 16 ? slope : 0;
}

// Beyond the picture's edge a depth reads as 0, so the other side is chosen.
float3 NormalAt(float2 pixel, float depth, float3 place)
{
    const float2 right = float2(2, 0);
    const float2 down = float2(0, 2);
    float slopeX = Slope(DepthAt(pixel - right), depth, DepthAt(pixel + right));
    float slopeY = Slope(DepthAt(pixel - down), depth, DepthAt(pixel + down));
    float3 normal = cross(PlaceOf(pixel + right, depth + slopeX) - place,
                          PlaceOf(pixel + down, depth + slopeY) - place);
    return normal * rsqrt(max(dot(normal, normal), 1e-36));
}

// The mean, over a spiral of pixels, of how far each rises above the surface. What lies beyond the
// radius counts for nothing, so a thing in front leaves no halo.
float Occlusion(float2 pixel, float3 place, float3 normal, float reach, float radius)
{
    uint2 cell = uint2(pixel * 0.5) & 3;
    // Bayer's order, in which neighbours differ most, so that the blur leaves least of the pattern.
    uint2 bits = ((cell.x ^ cell.y) >> uint2(0, 1) & 1) * 2 + (cell.y >> uint2(0, 1) & 1);
    float turn = bits.x * 4 + bits.y;
    float2 way;
    sincos(turn * GOLDEN_ANGLE, way.y, way.x);
    const float2 twist = float2(-0.70710678, 0.70710678); // Three eighths of a turn.
    float sum = 0;
    [unroll] for (int i = 0; i < TAPS; i++) {
        float along = 1 + reach * (i + (turn + 0.5) * (1.0 / 16)) * (1.0 / TAPS);
        // Steps of two, as the normal's are. A ridge between those would rise above its plane.
        float2 tap = clamp(pixel + 2 * round(way * (along * 0.5)), 0, PostSize - 1);
        float depth = DepthAt(tap);
        float3 to = PlaceOf(tap, depth) - place;
        float squared = dot(to, to);
        float rise = dot(to, normal) * rsqrt(max(squared, 1e-20));
        float nearness = saturate(1 - squared * (1 / (radius * radius)));
        sum += depth < 1 ? saturate(rise - LEAST_RISE) * nearness : 0;
        way = float2(way.x * twist.x - way.y * twist.y, way.x * twist.y + way.y * twist.x);
    }
    return sum * (1.0 / TAPS);
}

// The share of a surface's light that the fog lets through. An orthographic camera's rays start on
// its plane.
float Clarity(float3 place)
{
    float3 ray = PostProjection._34 == 0 ? float3(0, 0, place.z) : place;
    float reach = length(ray);
    float3 direction = mul(float4(ray / max(reach, 1e-20), 0), PostViewToWorld).xyz;
    return SceneFogClarity(Fog, mul(float4(place, 1), PostViewToWorld).xyz, direction, reach);
}

uint MeasurePS(PostPixel input) : SV_Target
{
    float2 pixel = floor(input.position.xy) * 2;
    float depth = DepthAt(pixel);
    float3 place = PlaceOf(pixel, depth);
    float pixelsPerUnit =
        0.5 * PostSize.y * PostProjection._22 / (place.z * PostProjection._34 + PostProjection._44);
    float reach = min(Radius * pixelsPerUnit, max(PostSize.y * WIDEST_REACH, 4 * LEAST_REACH));
    float shade = 0;
    [branch] if (depth < 1 && reach > LEAST_REACH) {
        float occlusion =
            Occlusion(pixel, place, NormalAt(pixel, depth, place), reach, reach / pixelsPerUnit);
        occlusion *= saturate(reach * (1 / LEAST_REACH) - 1);
        [branch] if (Fog.present) {
            occlusion *= Clarity(place);
        }
        shade = 1 - exp2(-DARKNESS * Strength * occlusion);
    }
    return Pack(shade, depth);
}

// The weights are 1 2 3 4 3 2 1, and each counts only so far as it lies in the middle's plane. The
// result is CLEAR if no shade is above `clear`.
uint Blur(float2 position, int2 way, float clear)
{
    const int reach = 3;
    float2 taps[2 * reach + 1];
    [unroll] for (int i = -reach; i <= reach; i++) {
        taps[reach + i] = ShadeAndDepth(int2(position) + way * i);
    }
    float depth = taps[reach].y;
    float slope = Slope(taps[reach - 1].y, depth, taps[reach + 1].y);
    float sharpness = Sharpness(depth);
    float2 sum = 0;
    float most = CLEAR;
    [unroll] for (int j = -reach; j <= reach; j++) {
        float2 tap = taps[reach + j];
        float apart = abs(tap.y - depth - slope * j) * sharpness;
        float weight = tap.y > 0 ? saturate(2 - apart) * (reach + 1 - abs(j)) : 0;
        sum += float2(max(tap.x, 0), 1) * weight;
        most = max(most, tap.x);
    }
    return Pack(most > clear ? sum.x / max(sum.y, 1) : CLEAR, depth);
}

uint AcrossPS(PostPixel pixel) : SV_Target
{
    return Blur(pixel.position.xy, int2(1, 0), 0);
}

uint DownPS(PostPixel pixel) : SV_Target
{
    return Blur(pixel.position.xy, int2(0, 1), CLEAR);
}

// A pixel of an odd row or column lies between texels, and takes after those of its own depth.
float ShadeAt(int2 at, float2 first)
{
    const float unmatched = 0.002; // The weight of no shade, for a pixel that is like no texel.
    float depth = DepthAt(at);
    int2 low = at >> 1;
    int2 high = min(at + 1, int2(PostSize) - 1) >> 1;
    float2 taps[4] = {first, ShadeAndDepth(int2(high.x, low.y)),
                      ShadeAndDepth(int2(low.x, high.y)), ShadeAndDepth(high)};
    float sharpness = Sharpness(depth);
    float2 sum = float2(0, unmatched);
    [unroll] for (int i = 0; i < 4; i++) {
        float apart = (taps[i].y - depth) * sharpness;
        sum += float2(max(taps[i].x, 0), 1) * (1 / (1 + apart * apart));
    }
    return depth < 1 ? sum.x / sum.y : 0;
}

// Most of a picture is clear, and costs one load.
float4 ApplyPS(PostPixel pixel) : SV_Target
{
    int2 at = int2(pixel.position.xy);
    float2 first = ShadeAndDepth(at >> 1);
    float shade = 0;
    [branch] if (first.x != CLEAR) {
        shade = ShadeAt(at, first);
    }
    return float4(0, 0, 0, shade);
}
