// For southpaw shade: one triangle that covers the picture, and a copy of what a compute shader made.
struct Pixel {
    float4 position : SV_Position;
    float4 uv : TEXCOORD0;
};

Pixel Cover(uint id : SV_VertexID)
{
    float2 uv = float2(id & 1, id >> 1) * 2;
    Pixel pixel;
    pixel.position = float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);
    pixel.uv = float4(uv, 0, 1);
    return pixel;
}

Texture2D Computed;

float4 Show(float4 position : SV_Position) : SV_Target
{
    return Computed[position.xy];
}
