// The camera and the shadows of a scene, as a part of scene.hlsli.
//
// Internal, and may change: SceneCascade*, SceneLocalMap*, SceneLocalAtlas, SceneLocalPlace,
// SceneNextShadowTap, SceneSoftenShadow, SceneWithinShadowMap.
#ifndef SOUTHPAW_VIEW_HLSLI
#define SOUTHPAW_VIEW_HLSLI

// One of the sun's maps.
struct SceneCascade {
    float4x4 toMap; // From the world to texels and depth.
    float3 center;
    float2 fade;    // At a distance d from that, it counts saturate(x - y d).
    float reach;    // Of the filter, in texels.
    float offset;   // How far along the normal to look.
    float layer;
};

// The map of a spot light, or the six of a cube: X, Y and Z across, and the negative ones below.
struct SceneLocalMap {
    float3 position;
    float strength; // Of its shadows, from 0 to 1.
    float3 right;
    float scale; // In texels, of the tangent of an angle from a map's axis.
    float3 up;
    float reach; // Of the filter, in texels.
    float3 look;
    float offset;  // How far along the normal to look, for each unit of distance.
    float2 middle; // Of the first map, in texels.
    float2 depth;  // At a distance z along a map's axis, it holds x + y / z.
    float size;    // Of each map.
    float limit;   // How far from its middle the filter may be placed.
    float2 texel; // One over the size of SceneLocalAtlas.
    bool cube;
};

// When the camera moves.
cbuffer SceneView : register(b10)
{
    float4x4 SceneViewProjection;
    float4x4 SceneViewMatrix;
    float4 SceneEye; // The eye and 1, or the way to an orthographic camera and 0.
    float4x4 SceneShadowMatrix; // From the world to the shadow map's texels and depth.
    float SceneShadowOffset;    // How far along the normal to look. 0 if there are no shadows.
    float SceneShadowSize;      // The shadow map's side, in texels.
    int SceneCascadeCount; // If there are any, the shadow map is the widest.
};

Texture2D<float> SceneShadowMap : register(t15);
Texture2DArray<float> SceneCascadeMaps : register(t48);
Texture2DArray<float> SceneLocalAtlas : register(t49);
StructuredBuffer<SceneCascade> SceneCascades : register(t50); // The finest first.
StructuredBuffer<SceneLocalMap> SceneLocalMaps : register(t51);
SamplerComparisonState SceneShadowSampler : register(s15);

// The share of the shadow map's texels around a place, in texels, that are not nearer than `depth`.
//
// The filter is the weights 1 2 1 on each axis, over bilinear comparisons. That covers four texels
// a side, and two bilinear taps, placed and weighted to suit, sum each row of four.
float SceneFilterShadow(float2 at, float depth)
{
    float2 corner = floor(at - 0.5);
    float2 part = at - 0.5 - corner;
    float2 lowWeight = 3 - 2 * part;
    float2 highWeight = 1 + 2 * part;
    float2 low = (corner - 0.5 + (2 - part) / lowWeight) * (1 / SceneShadowSize);
    float2 high = (corner + 1.5 + part / highWeight) * (1 / SceneShadowSize);
    float4 taps;
    taps.x = SceneShadowMap.SampleCmpLevelZero(SceneShadowSampler, low, depth);
    taps.y = SceneShadowMap.SampleCmpLevelZero(SceneShadowSampler, float2(high.x, low.y), depth);
    taps.z = SceneShadowMap.SampleCmpLevelZero(SceneShadowSampler, float2(low.x, high.y), depth);
    taps.w = SceneShadowMap.SampleCmpLevelZero(SceneShadowSampler, high, depth);
    float2 rows = taps.xz * lowWeight.x + taps.yw * highWeight.x;
    return (rows.x * lowWeight.y + rows.y * highWeight.y) * (1.0 / 16);
}

// One bilinear tap that stands for two neighbouring texels. `start` is the first one's edge, from
// the filter's middle, and `sum` the weight of all before it, which grows by that of these two.
// Returns the tap's place, from the middle, and its weight.
float2 SceneNextShadowTap(float start, float reach, inout float sum)
{
    float2 sums = smoothstep(-reach, reach, start + float2(1, 2));
    float weight = sums.y - sum;
    sum = sums.y;
    return float2(start + 0.5 + (sums.y - sums.x) / max(weight, 1e-6), weight);
}

// As SceneFilterShadow(), but of any width: it makes an edge a smoothstep that runs for `reach`
// texels to either side. `at.z` is the depth, and `texel` is one over the size of the maps.
float SceneSoftenShadow(Texture2DArray<float> maps, float2 texel, float layer, float3 at,
                        float reach)
{
    float2 start = floor(at.xy - reach) - at.xy;
    int taps = (int)ceil(reach + 0.5);
    float depth = saturate(at.z);
    float light = 0;
    float down = 0;
    [loop] for (int y = 0; y < taps; y++) {
        float2 row = SceneNextShadowTap(start.y + 2 * y, reach, down);
        float across = 0;
        [loop] for (int x = 0; x < taps; x++) {
            float2 column = SceneNextShadowTap(start.x + 2 * x, reach, across);
            float3 place = float3((at.xy + float2(column.x, row.x)) * texel, layer);
            light += maps.SampleCmpLevelZero(SceneShadowSampler, place, depth) * column.y * row.y;
        }
    }
    return light;
}

bool SceneWithinShadowMap(float2 at)
{
    return min(at.x, at.y) > 0 && max(at.x, at.y) < SceneShadowSize;
}

// Each cascade takes its share of what the finer ones leave. What the last leaves is lit.
float SceneCascadedShadow(float3 world, float3 normal)
{
    float away = length(world - SceneCascades[0].center);
    float left = 1;
    float light = 1;
    [loop] for (int i = 0; i < SceneCascadeCount; i++) {
        SceneCascade cascade = SceneCascades[i];
        float share = left * saturate(cascade.fade.x - cascade.fade.y * away);
        left -= share;
        [branch] if (share > 0) {
            float3 at = mul(float4(world + normal * cascade.offset, 1), cascade.toMap).xyz;
            float passed = SceneSoftenShadow(SceneCascadeMaps, 1 / SceneShadowSize, cascade.layer,
                                             at, cascade.reach);
            light -= SceneWithinShadowMap(at.xy) ? share * (1 - passed) : 0;
        }
    }
    return saturate(light);
}

// How much of the directional light that casts shadows reaches a point that has this unit normal,
// from 0 to 1.
float SceneShadow(float3 world, float3 normal)
{
    float light = 1;
    [branch] if (SceneCascadeCount > 0) {
        light = SceneCascadedShadow(world, normal);
    } else if (SceneShadowOffset > 0) {
        float3 at = mul(float4(world + normal * SceneShadowOffset, 1), SceneShadowMatrix).xyz;
        [branch] if (SceneWithinShadowMap(at.xy)) {
            light = SceneFilterShadow(at.xy, min(at.z, 1));
        }
    }
    return light;
}

// Where a point is in SceneLocalAtlas, in texels and depth.
float3 SceneLocalPlace(SceneLocalMap map, float3 world, float3 normal)
{
    float3 way = world - map.position;
    float3 span = abs(way);
    float away = map.cube ? max(span.x, max(span.y, span.z)) : dot(way, map.look);
    way += normal * (away * map.offset);

    float3 seen = float3(dot(way, map.right), dot(way, map.up), dot(way, map.look));
    float2 face = 0;
    [branch] if (map.cube) {
        span = abs(way);
        face.x = span.x >= max(span.y, span.z) ? 0 : (span.y >= span.z ? 1 : 2);
        seen = face.x == 0 ? way.yzx : (face.x == 1 ? way.zxy : way);
        face.y = seen.z < 0 ? 1 : 0;
        seen.xz *= 1 - 2 * face.y;
    }
    float nearness = 1 / max(seen.z, 1e-20);
    float2 at = clamp(float2(seen.x, -seen.y) * nearness * map.scale, -map.limit, map.limit);
    return float3(map.middle + face * map.size + at, map.depth.x + map.depth.y * nearness);
}

// As SceneShadow(), for a spot or point light. `shadow` is the light's number for it, or 0 for none.
float SceneLocalShadow(int shadow, float3 world, float3 normal)
{
    float light = 1;
    [branch] if (shadow > 0) {
        SceneLocalMap map = SceneLocalMaps[shadow - 1];
        float3 at = SceneLocalPlace(map, world, normal);
        float passed = SceneSoftenShadow(SceneLocalAtlas, map.texel, 0, at, map.reach);
        light = saturate(1 - map.strength * (1 - passed));
    }
    return light;
}

// The way from a point to the eye, of any length.
float3 SceneToEye(float3 world)
{
    return SceneEye.xyz - world * SceneEye.w;
}

#endif
