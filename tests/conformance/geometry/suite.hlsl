#include "suite.hlsli"

// The first two of a vertex's four numbers are its place in pixels.
Vertex Place(float4 value : VALUE)
{
    return vertex_at(value.xy, value);
}

Vertex Number(uint id : SV_VertexID, uint instance : SV_InstanceID)
{
    return vertex_at(float2(id % 64, id / 64 % 64) + 0.5, float4(id, instance, 0, 0));
}

Vertex Describe(float4 value : VALUE, float4 shared_value : SHARED, uint id : SV_VertexID,
                uint instance : SV_InstanceID)
{
    return vertex_at(value.xy, float4(value.z, shared_value.z, id, instance));
}

float4 Show(Vertex pixel) : SV_Target
{
    return pixel.value / 255;
}

float4 ShowFlat(float4 position : SV_Position, nointerpolation float4 value : VALUE) : SV_Target
{
    return value / 255;
}

float4 ShowOne() : SV_Target
{
    return 1.0 / 255;
}

float4 ShowSetting() : SV_Target
{
    return setting / 255;
}

float4 ShowPrimitive(uint primitive : SV_PrimitiveID) : SV_Target
{
    return float4(primitive % 256, primitive / 256, 0, 1) / 255;
}

float4 ShowLayer(uint layer : SV_RenderTargetArrayIndex) : SV_Target
{
    return float4(layer, 0, 0, 1) / 255;
}

RWByteAddressBuffer arguments : register(u0);

[numthreads(1, 1, 1)]
void CountUp()
{
    arguments.Store4(0, uint4(arguments.Load(0) + 3, 1, 0, 0));
}
