cbuffer Constants : register(b0) { uint4 numbers; };
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint> result : register(u0);
RWByteAddressBuffer bytes : register(u0);

[numthreads(64, 1, 1)]
void Mix(uint3 id : SV_DispatchThreadID)
{
    result[id.x] = source[id.x] * 3 + source[(id.x + 1001) % 2048] + numbers.x;
}

[numthreads(2, 1, 1)]
void Count(uint3 group : SV_GroupID)
{
    InterlockedAdd(result[0], 1);
    InterlockedMax(result[1], group.x + 1);
    InterlockedMax(result[2], group.y + 1);
    InterlockedMax(result[3], group.z + 1);
}

[numthreads(1, 1, 1)]
void WriteNumbers()
{
    bytes.Store4(0, numbers);
}

// One buffer gets five indexed arguments, six indices and the corners of the screen's left half.
[numthreads(4, 1, 1)]
void MakeQuad(uint index : SV_GroupIndex)
{
    bytes.Store2(48 + index * 8, asuint(float2(index % 2 - 1.0, 1 - index / 2 * 2.0)));
    if (index == 0) {
        bytes.Store4(0, uint4(6, 1, 5, 0));
        bytes.Store4(16, uint4(0, 0, 1, 2));
        bytes.Store3(32, uint3(2, 1, 3));
    }
}

float4 PlaceVS(float2 place : POSITION) : SV_Position
{
    return float4(place, 0, 1);
}

float4 CoverVS(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
}

float4 GreenPS() : SV_Target
{
    return float4(0, 1, 0, 1);
}

float4 ShowPS(float4 position : SV_Position) : SV_Target
{
    return source[uint(position.x)];
}

Texture2D<float4> picture : register(t0);

[numthreads(64, 1, 1)]
void ReadPicture(uint3 id : SV_DispatchThreadID)
{
    result[id.x] = picture[uint2(63 - id.x, 0)].x * 2 + 1;
}
