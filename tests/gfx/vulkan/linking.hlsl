// --- A square for each patch, on the pixel of its number and the row of its instance ---

struct Vertex {
    uint2 ids : IDS;
};

struct Point {
    uint2 ids : IDS;
    float factor : FACTOR; // Only the patch constant function reads it.
};

struct Factors {
    float edges[4] : SV_TessFactor;
    float insides[2] : SV_InsideTessFactor;
};

struct Corner {
    float4 position : SV_Position;
    nointerpolation uint2 ids : IDS;
};

uint2 Number(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : IDS
{
    return uint2(vertex, instance);
}

Factors Divide(const OutputPatch<Point, 1> points)
{
    return (Factors)points[0].factor;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(1)]
[patchconstantfunc("Divide")]
Point Keep(InputPatch<Vertex, 1> vertices)
{
    Point kept = {vertices[0].ids, 64};
    return kept;
}

[domain("quad")]
Corner Spread(Factors factors, float2 location : SV_DomainLocation,
              const OutputPatch<Vertex, 1> points, uint id : SV_PrimitiveID)
{
    float2 pixel = float2(id, points[0].ids.y) + location;
    Corner corner = {float4(pixel / float2(16, -1) + float2(-1, 1), 0, 1), points[0].ids};
    return corner;
}

uint4 Show(Corner corner, uint id : SV_PrimitiveID) : SV_Target
{
    return uint4(corner.ids, id, 1);
}

// --- Registers of one type, whose textures differ in format ---

RWTexture2D<float4> first : register(u0);
RWTexture2D<float4> second : register(u1);

[numthreads(1, 1, 1)]
void Swap()
{
    float4 held = first[uint2(0, 0)];
    first[uint2(0, 0)] = second[uint2(0, 0)];
    second[uint2(0, 0)] = held;
}
