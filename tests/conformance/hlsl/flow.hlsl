#include "flow_cases.inc"
#include "probe.hlsli"

float4 RunCase(int2 pixel)
{
    uint4 operands = Operand(pixel, 0);
    uint result = 0;
    int number = 0;
#define CASE(name) if (Case == number++) { result = name(operands.x, operands.y, Three); }
    FLOW_CASES
    return result & 0xffffff;
}

float4 InPixels(float4 position : SV_Position) : SV_Target
{
    return RunCase(position.xy);
}

float4 InVertices(uint id : SV_VertexID, out nointerpolation float4 result : RESULT) : SV_Position
{
    int2 pixel = int2(id % Side, id / Side);
    result = RunCase(pixel);
    return float4((pixel + 0.5) * float2(2, -2) / Side + float2(-1, 1), 0, 1);
}

float4 Show(nointerpolation float4 result : RESULT) : SV_Target
{
    return result;
}

float4 Discards(float4 position : SV_Position) : SV_Target
{
    float4 a = Operand(position.xy, 0);
    clip(a.xy - 20);
    for (uint i = 0; i < Three; i++) {
        if (a.z < 20 * i) {
            discard;
        }
        a.w += i;
    }
    if (a.x < 230) {
        return a.w;
    }
    discard;
    return 0;
}

// Neither loop ends where its operand is negative.
float4 Endless(float4 position : SV_Position) : SV_Target
{
    float2 ends = Operand(position.xy, 0).xy;
    float turns = 0;
    for (float i = 0; i != ends.x; i++) {
        for (float j = 0; j != ends.y; j++) {
            turns++;
        }
    }
    return turns;
}
