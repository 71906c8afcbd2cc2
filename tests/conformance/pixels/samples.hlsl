#include "vertex.hlsli"

float4 ShowCoverage(Vertex input, uint coverage : SV_Coverage) : SV_Target
{
    return coverage;
}

// Each column's mask is its own number.
float4 MaskByColumn(Vertex input, out uint coverage : SV_Coverage) : SV_Target
{
    coverage = uint(input.position.x);
    return input.color;
}

float4 ShowIndex(Vertex input, uint index : SV_SampleIndex) : SV_Target
{
    return index + 1;
}

float4 SkipSecond(Vertex input, uint index : SV_SampleIndex) : SV_Target
{
    if (index == 1) {
        discard;
    }
    return input.color;
}

float4 AtSample(float4 position : SV_Position, sample float4 color : COLOR) : SV_Target
{
    return color;
}

float4 LinearAtSample(float4 position : SV_Position, sample noperspective float4 color : COLOR)
    : SV_Target
{
    return color;
}

float4 PositionAtSample(sample float4 position : SV_Position) : SV_Target
{
    return position.x + 16 * frac(position.y);
}

float4 PositionAtCentroid(centroid float4 position : SV_Position) : SV_Target
{
    return position.x + 16 * frac(position.y);
}
