// What the device writes by itself: a texture and a buffer.
Texture2D picture : register(t0);
ByteAddressBuffer weights : register(t1);
RWTexture2D<float4> canvas : register(u0);
RWByteAddressBuffer totals : register(u1);

[numthreads(2, 2, 1)]
void Paint(uint3 thread : SV_DispatchThreadID)
{
    uint weight = weights.Load(4 * thread.x);
    canvas[thread.xy] = picture.Load(int3(thread.xy, 0)) * (weight / 255.0);
    totals.InterlockedAdd(0, weight);
}
