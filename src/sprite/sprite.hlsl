// Sprites and shapes: each is one instance of a four-vertex strip.
#include "southpaw/hlsl/sprite.hlsli"

// See sp_quad.
struct Quad {
    float2 position : POSITION;
    float4 box : BOX;
    float4 source : SOURCE;
    float rotation : ROTATION;
    float4 tint : COLOR;
};

float2 CornerOf(uint vertex)
{
    return float2(vertex & 1, vertex >> 1);
}

float4 Place(Quad quad, float2 local)
{
    float sine = sin(quad.rotation);
    float cosine = cos(quad.rotation);
    float2 world = quad.position + float2(local.x * cosine - local.y * sine,
                                          local.x * sine + local.y * cosine);
    return float4(world.x * SpriteAxes.xy + world.y * SpriteAxes.zw + SpriteOrigin, 0, 1);
}

float4 PremultipliedTint(Quad quad)
{
    float alpha = SpriteOpaque ? 1 : saturate(quad.tint.a);
    return float4(quad.tint.rgb * alpha, alpha);
}

// The centres of the outermost texels. An axis that spans the texture, or leaves it, is left to the
// sampler's address mode.
float4 SourceBounds(float4 source)
{
    float2 low = floor(min(source.xy, source.xy + source.zw));
    float2 high = ceil(max(source.xy, source.xy + source.zw));
    float2 inside = step(0, low) * step(high, SpriteTextureSize) *
                    step(high - low, SpriteTextureSize - 1);
    float2 inset = 0.5 - (1 - inside) * 1e30;
    return float4(low + inset, high - inset) / SpriteTextureSize.xyxy;
}

SpritePixel SpriteVS(Quad quad, uint vertex : SV_VertexID)
{
    float2 corner = CornerOf(vertex);
    float2 stored = quad.source.z < 0 ? corner.yx : corner;
    SpritePixel pixel;
    pixel.position = Place(quad, quad.box.xy + corner * quad.box.zw);
    pixel.uv = (quad.source.xy + stored * quad.source.zw) / SpriteTextureSize;
    pixel.bounds = SourceBounds(quad.source);
    pixel.tint = PremultipliedTint(quad);
    return pixel;
}

float4 SpritePS(SpritePixel pixel) : SV_Target
{
    return SampleSprite(pixel, pixel.uv) * pixel.tint;
}

// The common case, with nothing to decide: a whole texture, premultiplied.
float4 WholeSpritePS(SpritePixel pixel) : SV_Target
{
    return SpriteTexture.Sample(SpriteSampler, pixel.uv) * pixel.tint;
}

// Lengths are in pixels.
struct ShapePixel {
    float4 position : SV_Position;
    float2 offset : TEXCOORD0;                // From the centre.
    nointerpolation float4 shape : TEXCOORD1; // Half width, half height, radius, thickness.
    nointerpolation float4 tint : COLOR;
};

ShapePixel ShapeVS(Quad quad, uint vertex : SV_VertexID)
{
    float2 local = quad.box.xy + CornerOf(vertex) * quad.box.zw;
    ShapePixel pixel;
    pixel.position = Place(quad, local);
    pixel.offset = local * SpritePixelsPerUnit;
    pixel.shape = quad.source * SpritePixelsPerUnit;
    pixel.tint = PremultipliedTint(quad);
    return pixel;
}

// Coverage comes from the signed distance to a rounded rectangle, of which a circle is one.
float4 ShapePS(ShapePixel pixel) : SV_Target
{
    float2 beyond = abs(pixel.offset) - pixel.shape.xy + pixel.shape.z;
    float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - pixel.shape.z;
    return pixel.tint * (saturate(0.5 - outside) - saturate(0.5 - outside - pixel.shape.w));
}
