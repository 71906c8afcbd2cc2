// The shaders of chores.c.

RWByteAddressBuffer arguments : register(u0);

[numthreads(1, 1, 1)]
void LimitGroups()
{
    const uint most = 65535;
    if (any(arguments.Load3(0) > most)) {
        arguments.Store3(0, uint3(0, 0, 0));
    }
}

// The arguments are followed by the number of indices, and the most that a draw may read past them.
[numthreads(1, 1, 1)]
void LimitIndices()
{
    uint2 limits = arguments.Load2(20);
    uint first = min(arguments.Load(8), limits.x);
    arguments.Store(0, min(arguments.Load(0), limits.x - first + limits.y));
    arguments.Store(8, first);
}

// From the bytes that were streamed, the offset of the first vertex and the stride.
[numthreads(1, 1, 1)]
void CountStreamed()
{
    uint3 given = arguments.Load3(0);
    uint count = (max(given.x, given.y) - given.y) / given.z;
    arguments.Store4(0, uint4(count, 1, 0, 0));
}

Texture2D larger : register(t0);
SamplerState bilinear : register(s0);

float4 Cover(uint id : SV_VertexID, out float2 place : PLACE) : SV_Position
{
    place = float2(id & 1, id >> 1) * 2;
    return float4(place * float2(2, -2) + float2(-1, 1), 0, 1);
}

float4 Halve(float2 place : PLACE) : SV_Target
{
    return larger.SampleLevel(bilinear, place, 0);
}
