#include "vertex.hlsli"

struct Routed
{
    float4 position : SV_Position;
    float4 color : COLOR;
    uint layer : SV_RenderTargetArrayIndex;
};

// Alpha is the layer.
[maxvertexcount(3)]
void Route(triangle Vertex corners[3], inout TriangleStream<Routed> stream)
{
    for (int i = 0; i < 3; i++) {
        Routed result = {corners[i].position, corners[i].color, uint(corners[0].color.a)};
        stream.Append(result);
    }
}

float4 ShowLayer(Routed input) : SV_Target
{
    return float4(input.color.rg, input.layer, 1);
}

float4 ShowPrimitive(Vertex input, uint primitive : SV_PrimitiveID) : SV_Target
{
    return float4(primitive, 0, 0, 1);
}
