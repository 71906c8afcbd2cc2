#include "vertex.hlsli"

Vertex Announce(float4 position : POSITION, float4 color : COLOR, uint id : SV_VertexID)
{
    printf("id %u", id);
    Vertex result = {position, color};
    return result;
}

float4 Say(Vertex input) : SV_Target
{
    printf("red %g", input.color.r);
    return input.color;
}

float4 SayTwice(Vertex input) : SV_Target
{
    printf("before %d", -int(input.position.x));
    clip(1 - input.position.x);
    printf("after %5.2f|%x|%%", input.color.r, 255u);
    return input.color;
}

float4 SayEachSample(Vertex input, uint index : SV_SampleIndex) : SV_Target
{
    printf("index %u", index);
    return input.color;
}
