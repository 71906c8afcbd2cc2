// Textured quads that turn, and lean away.
cbuffer Frame : register(b0)
{
    float Time;
    float Aspect;
    float Reach; // Of the texture's coordinates, from its middle.
};

Texture2D Image : register(t0);
SamplerState Sampler : register(s0);

struct Pixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
    float4 tint : COLOR;
};

// `place` is a position in clip space, and a size.
Pixel Quad(uint vertex : SV_VertexID, float4 place : PLACE, float4 tint : COLOR)
{
    float2 corner = float2(vertex & 1, vertex >> 1) * 2 - 1;
    float2 turn;
    sincos(Time + 100 * place.x, turn.y, turn.x);
    float2 offset = (corner.x * turn + corner.y * float2(turn.y, -turn.x)) * place.w;
    float w = 1 + 0.15 * corner.y;
    Pixel pixel;
    pixel.position = float4(place.xy * w + offset / float2(Aspect, 1), place.z * w, w);
    pixel.uv = 0.5 + corner * Reach;
    pixel.tint = tint;
    return pixel;
}

float4 Tinted(Pixel pixel) : SV_Target
{
    return Image.Sample(Sampler, pixel.uv) * pixel.tint;
}

// Green counts too, so that a texture with no alpha also has holes.
float4 CutOut(Pixel pixel) : SV_Target
{
    float4 texel = Image.Sample(Sampler, pixel.uv);
    clip(min(texel.a, texel.r + texel.g) - 0.5);
    return texel * pixel.tint;
}
