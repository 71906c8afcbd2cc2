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

float2 Turn(Quad quad, float2 local)
{
    float sine = sin(quad.rotation);
    float cosine = cos(quad.rotation);
    return float2(local.x * cosine - local.y * sine, local.x * sine + local.y * cosine);
}

float4 Place(Quad quad, float2 local)
{
    float2 world = quad.position + Turn(quad, local);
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

float2 InPixels(float2 world)
{
    return world.x * SpritePixelAxes.xy + world.y * SpritePixelAxes.zw;
}

// The step that takes an edge from near the centres of pixels to the whole pixel that the top-left
// rule gives it, after the rasterizer's rounding to 1/256. Zero for any other edge.
float2 OffCentres(float2 edge)
{
    float2 past = frac(edge) - 0.5;
    return abs(past) < 1.0 / 32 ? step(1.0 / 512, past) - frac(edge) : 0;
}

// Where texels are a whole number of pixels wide and one boundary between them runs through pixels'
// centres, they all do, and rounding errors would choose each one's width. This moves the corner,
// and the texels, off the centres. Quads that share a corner still do.
void KeepTexelsEven(Quad quad, float2 local, inout float4 position, inout float2 texel)
{
    float2 across = InPixels(Turn(quad, float2(quad.box.z, 0)));
    float2 down = InPixels(Turn(quad, float2(0, quad.box.w)));
    float2 u = (quad.source.z < 0 ? down : across) / quad.source.z;
    float2 v = (quad.source.z < 0 ? across : down) / quad.source.w;
    float2 size = abs(u + v);
    bool2 even = min(abs(u), abs(v)) + abs(size - max(round(size), 1)) < 1e-4;
    if (any(even)) {
        float2 corner = InPixels(quad.position + Turn(quad, local)) + SpritePixelOrigin;
        float2 boundary = corner - frac(texel.x) * u - frac(texel.y) * v;
        float2 move = even ? OffCentres(corner) : 0;
        float2 slide = even ? move - OffCentres(boundary) : 0;
        position.xy = (corner + move) * SpritePixelToClip + float2(-1, 1);
        texel += float2(dot(slide, u) / dot(u, u), dot(slide, v) / dot(v, v));
    }
}

SpritePixel SpriteVS(Quad quad, uint vertex : SV_VertexID)
{
    float2 corner = CornerOf(vertex);
    float2 local = quad.box.xy + corner * quad.box.zw;
    float2 texel = quad.source.xy + (quad.source.z < 0 ? corner.yx : corner) * quad.source.zw;
    SpritePixel pixel;
    pixel.position = Place(quad, local);
    [branch] if (SpritePointFilter) {
        KeepTexelsEven(quad, local, pixel.position, texel);
    }
    pixel.uv = texel / SpriteTextureSize;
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

// The same for a part of one, as in an atlas.
float4 PartSpritePS(SpritePixel pixel) : SV_Target
{
    float2 uv = clamp(pixel.uv, pixel.bounds.xy, pixel.bounds.zw);
    return SpriteTexture.Sample(SpriteSampler, uv) * pixel.tint;
}

// Pixel art at a fractional scale. Only a pixel that straddles texels mixes them, each by its share
// of the pixel, so that all look equally large.
float4 EnlargePS(SpritePixel pixel) : SV_Target
{
    float2 texel = pixel.uv * SpriteTextureSize;
    float2 boundary = round(texel);
    texel = boundary + clamp((texel - boundary) / min(fwidth(texel), 1), -0.5, 0.5);
    return SpriteTexture.SampleLevel(SpriteSampler, texel / SpriteTextureSize, 0);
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
