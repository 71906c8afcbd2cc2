// One triangle that covers the viewport, for a draw of three vertices.
#ifndef SP_SCENE_COVER_HLSLI
#define SP_SCENE_COVER_HLSLI

// A corner in clip space, at the far plane.
float4 CoverCorner(uint id)
{
    return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 1, 1);
}

float2 CoverUv(float4 corner)
{
    return corner.xy * float2(0.5, -0.5) + 0.5;
}

#endif
