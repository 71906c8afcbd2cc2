// The camera and the shadows of a scene, as a part of scene.hlsli.
#ifndef SOUTHPAW_VIEW_HLSLI
#define SOUTHPAW_VIEW_HLSLI

// When the camera moves.
cbuffer SceneView : register(b10)
{
    float4x4 SceneViewProjection;
    float4x4 SceneViewMatrix;
    float4 SceneEye; // The eye and 1, or the way to an orthographic camera and 0.
    float4x4 SceneShadowMatrix; // From the world to the shadow map's texels and depth.
    float SceneShadowOffset;    // How far along the normal to look. 0 if there are no shadows.
    float SceneShadowSize;      // The shadow map's side, in texels.
};

Texture2D<float> SceneShadowMap : register(t15);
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

// How much of the shadow-casting light reaches a point that has this unit normal, from 0 to 1.
float SceneShadow(float3 world, float3 normal)
{
    float light = 1;
    [branch] if (SceneShadowOffset > 0) {
        float3 at = mul(float4(world + normal * SceneShadowOffset, 1), SceneShadowMatrix).xyz;
        [branch] if (min(at.x, at.y) > 0 && max(at.x, at.y) < SceneShadowSize) {
            light = SceneFilterShadow(at.xy, min(at.z, 1));
        }
    }
    return light;
}

// As SceneShadow(), for a spot or point light. `shadow` is the light's number for it, or 0 for none.
float SceneLocalShadow(int shadow, float3 world, float3 normal)
{
    return 1;
}

// The way from a point to the eye, of any length.
float3 SceneToEye(float3 world)
{
    return SceneEye.xyz - world * SceneEye.w;
}

#endif
