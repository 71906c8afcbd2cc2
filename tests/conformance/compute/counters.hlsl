StructuredBuffer<uint> source : register(t0);
AppendStructuredBuffer<uint> kept : register(u0);
ConsumeStructuredBuffer<uint> waiting : register(u1);

[numthreads(64, 1, 1)]
void KeepOdd(uint3 id : SV_DispatchThreadID)
{
    if (source[id.x] & 1) {
        kept.Append(source[id.x]);
    }
}

[numthreads(10, 1, 1)]
void Move()
{
    kept.Append(~waiting.Consume());
}

AppendStructuredBuffer<uint2> pairs : register(u0);

[numthreads(64, 1, 1)]
void AppendInLoop(uint3 id : SV_DispatchThreadID)
{
    for (uint i = 0; i < id.x % 4; i++) {
        pairs.Append(uint2(id.x * 4 + i, ~(id.x * 4 + i)));
    }
}

RWStructuredBuffer<uint> rising : register(u0);
RWStructuredBuffer<uint> falling : register(u1);

[numthreads(50, 1, 1)]
void Step(uint3 id : SV_DispatchThreadID)
{
    rising[id.x] = rising.IncrementCounter();
    falling[id.x] = falling.DecrementCounter();
}

[numthreads(50, 1, 1)]
void OnlyCount(uint3 id : SV_DispatchThreadID)
{
    if (id.x % 5 == 0) {
        rising.IncrementCounter();
    }
}
