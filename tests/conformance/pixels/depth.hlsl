#include "vertex.hlsli"

Texture2D<float> depths : register(t0);

// These two write their alpha as their depth.
float4 Farther(noperspective centroid float4 position : SV_Position, float4 color : COLOR,
               out float depth : SV_DepthGreaterEqual) : SV_Target
{
    depth = color.a;
    return color;
}

float4 Nearer(noperspective centroid float4 position : SV_Position, float4 color : COLOR,
              out float depth : SV_DepthLessEqual) : SV_Target
{
    depth = color.a;
    return color;
}

[earlydepthstencil]
float4 CutAfterTests(Vertex input) : SV_Target
{
    clip(8 - input.position.x);
    return input.color;
}

// The depth here, and one tile to the right.
float4 ShowDepths(Vertex input) : SV_Target
{
    int2 at = int2(input.position.xy);
    return float4(depths.Load(int3(at, 0)), depths.Load(int3((at.x + 64) % 128, at.y, 0)), 0, 1);
}
