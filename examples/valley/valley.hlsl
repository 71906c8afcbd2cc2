// The lake, and the wind in the grass.
#include "southpaw/hlsl/scene.hlsli"

// Every material sees this, through sp_scene_set_constants().
cbuffer Weather : register(b1)
{
    float3 Hero;
    float Time;
};

Texture2D Reflection : register(t0); // The view from as far below the lake as the eye is above it.
SamplerState Clamp : register(s0);

// A smooth wave from -1 to 1 with a period of 1, much cheaper than a sine.
float2 Wave(float2 x)
{
    float2 ramp = abs(frac(x) * 2 - 1);
    return ramp * ramp * (6 - 4 * ramp) - 1;
}

float4 WaterPS(ScenePixel pixel) : SV_Target
{
    float3 toEye = SceneToEye(pixel.world);
    float range = length(toEye);
    float2 at = pixel.world.xz;
    float2 swell = Wave(at.yx * float2(0.21, 0.13) + Time * float2(0.11, -0.07));
    float2 ripple = Wave(float2(at.y + at.x * 0.4, at.y - at.x * 0.6) * 0.8 + swell * 0.3 + Time * 0.3);
    float2 bend = (swell * 0.5 + ripple) / (1 + range * 0.08); // Far ripples would only sparkle.

    float2 uv = (pixel.position.xy - SceneViewport.xy) / SceneViewport.zw;
    uv = float2(uv.x, 1 - uv.y) + float2(0.004, 0.012) * float2(bend.x - bend.y, bend.x + bend.y);
    float3 mirrored = Reflection.SampleLevel(Clamp, uv, 0).rgb;
    float glancing = saturate(1 - toEye.y / range + 0.03 * bend.x);
    float mirror = SceneEye.w * (0.15 + 0.8 * glancing * glancing * glancing);

    // Light from the bed is lost on its way up through the water.
    float depth = SceneDepthBehind(pixel.world);
    float murk = (1 - mirror) * (1 - exp(-1.3 * depth));
    float alpha = mirror + murk;
    float3 color = (mirrored * mirror + float3(0.008, 0.04, 0.06) * murk) / max(alpha, 1e-3);
    return float4(color, alpha * saturate(depth * 4));
}

// Blades sway, and lean away from the hero. Far off, where they are fewer, they widen and then sink.
ScenePixel GrassVS(SceneVertex vertex)
{
    float range = distance(float3(vertex.worldX.w, vertex.worldY.w, vertex.worldZ.w), SceneEye.xyz);
    vertex.position.y -= 0.6 * smoothstep(22, 36, range);
    ScenePixel pixel = SceneTransform(vertex);
    float3 away = pixel.world - Hero;
    float2 gust = Wave(pixel.world.xz * 0.09 + pixel.world.zx * 0.05 + Time * float2(0.4, 0.3));
    float tip = vertex.uv.y;
    pixel.world.xz += tip * (0.07 * gust + away.xz * saturate(1 - dot(away, away) * 0.7));
    pixel.world += SceneViewMatrix._11_21_31 * vertex.uv.x * (0.025 + 0.003 * range);
    pixel.position = SceneProject(pixel.world);
    pixel.color.rgb *= lerp(0.6, float3(2.1, 1.8, 1.4), tip);
    return pixel;
}
