// A shader of every stage, which between them use every kind of register. Their addresses come
// from their data, so noise sends them out of range. They follow the vertex shader of quad.hlsl.
Texture2D picture : register(t2);
StructuredBuffer<float4> points : register(t4);
ByteAddressBuffer words : register(t5);
Buffer<float4> texels : register(t6);
Texture3D volume : register(t7);
Texture2DMS<float4> samples : register(t8);
Texture1DArray rows : register(t100);
SamplerState filtering : register(s3);

RWStructuredBuffer<float4> list : register(u2);
RWByteAddressBuffer totals : register(u3);
RWTexture2D<float4> canvas : register(u4);
RWBuffer<float4> results : register(u5);
RWTexture3D<float4> cloud : register(u6);

groupshared uint tallies[4];

[numthreads(5, 3, 1)]
void Count(uint index : SV_GroupIndex, uint3 thread : SV_DispatchThreadID)
{
    if (index < 4) {
        tallies[index] = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    float4 found = points[thread.x];
    InterlockedAdd(tallies[asuint(found.x) & 3], 1);
    GroupMemoryBarrierWithGroupSync();
    totals.InterlockedAdd(words.Load(4 * thread.y), tallies[index & 3]);
    if (found.y >= 0) {
        list[list.IncrementCounter()] = found;
    }
    if (index == 0) {
        printf("%u has %f", thread.x, found.z);
    }
}

[numthreads(4, 4, 1)]
void Paint(uint3 thread : SV_DispatchThreadID)
{
    float4 found = texels[thread.x];
    int3 place = found.xyz * 4;
    canvas[thread.xy] = volume.SampleLevel(filtering, found.xyz, found.w) + picture.Load(place);
    results[place.x] = samples.Load(place.xy, place.z);
    cloud[place] = rows.SampleLevel(filtering, found.xy, 0);
}

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

float4 Scatter(Varyings input) : SV_Target
{
    totals.InterlockedMax((int)(input.uv.x * 8) * 4, input.position.x);
    list[list.IncrementCounter()] = input.position;
    canvas[input.uv * 8] = input.position;
    printf("at %f", input.uv.y);
    return points[input.position.y] + 0.5;
}

float4 EachSample(Varyings input, uint index : SV_SampleIndex, out uint coverage : SV_Coverage)
    : SV_Target
{
    coverage = asuint(input.uv.x) | 1;
    return samples.Load(input.position.xy, index) + input.uv.xyxy;
}

struct Layered {
    Varyings varyings;
    float distance : SV_ClipDistance;
    uint layer : SV_RenderTargetArrayIndex;
};

[maxvertexcount(5)]
[instance(2)]
void Repeat(triangle Varyings corners[3], uint copy : SV_GSInstanceID, uint number : SV_PrimitiveID,
            inout TriangleStream<Layered> output)
{
    // The last ones are more than it may append.
    for (uint i = 0; i < 3 + number % 5; i++) {
        Layered next = {corners[i % 3], corners[i % 3].uv.x + points[number].x, copy};
        output.Append(next);
    }
}

struct Factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

Factors Measure(InputPatch<Varyings, 3> patch)
{
    Factors factors = {2 + patch[0].uv * 3, 3 + patch[1].uv.x, 4 + patch[2].uv.y};
    return factors;
}

[domain("tri")]
[partitioning("fractional_odd")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[maxtessfactor(9)]
[patchconstantfunc("Measure")]
Varyings Hull(InputPatch<Varyings, 3> patch, uint index : SV_OutputControlPointID)
{
    return patch[index];
}

[domain("tri")]
Varyings Domain(Factors factors, float3 weights : SV_DomainLocation, OutputPatch<Varyings, 3> patch)
{
    Varyings result = (Varyings)0;
    for (int i = 0; i < 3; i++) {
        result.position += patch[i].position * weights[i];
        result.uv += patch[i].uv * weights[i];
    }
    return result;
}
