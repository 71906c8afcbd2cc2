cbuffer Operands : register(b0)
{
    float smallest_normal, denormal, one_half, large;
};
RWStructuredBuffer<uint> results : register(u0);

[numthreads(1, 1, 1)]
void Compute()
{
    results[0] = asuint(smallest_normal * one_half);
    results[1] = asuint(denormal * large);
    results[2] = denormal > 0;
    results[3] = asuint(denormal);
    results[4] = f32tof16(denormal);
    results[5] = asuint(log2(denormal));
}
