// Ambient occlusion. A texel of its pictures stands for the top left of four pixels, and holds the
// share of light that reaches that pixel, and its depth.
//
// Each texel of a 4x4 block looks in other directions, and a blur of exactly that size sums them.
#include "southpaw/hlsl/fog.hlsli"
#include "southpaw/hlsl/post.hlsli"

cbuffer Constants : register(b0)
{
    float Radius;
    float Strength;
    SceneFog Fog;
};

static const int TAPS = 8;
static const float GOLDEN_ANGLE = 2.39996323;
static const float LEAST_RISE = 0.15;    // A sine. The facets of a smooth mesh meet at less.
static const float DARKNESS = 3.5;       // At strength 1, a square crease is about half as bright.
static const float WIDEST_REACH = 0.125; // Of the picture's height. Wider taps would show apart.
static const float LEAST_REACH = 2;      // In pixels. Occlusion fades in from there.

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

// Depth is linear across a plane's pixels. At an outline, the lesser step is the surface's own.
float Slope(float before, float depth, float after)
{
    return abs(depth - before) < abs(after - depth) ? depth - before : after - depth;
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
    float turn = cell.x * 4 + ((cell.y + cell.x * 2) & 3);
    float2 way;
    sincos(turn * GOLDEN_ANGLE, way.y, way.x);
    float2 twist = float2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE));
    float sum = 0;
    [unroll] for (int i = 0; i < TAPS; i++) {
        float along = 1 + reach * (i + (turn + 0.5) * (1.0 / 16)) * (1.0 / TAPS);
        float2 tap = clamp(round(pixel + way * along), 0, PostSize - 1);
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

float2 MeasurePS(PostPixel input) : SV_Target
{
    float2 pixel = floor(input.position.xy) * 2;
    float depth = DepthAt(pixel);
    float3 place = PlaceOf(pixel, depth);
    float pixelsPerUnit =
        0.5 * PostSize.y * PostProjection._22 / (place.z * PostProjection._34 + PostProjection._44);
    float reach = min(Radius * pixelsPerUnit, max(PostSize.y * WIDEST_REACH, 4 * LEAST_REACH));
    float light = 1;
    [branch] if (depth < 1 && reach > LEAST_REACH) {
        float occlusion =
            Occlusion(pixel, place, NormalAt(pixel, depth, place), reach, reach / pixelsPerUnit);
        occlusion *= saturate(reach * (1 / LEAST_REACH) - 1);
        [branch] if (Fog.present) {
            occlusion *= Clarity(place);
        }
        light = exp2(-DARKNESS * Strength * occlusion);
    }
    return float2(light, depth);
}

// The inverse of the step in depth that parts two surfaces: a quarter of the radius.
float Sharpness(float depth)
{
    const float roundingError = 2e-7;
    float rate = PostProjection._33 - depth * PostProjection._34;
    float scale = PostProjection._33 * PostProjection._44 - PostProjection._43 * PostProjection._34;
    return 1 / (rate * rate * (0.25 * Radius / scale) + roundingError);
}

// Five texels, the outer two at half weight, and each only so far as it lies in the middle's plane.
float2 Blur(float2 position, int2 way)
{
    float2 taps[5];
    [unroll] for (int i = 0; i < 5; i++) {
        taps[i] = PostPicture.Load(int3(int2(position) + way * (i - 2), 0)).xy;
    }
    float depth = taps[2].y;
    float slope = Slope(taps[1].y, depth, taps[3].y);
    float sharpness = Sharpness(depth);
    float2 sum = 0;
    [unroll] for (int j = 0; j < 5; j++) {
        float apart = abs(taps[j].y - depth - slope * (j - 2)) * sharpness;
        float weight = taps[j].y > 0 ? saturate(2 - apart) * (j % 4 == 0 ? 0.5 : 1) : 0;
        sum += float2(1 - taps[j].x, 1) * weight;
    }
    return float2(1 - sum.x / max(sum.y, 1), depth);
}

float2 AcrossPS(PostPixel pixel) : SV_Target
{
    return Blur(pixel.position.xy, int2(1, 0));
}

float2 DownPS(PostPixel pixel) : SV_Target
{
    return Blur(pixel.position.xy, int2(0, 1));
}

// A pixel of an odd row or column lies between texels, and takes after those of its own depth.
float4 ApplyPS(PostPixel pixel) : SV_Target
{
    const float unmatched = 0.002; // The weight of no shade, for a pixel that is like no texel.
    int2 at = int2(pixel.position.xy);
    float depth = DepthAt(at);
    float light = 1;
    [branch] if (depth < 1) {
        int2 low = at >> 1;
        int2 high = min(at + 1, int2(PostSize) - 1) >> 1;
        float sharpness = Sharpness(depth);
        float2 sum = float2(0, unmatched);
        [unroll] for (int i = 0; i < 4; i++) {
            float2 tap = PostPicture.Load(int3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, 0)).xy;
            float apart = (tap.y - depth) * sharpness;
            sum += float2(1 - tap.x, 1) * (1 / (1 + apart * apart));
        }
        light = 1 - sum.x / sum.y;
    }
    return float4(light, light, light, 1);
}
