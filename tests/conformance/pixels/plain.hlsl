#include "vertex.hlsli"

Texture2DMS<float4> samples : register(t0);

Vertex VS(float4 position : POSITION, float4 color : COLOR)
{
    Vertex result = {position, color};
    return result;
}

float4 Color(Vertex input) : SV_Target
{
    return input.color;
}

// Keeps the pixels left of column 8.
float4 Cut(Vertex input) : SV_Target
{
    clip(8 - input.position.x);
    return input.color;
}

float4 ShowSamples(float4 position : SV_Position) : SV_Target
{
    int2 at = int2(position.xy);
    return float4(samples.Load(at, 0).r, samples.Load(at, 1).r, samples.Load(at, 2).r,
                  samples.Load(at, 3).r);
}

// Green is its clip distance, and blue its cull distance.
Vertex Measure(float4 position : POSITION, float4 color : COLOR, out float clipped : SV_ClipDistance,
               out float culled : SV_CullDistance)
{
    clipped = color.g;
    culled = color.b;
    Vertex result = {position, color};
    return result;
}
