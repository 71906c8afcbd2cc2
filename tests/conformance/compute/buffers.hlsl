struct Record {
    float3 place;
    int age;
    uint tags[3];
    row_major float2x2 turn;
};

StructuredBuffer<Record> records : register(t0);
RWStructuredBuffer<Record> changed : register(u0);

[numthreads(32, 1, 1)]
void ChangeRecords(uint3 id : SV_DispatchThreadID)
{
    Record record = records[id.x];
    record.place = record.place.zxy;
    record.turn = transpose(record.turn);
    changed[id.x] = record;
    changed[id.x].age -= records[3].age;
    changed[id.x].tags[id.x % 3] += records[id.x].tags[(id.x + 1) % 3];
}

ByteAddressBuffer bytes : register(t0);
RWByteAddressBuffer moved : register(u0);

[numthreads(32, 1, 1)]
void MoveBytes(uint3 id : SV_DispatchThreadID)
{
    uint first = id.x * 44;
    moved.Store4(first, bytes.Load4(first + 24));
    moved.Store3(first + 16, bytes.Load3(first + 12));
    moved.Store2(first + 28, bytes.Load2(first + 4));
    moved.Store(first + 36, bytes.Load(first));
    moved.Store(first + 40, moved.Load(first + 40) + moved.Load2(first).y);
}

[numthreads(2, 1, 1)]
void Straddle(uint3 id : SV_DispatchThreadID)
{
    moved.Store4(id.x * 16, bytes.Load4(id.x * 16 + 4) + 1);
}

Buffer<float4> colors : register(t0);
Buffer<int2> pairs : register(t1);
RWBuffer<float4> new_colors : register(u0);
RWBuffer<int4> new_pairs : register(u1);

[numthreads(64, 1, 1)]
void ConvertTexels(uint3 id : SV_DispatchThreadID)
{
    new_colors[id.x] = colors[id.x].wzyx * 2;
    new_pairs[id.x] = int4(pairs[id.x], pairs.Load(id.x).yx * 1000);
}

StructuredBuffer<uint4> quads : register(t0);
ByteAddressBuffer raw : register(t1);
Buffer<uint> typed : register(t2);
StructuredBuffer<uint> indices : register(t3);
RWStructuredBuffer<uint4> writable_quads : register(u0);
RWByteAddressBuffer writable_raw : register(u1);
RWBuffer<uint> writable_typed : register(u2);
RWStructuredBuffer<uint> result : register(u3);

[numthreads(1, 1, 1)]
void Measure()
{
    uint count, stride;
    quads.GetDimensions(count, stride);
    result[0] = count;
    result[1] = stride;
    raw.GetDimensions(count);
    result[2] = count;
    typed.GetDimensions(count);
    result[3] = count;
    writable_quads.GetDimensions(count, stride);
    result[4] = count;
    result[5] = stride;
    writable_raw.GetDimensions(count);
    result[6] = count;
    writable_typed.GetDimensions(count);
    result[7] = count;
}

[numthreads(8, 1, 1)]
void ReachOutside(uint3 id : SV_DispatchThreadID)
{
    uint index = indices[id.x];
    uint address = min(index, 0x3fffffff) * 4;
    result[id.x * 6] = quads[index].w;
    result[id.x * 6 + 1] = raw.Load(address);
    result[id.x * 6 + 2] = typed[index];
    result[id.x * 6 + 3] = writable_quads[index].w;
    result[id.x * 6 + 4] = writable_raw.Load(address);
    result[id.x * 6 + 5] = writable_typed[index];
    writable_quads[index] = 1;
    writable_raw.Store(address, 1);
    writable_typed[index] = 1;
    InterlockedAdd(writable_quads[index].x, 1);
    writable_raw.InterlockedAdd(address, 1);
    InterlockedAdd(writable_typed[index], 1);
}

[numthreads(1, 1, 1)]
void ReadUnbound()
{
    result[0] = quads[0].x + raw.Load(0) + typed[0];
    result[1] = quads[9].y + raw.Load(36) + typed[9];
    writable_quads[0] = 1;
    writable_raw.Store(0, 1);
}
