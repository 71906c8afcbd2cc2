// Shaders that between them need every kind of binding.
cbuffer Tint : register(b1)
{
    float4 tint;
    float4 glow;
};

Texture2D picture : register(t2);
SamplerState filtering : register(s3);
TextureCube sky : register(t0);
SamplerComparisonState comparing : register(s0);

struct Varyings
{
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

Varyings VS(float2 position : POSITION, float2 uv : TEXCOORD0)
{
    Varyings output;
    output.position = float4(position, 0.5, 1);
    output.uv = uv;
    return output;
}

float4 PS(Varyings input) : SV_Target
{
    return picture.Sample(filtering, input.uv) * tint + glow;
}

float4 ShadowPS(Varyings input) : SV_Target
{
    float lit = picture.SampleCmpLevelZero(comparing, input.uv, 0.5);
    return lit * sky.Sample(filtering, float3(input.uv, 1));
}

float4 NormalPS(float3 normal : NORMAL) : SV_Target
{
    return float4(normal, 1);
}
