// Shows what one function of environment.hlsli gives, with other arguments at each of 16x16 pixels.
#include "southpaw/hlsl/environment.hlsli"

cbuffer Query : register(b0)
{
    float3 Light;
    float Roughness;
    uint Function; // A probe_function.
};

float4 VS(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1);
}

float4 PS(float4 position : SV_Position) : SV_Target
{
    uint2 pixel = (uint2)position.xy;
    float3 direction = float3(position.xy - 8, (pixel.x + pixel.y) % 2 ? 3 : -3);
    float cosine = (pixel.x + 1) / 16.0;
    float roughness = pixel.y / 15.0;
    float3 results[] = {
        SceneEnvironmentDiffuse(direction),
        SceneEnvironmentSpecular(direction, Roughness),
        SceneEnvironmentSheen(direction, Roughness),
        SceneEnvironmentSky(direction),
        float3(SceneSpecularAlbedo(cosine, roughness), SceneSheenAlbedo(cosine, roughness)),
        SceneExpose(Light),
    };
    return float4(results[Function], 1);
}
