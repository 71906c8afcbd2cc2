// Debug lines.
cbuffer Constants : register(b0)
{
    float4x4 ViewProjection;
};

struct Pixel {
    float4 position : SV_Position;
    nointerpolation float4 color : COLOR;
};

Pixel VS(float3 position : POSITION, float4 color : COLOR)
{
    Pixel pixel = {mul(float4(position, 1), ViewProjection), color};
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    return pixel.color;
}
