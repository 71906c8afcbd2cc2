// One use of each way into a texture, for the CPU back end to compile. The other tests of this
// folder make their shaders as they run, so it interprets those.
Texture1DArray<float4> rows : register(t0);
Texture3D<float4> volume : register(t1);
TextureCubeArray<float4> cubes : register(t2);
Texture2DMS<float4> samples : register(t3);
Texture2D<float> depths : register(t4);
Texture2D<int2> numbers : register(t5);
Buffer<float4> colors : register(t6);
SamplerState plain : register(s0);
SamplerComparisonState at_most : register(s1);
RWTexture2D<float4> results : register(u0);
RWTexture3D<uint> total : register(u1);

[numthreads(8, 1, 1)]
void CS(uint id : SV_GroupIndex)
{
    results[uint2(id, 0)] = rows.SampleLevel(plain, float2((id + 0.5) / 8, 1), 0);
    results[uint2(id, 1)] = volume.SampleGrad(plain, float3(0.5, 0.5, (id + 0.5) / 8), 0, 0);
    results[uint2(id, 2)] = cubes.SampleLevel(plain, float4(0, -1, 0, id), 0);
    results[uint2(id, 3)] = samples.Load(int2(0, 0), id % 4);
    results[uint2(id, 4)] = depths.GatherCmp(at_most, 0.5, id / 4.0);
    results[uint2(id, 5)] = float4(numbers[uint2(id, 0)], 0, 1);
    results[uint2(id, 6)] = colors[id];
    InterlockedAdd(total[uint3(0, 0, 1)], id);
}
