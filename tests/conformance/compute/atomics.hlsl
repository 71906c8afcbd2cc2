// Each entry point does the same to ten unsigned cells and two signed ones.
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint3> found : register(u2);

// The bits that AND clears and OR sets are few, so that some are left.
#define USE_EVERY_ATOMIC(CELL, SIGNED_CELL)                                                        \
    uint value = source[id.x];                                                                     \
    uint3 before;                                                                                  \
    InterlockedAdd(CELL(0), value);                                                                \
    InterlockedAnd(CELL(1), ~(1u << value % 23));                                                  \
    InterlockedOr(CELL(2), 1u << value % 19);                                                      \
    InterlockedXor(CELL(3), value);                                                                \
    InterlockedMin(CELL(4), value);                                                                \
    InterlockedMax(CELL(5), value);                                                                \
    InterlockedAdd(CELL(6), 3, before.x);                                                          \
    InterlockedExchange(CELL(7), value, before.y);                                                 \
    InterlockedCompareExchange(CELL(8), 8, id.x + 100, before.z);                                  \
    InterlockedCompareStore(CELL(9), id.x, id.x + 0x10000);                                        \
    InterlockedMin(SIGNED_CELL(0), asint(value));                                                  \
    InterlockedMax(SIGNED_CELL(1), asint(value));                                                  \
    found[id.x] = before

RWStructuredBuffer<uint> words : register(u0);
RWStructuredBuffer<int> signed_words : register(u1);
#define WORD(n) words[n]
#define SIGNED_WORD(n) signed_words[n]

[numthreads(100, 1, 1)]
void Structured(uint3 id : SV_DispatchThreadID)
{
    USE_EVERY_ATOMIC(WORD, SIGNED_WORD);
}

RWBuffer<uint> elements : register(u0);
RWBuffer<int> signed_elements : register(u1);
#define ELEMENT(n) elements[n]
#define SIGNED_ELEMENT(n) signed_elements[n]

[numthreads(100, 1, 1)]
void Typed(uint3 id : SV_DispatchThreadID)
{
    USE_EVERY_ATOMIC(ELEMENT, SIGNED_ELEMENT);
}

RWTexture2D<uint> texels : register(u0);
RWTexture2D<int> signed_texels : register(u1);
#define TEXEL(n) texels[uint2(n % 5, n / 5)]
#define SIGNED_TEXEL(n) signed_texels[uint2(0, n)]

[numthreads(100, 1, 1)]
void Texture(uint3 id : SV_DispatchThreadID)
{
    USE_EVERY_ATOMIC(TEXEL, SIGNED_TEXEL);
}

groupshared uint cells[10];
groupshared int signed_cells[2];
#define GROUP_CELL(n) cells[n]
#define SIGNED_GROUP_CELL(n) signed_cells[n]

[numthreads(1000, 1, 1)]
void Group(uint3 id : SV_DispatchThreadID)
{
    if (id.x < 10) {
        cells[id.x] = words[id.x];
    } else if (id.x < 12) {
        signed_cells[id.x - 10] = signed_words[id.x - 10];
    }
    GroupMemoryBarrierWithGroupSync();
    USE_EVERY_ATOMIC(GROUP_CELL, SIGNED_GROUP_CELL);
    GroupMemoryBarrierWithGroupSync();
    if (id.x < 10) {
        words[id.x] = cells[id.x];
    } else if (id.x < 12) {
        signed_words[id.x - 10] = signed_cells[id.x - 10];
    }
}

RWByteAddressBuffer bytes : register(u0);
RWByteAddressBuffer signed_bytes : register(u1);

[numthreads(100, 1, 1)]
void Raw(uint3 id : SV_DispatchThreadID)
{
    uint value = source[id.x];
    uint3 before;
    bytes.InterlockedAdd(0, value);
    bytes.InterlockedAnd(4, ~(1u << value % 23));
    bytes.InterlockedOr(8, 1u << value % 19);
    bytes.InterlockedXor(12, value);
    bytes.InterlockedMin(16, value);
    bytes.InterlockedMax(20, value);
    bytes.InterlockedAdd(24, 3, before.x);
    bytes.InterlockedExchange(28, value, before.y);
    bytes.InterlockedCompareExchange(32, 8, id.x + 100, before.z);
    bytes.InterlockedCompareStore(36, id.x, id.x + 0x10000);
    signed_bytes.InterlockedMin(0, asint(value));
    signed_bytes.InterlockedMax(4, asint(value));
    found[id.x] = before;
}

groupshared uint bins[16];

[numthreads(32, 1, 1)]
void Histogram(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    if (index < 16) {
        bins[index] = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(bins[source[id.x] % 16], 1);
    GroupMemoryBarrierWithGroupSync();
    if (index < 16) {
        InterlockedAdd(words[index], bins[index]);
    }
}

// HLSL has no atomic for floats, so this is how they are added.
[numthreads(50, 1, 1)]
void AddFloats(uint3 id : SV_DispatchThreadID)
{
    uint cell = id.x % 4;
    uint seen = 0;
    [allow_uav_condition] while (true) {
        uint before;
        InterlockedCompareExchange(words[cell], seen, asuint(asfloat(seen) + id.x), before);
        if (before == seen) {
            break;
        }
        seen = before;
    }
}
