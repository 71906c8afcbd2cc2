// The SPIR-V fuzzer's seeds are these entry points, compiled.
struct Light
{
    float3 direction;
    bool on;
};

cbuffer Frame : register(b1)
{
    float4x4 transform;
    column_major float3x3 turn;
    Light lights[2];
    int count;
};

Texture2D picture : register(t0);
Texture2DArray layers : register(t1);
TextureCube sky : register(t2);
Texture2D<float> shadow : register(t3);
SamplerState filtering : register(s0);
SamplerComparisonState comparing : register(s1);

float4 VS(float3 position : POSITION, uint4 bits : BITS, uint vertex : SV_VertexID,
          uint instance : SV_InstanceID, out float3 normal : NORMAL,
          nointerpolation out int kind : KIND) : SV_Position
{
    static const float sizes[3] = {1, 2, 4};
    normal = mul(position, turn);
    kind = int(bits.x / bits.y + (instance << 2)) % count;
    return mul(float4(position * sizes[vertex % 3], 1), transform);
}

float4 BranchesPS(float3 normal : NORMAL, nointerpolation int kind : KIND) : SV_Target
{
    float sums[2] = {0, 0};
    for (int i = 0; i < count; i++)
    {
        if (!lights[i].on)
            continue;
        sums[kind] += pow(saturate(dot(normalize(normal), lights[i].direction)), 8);
        if (sums[0] > 1)
            break;
    }
    switch (kind)
    {
    case 1:
        return fmod(sums[1], 0.5);
    case 2:
        discard;
    }
    return float4(lerp(sin(normal), ddx(normal), sums[0]), 1);
}

float4 TexturesPS(float4 position : SV_Position, noperspective float3 uv : TEXCOORD,
                  bool front : SV_IsFrontFace, out float depth : SV_Depth) : SV_Target1
{
    uint width, height;
    picture.GetDimensions(width, height);
    depth = shadow.SampleCmp(comparing, uv.xy, position.z) / width;
    float4 sum = picture.Sample(filtering, uv.xy, int2(1, -1)) + picture.Load(int3(position.xyw)) +
                 layers.SampleLevel(filtering, uv, 1) + picture.Gather(filtering, uv.yz);
    return front ? sum : sky.SampleGrad(filtering, uv, uv.yzx, uv.zxy);
}
