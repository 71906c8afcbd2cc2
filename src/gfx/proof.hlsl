// What a GPU must compile and run before SP_BACKEND_AUTO settles on it: in small, what the built-in
// shaders ask of a compiler. All its textures read as zeros.

cbuffer Steps : register(b0)
{
    float4 steps[4];
    int count;
};

Texture2D picture : register(t0);
TextureCube sky : register(t1);
Texture2DArray<float> shadows : register(t2);
Texture2D<uint4> table : register(t3);
SamplerState smooth : register(s0);
SamplerComparisonState nearer : register(s1);

struct Pixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
    nointerpolation uint number : NUMBER;
};

Pixel VS(uint vertex : SV_VertexID, uint instance : SV_InstanceID)
{
    float2 uv = float2(vertex & 1, vertex >> 1) * 2;
    Pixel pixel = {float4(uv * float2(2, -2) + float2(-1, 1), 0, 1), uv, instance};
    return pixel;
}

float4 PS(Pixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    float3 way = float3(pixel.uv, 1);
    float4 zeros = picture.Sample(smooth, pixel.uv) + sky.SampleLevel(smooth, way, 0) +
                   table.Load(int3(0, 0, 0));
    zeros *= shadows.SampleCmpLevelZero(nearer, way, 0);
    zeros *= round(atan2(sin(way.x), max(cos(way.y), 0.5))) + (asuint(way.x) >> 23);
    float slope = abs(ddx(pixel.uv.x)) + abs(ddy(pixel.uv.y));

    float4 sum = 0;
    [loop] for (int i = pixel.number; i < count; i++) {
        [branch] if (steps[i].w < 0) {
            break;
        }
        sum += steps[i];
    }
    clip(front ? sum.w : -1);
    return zeros + float4(pow(sum.x, slope), sqrt(sum.y), floor(sum.z) * rsqrt(sum.w), 1);
}
