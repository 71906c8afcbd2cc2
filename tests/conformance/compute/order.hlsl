// Each of these has a result that Direct3D leaves open.
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint> words : register(u0);
RWStructuredBuffer<uint> found : register(u1);
AppendStructuredBuffer<uint> list : register(u0);
RWTexture2D<uint> texels : register(u1);

[numthreads(100, 1, 1)]
void AppendTwice(uint3 id : SV_DispatchThreadID)
{
    if (source[id.x] % 3 == 0) {
        list.Append(id.x);
    }
    if (source[id.x] % 5 == 0) {
        list.Append(~id.x);
    }
}

[numthreads(100, 1, 1)]
void Chain(uint3 id : SV_DispatchThreadID)
{
    uint before;
    InterlockedExchange(words[source[id.x] % 64], id.x, before);
    found[id.x] = before;
}

// It writes more than a job can put off.
[numthreads(100, 1, 1)]
void Scatter(uint3 id : SV_DispatchThreadID)
{
    [loop] for (uint i = 0; i < 40; i++) {
        uint place = (source[id.x] + i * i) % 4096;
        words[place] = id.x * 64 + i;
        texels[uint2(place % 64, place / 64)] = id.x * 64 + i;
    }
}

[numthreads(100, 1, 1)]
void ReadEarlier(uint3 id : SV_DispatchThreadID)
{
    words[id.x + 100] += words[id.x];
}

// The elements look like each thread's own, but those of other rows of groups are the same.
[numthreads(100, 1, 1)]
void ShareColumns(uint3 id : SV_DispatchThreadID)
{
    words[id.x] = words[id.x] * 3 + id.y;
}

groupshared uint first_place;

[numthreads(48, 1, 1)]
void Reserve(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    if (index == 0) {
        first_place = words.IncrementCounter() * 48;
    }
    GroupMemoryBarrierWithGroupSync();
    uint place;
    InterlockedAdd(first_place, 1, place);
    words[place] = id.x;
}

[numthreads(30, 30, 1)]
void Print(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    GroupMemoryBarrierWithGroupSync();
    for (uint i = 0; i < (index == 1) + 2 * (index == 899); i++) {
        printf("%u of %u", i, index + id.x);
    }
}
