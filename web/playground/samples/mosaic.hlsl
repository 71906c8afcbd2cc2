// A compute shader. Each group is a tile, whose threads share
// one colour through group memory.
float time;
RWTexture2D<float4> picture;
groupshared float3 tint;

[numthreads(20, 20, 1)]
void CS(uint2 pixel : SV_DispatchThreadID, uint2 tile : SV_GroupID,
        uint2 thread : SV_GroupThreadID)
{
    if (all(thread == 0)) {
        float phase = sin(0.2 * tile.x + time) + cos(0.3 * tile.y);
        tint = 0.55 + 0.45 * cos(1.5 * phase + float3(0, 1, 2.2));
    }
    GroupMemoryBarrierWithGroupSync();

    printf("thread %u,%u of tile %u,%u", thread, tile);
    float cover = saturate(4 + 6 * tint.r - length(thread - 9.5));
    picture[pixel] = float4(tint * lerp(0.15, 1, cover), 1);
}
