#include "suite.hlsli"

// --- From 32 control points to 5, and a line for each patch ---

struct Point {
    float2 pair : PAIR;
    uint number : NUMBER;
};

struct Summary {
    float3 unused : UNUSED;
    float edges[2] : SV_TessFactor;
    float2 sums : SUMS;
};

Summary Summarize(InputPatch<Vertex, 32> inputs, const OutputPatch<Point, 5> outputs,
                  uint id : SV_PrimitiveID)
{
    Summary summary;
    summary.unused = 77;
    summary.edges[0] = 1;
    summary.edges[1] = 0.25;
    summary.sums = float2(inputs[id % 32].value.x + inputs[31].value.y, 0);
    for (int i = 0; i < 5; i++) {
        summary.sums.y += outputs[i].number;
    }
    return summary;
}

[domain("isoline")]
[partitioning("integer")]
[outputtopology("line")]
[outputcontrolpoints(5)]
[patchconstantfunc("Summarize")]
Point Reduce(InputPatch<Vertex, 32> inputs, uint i : SV_OutputControlPointID,
             uint id : SV_PrimitiveID)
{
    Point result = {float2(inputs[7 * i].value.x, setting.x), id + i};
    return result;
}

[domain("isoline")]
Vertex Report(Summary summary, float2 location : SV_DomainLocation, uint id : SV_PrimitiveID,
              const OutputPatch<Point, 5> points)
{
    Point chosen = points[id % 5];
    return vertex_at(0, location.x ? float4(chosen.pair, chosen.number, setting.x)
                                   : float4(summary.sums, summary.edges[1], id));
}

[maxvertexcount(2)]
void Relay(line Vertex ends[2], inout LineStream<Vertex> stream)
{
    stream.Append(ends[0]);
    stream.Append(ends[1]);
}

// --- Squares. A corner's z is its factor, and an edge takes the greater. ---

struct Factors {
    float edges[4] : SV_TessFactor;
    float insides[2] : SV_InsideTessFactor;
};

Factors ShareFactors(InputPatch<Vertex, 4> corners)
{
    Factors factors;
    factors.edges[0] = max(corners[0].value.z, corners[2].value.z);
    factors.edges[1] = max(corners[0].value.z, corners[1].value.z);
    factors.edges[2] = max(corners[1].value.z, corners[3].value.z);
    factors.edges[3] = max(corners[2].value.z, corners[3].value.z);
    factors.insides[0] = corners[0].value.z;
    factors.insides[1] = corners[3].value.z;
    return factors;
}

[domain("quad")]
[partitioning("fractional_even")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("ShareFactors")]
Vertex Square(InputPatch<Vertex, 4> corners, uint i : SV_OutputControlPointID)
{
    return corners[i];
}

struct Bounded {
    float4 position : SV_Position;
    float4 value : VALUE;
    float distance : SV_ClipDistance;
};

// What lies to the right of `setting.x` is clipped.
[domain("quad")]
Bounded Spread(Factors factors, float2 location : SV_DomainLocation,
               const OutputPatch<Vertex, 4> corners)
{
    float2 pixel = lerp(corners[0].value.xy, corners[3].value.xy, location);
    Bounded vertex = {place(pixel), float4(2 * pixel, 0, 1), setting.x - pixel.x};
    return vertex;
}

// A point for each triangle, on the pixel of its patch's number.
[maxvertexcount(1)]
void Tally(triangle Vertex corners[3], uint id : SV_PrimitiveID, inout PointStream<Vertex> points)
{
    points.Append(vertex_at(float2(id, 0) + 0.5, corners[0].value));
}
