// A user's material that reads the sun's map for itself.
#include "southpaw/hlsl/scene.hlsli"

float4 PS(ScenePixel pixel) : SV_Target
{
    float3 lifted = pixel.world + normalize(pixel.normal) * SceneShadowOffset;
    float3 at = mul(float4(lifted, 1), SceneShadowMatrix).xyz;
    float tap = SceneShadowMap.SampleCmpLevelZero(SceneShadowSampler, at.xy / SceneShadowSize, at.z);
    return float4(tap, SceneFilterShadow(at.xy, at.z), SceneShadow(pixel.world, float3(0, 1, 0)), 1);
}
