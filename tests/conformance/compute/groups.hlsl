cbuffer Constants : register(b0) { uint3 group_counts; };
StructuredBuffer<uint> source : register(t0);
Texture2D<float4> picture : register(t1);
RWStructuredBuffer<uint> result : register(u0);
RWTexture2D<float4> turned : register(u1);
SamplerState smooth : register(s0);

uint pack(uint3 id) { return id.x | id.y << 10 | id.z << 20; }

#define NAME_THREADS(Name, x_size, y_size, z_size)                                                 \
    [numthreads(x_size, y_size, z_size)]                                                           \
    void Name(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID,                            \
              uint3 thread : SV_GroupThreadID, uint index : SV_GroupIndex)                         \
    {                                                                                              \
        uint number = (group.z * group_counts.y + group.y) * group_counts.x + group.x;             \
        uint first = (number * x_size * y_size * z_size + index) * 3;                              \
        result[first] = pack(id);                                                                  \
        result[first + 1] = pack(group);                                                           \
        result[first + 2] = pack(thread);                                                          \
    }

NAME_THREADS(NameOne, 1, 1, 1)
NAME_THREADS(NameOdd, 5, 3, 2)
NAME_THREADS(NameMost, 8, 8, 16)

groupshared uint sums[1024];

void scan(uint size, uint id, uint index)
{
    sums[index] = source[id];
    for (uint reach = 1; reach < size; reach *= 2) {
        GroupMemoryBarrierWithGroupSync();
        uint before = 0;
        if (index >= reach) {
            before = sums[index - reach];
        }
        GroupMemoryBarrierWithGroupSync();
        sums[index] += before;
    }
    result[id] = sums[index];
}

#define SCAN(size)                                                                                 \
    [numthreads(size, 1, 1)]                                                                       \
    void Scan##size(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)                    \
    {                                                                                              \
        scan(size, id.x, index);                                                                   \
    }

SCAN(3)
SCAN(64)
SCAN(270)
SCAN(601)
SCAN(1024)

[numthreads(512, 1, 1)]
void Sort(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    sums[index] = source[id.x];
    GroupMemoryBarrierWithGroupSync();
    [loop] for (uint run = 2; run <= 512; run *= 2) {
        [loop] for (uint gap = run / 2; gap > 0; gap /= 2) {
            uint own = sums[index];
            uint other = sums[index ^ gap];
            bool takes_less = ((index & run) == 0) == ((index & gap) == 0);
            GroupMemoryBarrierWithGroupSync();
            sums[index] = takes_less ? min(own, other) : max(own, other);
            GroupMemoryBarrierWithGroupSync();
        }
    }
    result[id.x] = sums[index];
}

[numthreads(8, 1, 1)]
void Rotate(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex)
{
    if (group.x % 5 == 4) {
        return;
    }
    uint held = source[id.x];
    for (uint turn = 0; turn < group.x; turn++) {
        sums[index] = held;
        GroupMemoryBarrierWithGroupSync();
        held = sums[(index + 1) % 8];
        GroupMemoryBarrierWithGroupSync();
    }
    result[id.x] = held;
}

[numthreads(600, 1, 1)]
void Tally(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    sums[index] = source[id.x];
    GroupMemoryBarrierWithGroupSync();
    uint2 tallies[50] = (uint2[50])0;
    [loop] for (uint i = 0; i < 20; i++) {
        uint other = sums[(index + i) % 600];
        tallies[other % 50] += uint2(1, other);
    }
    uint2 own = tallies[sums[index] % 50];
    result[id.x] = own.x ^ own.y;
}

groupshared uint4 everything[2048];

[numthreads(4, 1, 1)]
void FillMemory(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex)
{
    for (uint i = index; i < 2048; i += 4) {
        everything[i] = (i * 4 + uint4(0, 1, 2, 3)) * (group.x + 1);
    }
    GroupMemoryBarrierWithGroupSync();
    uint hash = 0;
    for (uint k = 0; k < 2048; k++) {
        hash = hash * 31 + everything[k][index];
    }
    result[id.x] = hash;
}

struct Mixed {
    float2 pair;
    bool flag;
    int list[3];
};

groupshared Mixed mixed[16];
groupshared int single;

[numthreads(16, 1, 1)]
void ShareStructs(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex)
{
    Mixed own = {float2(index, 0.5), index % 3 == 0, {100, 200, 300}};
    own.list[1] += id.x;
    mixed[index] = own;
    if (index == 7) {
        single = group.x * 1000;
    }
    AllMemoryBarrierWithGroupSync();
    Mixed other = mixed[15 - index];
    result[id.x] = single + (other.flag ? 50 : 0) + uint(other.pair.x / other.pair.y) +
                   mixed[15 - index].list[index % 3];
}

[numthreads(400, 1, 1)]
void ReverseInPlace(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex)
{
    result[id.x] = source[id.x];
    DeviceMemoryBarrierWithGroupSync();
    uint other = result[group.x * 400 + 399 - index];
    DeviceMemoryBarrierWithGroupSync();
    result[id.x] = other;
}

groupshared float4 tile[32][32];

[numthreads(32, 32, 1)]
void Transpose(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID)
{
    tile[thread.y][thread.x] = float4(picture[id.xy].xy,
                                      picture.SampleLevel(smooth, (id.xy + 0.5) / 64, 0).zw);
    GroupMemoryBarrierWithGroupSync();
    turned[group.yx * 32 + thread.xy] = tile[thread.x][thread.y];
}

groupshared float3 strip[600 + 40];

// Only the threads at each end of the group fetch its margins.
void add_neighbours(uint size, uint id, uint index)
{
    strip[index + 20] = picture[uint2(id, 0)].xyz;
    if (index < 20) {
        strip[index] = picture[uint2(id - 20, 0)].xyz;
    }
    if (index >= size - 20) {
        strip[index + 40] = picture[uint2(id + 20, 0)].xyz;
    }
    GroupMemoryBarrierWithGroupSync();
    float3 sum = strip[index] + strip[index + 40] + strip[30];
    result[id] = dot(sum, float3(1, 2, 3));
}

[numthreads(50, 1, 1)]
void Neighbours50(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    add_neighbours(50, id.x, index);
}

[numthreads(600, 1, 1)]
void Neighbours600(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    add_neighbours(600, id.x, index);
}

groupshared uint low[4];
groupshared uint high[4];

[numthreads(4, 1, 1)]
void Stray(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    uint found = low[index] | high[index];
    low[index] = 1;
    high[index] = 2;
    GroupMemoryBarrierWithGroupSync();
    uint outside = source[index];
    low[outside] = high[outside] = 64;
    GroupMemoryBarrierWithGroupSync();
    result[id.x] = found + low[index] + high[index] + low[outside] + high[outside];
}
