cbuffer Transform : register(b0)
{
    float4x4 WorldViewProjection;
};

struct Pixel {
    float4 position : SV_Position;
    float3 color : COLOR;
};

Pixel VS(float3 position : POSITION, float3 color : COLOR)
{
    Pixel pixel;
    pixel.position = mul(float4(position, 1), WorldViewProjection);
    pixel.color = color;
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    return float4(pixel.color, 1);
}
