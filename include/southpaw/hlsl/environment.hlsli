// The light from all around a scene, and the view's exposure, for physically based materials.
//
// Directions are in the world, and point away from the surface. They may have any length.
// Roughness is the material's, from 0 to 1, and not its square. It keeps b9, t16 to t19 and s13.
//
// Internal, and may change: SceneEnvironmentTurn, SceneEnvironmentSkippedMips,
// SceneEnvironmentIsSky, SceneEnvironmentSkyColors, SceneEnvironmentMatte*, SceneRadianceMap,
// SceneDiffuseMap, SceneSheenMap, SceneAlbedoTable, SceneEnvironmentSampler,
// SceneEnvironmentDirection, SceneEnvironmentRead, SceneEnvironmentOpenAir, SceneEnvironmentBlur,
// SceneReadAlbedoTable.
#ifndef SOUTHPAW_ENVIRONMENT_HLSLI
#define SOUTHPAW_ENVIRONMENT_HLSLI

#include "sky.hlsli"
#include "tone_map.hlsli"

cbuffer SceneEnvironment : register(b9)
{
    float2 SceneEnvironmentTurn;     // The cosine and the sine of its yaw.
    float SceneEnvironmentIntensity; // 0 if it is off.
    float SceneExposure;
    uint SceneToneCurve;
    float SceneEnvironmentSkippedMips; // The sharpest ones that SceneRadianceMap lacks.
    bool SceneEnvironmentIsSky; // The rest take the place of the three cube maps.
    SceneSky SceneEnvironmentSkyColors;
    float3 SceneEnvironmentMatte; // The diffuse light: its mean, and its change along each axis.
    float3 SceneEnvironmentMatteX;
    float3 SceneEnvironmentMatteY;
    float3 SceneEnvironmentMatteZ;
};

TextureCube SceneRadianceMap : register(t16); // Each mip is for a rougher surface.
TextureCube SceneDiffuseMap : register(t17);
TextureCube SceneSheenMap : register(t18);
Texture2D SceneAlbedoTable : register(t19); // Across: the root of the cosine. Down: roughness.
SamplerState SceneEnvironmentSampler : register(s13);

// From the world's axes to the environment's.
float3 SceneEnvironmentDirection(float3 direction)
{
    float2 turn = SceneEnvironmentTurn;
    return float3(direction.x * turn.x - direction.z * turn.y, direction.y,
                  direction.x * turn.y + direction.z * turn.x);
}

float3 SceneEnvironmentRead(TextureCube map, float3 direction, float mip)
{
    return map.SampleLevel(SceneEnvironmentSampler, SceneEnvironmentDirection(direction), mip).rgb *
           SceneEnvironmentIntensity;
}

// The scene's sky, without its sun. Roughness blurs the horizon, and then tends to diffuse light.
float3 SceneEnvironmentOpenAir(float3 direction, float roughness)
{
    direction *= rsqrt(max(dot(direction, direction), 1e-36));
    float3 light = SceneEnvironmentMatte + SceneEnvironmentMatteX * direction.x +
                   SceneEnvironmentMatteY * direction.y + SceneEnvironmentMatteZ * direction.z;
    light = max(light, 0);
    [branch] if (roughness < 1) {
        float above = saturate(0.5 + direction.y / (0.02 + 4 * roughness * roughness));
        float3 sharp = lerp(SceneEnvironmentSkyColors.ground,
                            SceneSkyHaze(SceneEnvironmentSkyColors, direction), above);
        light = lerp(sharp, light, smoothstep(0, 1, roughness));
    }
    return light * SceneEnvironmentIntensity;
}

// One mip of a map, or the sky at the roughness that it stands for.
float3 SceneEnvironmentBlur(TextureCube map, float3 direction, float mip, float roughness)
{
    float3 light;
    [branch] if (SceneEnvironmentIsSky) {
        light = SceneEnvironmentOpenAir(direction, roughness);
    } else {
        light = SceneEnvironmentRead(map, direction, mip);
    }
    return light;
}

// What a white matte surface shows: the irradiance, over pi.
float3 SceneEnvironmentDiffuse(float3 normal)
{
    return SceneEnvironmentBlur(SceneDiffuseMap, normal, 0, 1);
}

// The light around a mirror's direction, averaged over the GGX lobe.
float3 SceneEnvironmentSpecular(float3 reflection, float roughness)
{
    // The mips are for 0, 1/8, 1/4, 1/2, 3/4 and 1.
    float mip = min(roughness * 8, roughness * 4 + 1) - SceneEnvironmentSkippedMips;
    return SceneEnvironmentBlur(SceneRadianceMap, reflection, max(mip, 0), roughness);
}

// The same over the lobe of sheen.
float3 SceneEnvironmentSheen(float3 reflection, float roughness)
{
    return SceneEnvironmentBlur(SceneSheenMap, reflection, saturate(roughness * 2 - 1), 1);
}

// The light from one direction, unblurred.
float3 SceneEnvironmentSky(float3 direction)
{
    return SceneEnvironmentBlur(SceneRadianceMap, direction, 0, 0);
}

// The table's first and last texels hold the values at 0 and at 1.
float4 SceneReadAlbedoTable(float cosine, float roughness)
{
    const float side = 32;
    float2 at = float2(sqrt(saturate(cosine)), roughness) * ((side - 1) / side) + 0.5 / side;
    return SceneAlbedoTable.SampleLevel(SceneEnvironmentSampler, at, 0);
}

// The split sum of GGX, at the cosine between the normal and the eye: of even light, one bounce
// reflects f0 * x + f90 * y.
float2 SceneSpecularAlbedo(float cosine, float roughness)
{
    return SceneReadAlbedoTable(cosine, roughness).xy;
}

// The share of even light that white sheen reflects.
float SceneSheenAlbedo(float cosine, float roughness)
{
    return SceneReadAlbedoTable(cosine, roughness).z;
}

// Exposes and tone maps light as the view says. The result is still linear. An hdr view does
// that to its whole picture, so there this changes nothing.
float3 SceneExpose(float3 light)
{
    return ToneMap(light * SceneExposure, SceneToneCurve);
}

#endif
