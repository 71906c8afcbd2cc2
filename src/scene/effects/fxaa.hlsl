// Smooths edges after the idea of Timothy Lottes's FXAA: it follows each edge to the nearer end of
// its stair, and mixes in as much of the pixel across it as the true edge would cover.
#include "southpaw/hlsl/post.hlsli"

static const float LEAST_CONTRAST = 1.0 / 24; // Less is hard to see.
static const float LEAST_SHARE = 1.0 / 8;     // The same, of the brightest pixel around.
static const float SPECK_BLEND = 0.5;         // For what is a pixel across. More blurs textures.

// How far along an edge each look goes, in pixels. One between pixels sees two at once.
static const int LOOKS = 6;
static const float REACHES[LOOKS] = {1, 2, 3.5, 5.5, 8.5, 13.5};

// Alpha counts too, so that a black thing on a transparent background has an edge.
float Brightness(float4 color)
{
    float luma = dot(color.rgb, float3(0.3, 0.59, 0.11));
    [branch] if (PostLinear) {
        luma = sqrt(saturate(luma));
    }
    return luma + (color.a - 1) * 0.25;
}

float BrightnessAt(float2 pixel)
{
    return Brightness(PostPicture.Load(int3(clamp(pixel, 0, PostSize - 1), 0)));
}

// Walks along the line between two rows until its brightness strays from `level`. It gives the
// distance to the end of the stair, and by how much the brightness strayed.
float2 FindEnd(float2 uv, float2 way, float level, float tolerance)
{
    float2 end = 0;
    float passed = 0;
    [unroll] for (int i = 0; i < LOOKS; i++) {
        [branch] if (abs(end.y) < tolerance) {
            end = float2((passed + REACHES[i]) * 0.5,
                         Brightness(PostColor(uv + way * REACHES[i])) - level);
        }
        passed = REACHES[i];
    }
    return abs(end.y) < tolerance ? float2(passed * 1.5, 0) : end;
}

// `sides` are the brightness to the left, right, top and bottom.
float4 Smooth(float2 pixel, float middle, float4 sides, float contrast)
{
    float4 corners = float4(BrightnessAt(pixel + float2(-1, -1)), BrightnessAt(pixel + float2(1, -1)),
                            BrightnessAt(pixel + float2(-1, 1)), BrightnessAt(pixel + float2(1, 1)));
    float3 weights = float3(1, 2, 1);
    float3 left = float3(corners.x, sides.x, corners.z);
    float3 right = float3(corners.y, sides.y, corners.w);
    float3 top = float3(corners.x, sides.z, corners.y);
    float3 bottom = float3(corners.z, sides.w, corners.w);
    float bendDown = dot(abs(top + bottom - 2 * float3(sides.x, middle, sides.y)), weights);
    float bendAcross = dot(abs(left + right - 2 * float3(sides.z, middle, sides.w)), weights);
    bool level = bendDown >= bendAcross;

    float2 steps = (level ? sides.zw : sides.xy) - middle;
    bool forward = abs(steps.y) > abs(steps.x);
    float jump = forward ? steps.y : steps.x;
    float2 across = (level ? float2(0, 1) : float2(1, 0)) * (forward ? 1 : -1) * PostPixelSize;
    float2 along = (level ? float2(1, 0) : float2(0, 1)) * PostPixelSize;

    float2 uv = (pixel + 0.5) * PostPixelSize;
    float2 edge = uv + across * 0.5;
    float2 back = FindEnd(edge, -along, middle + jump * 0.5, abs(jump) * 0.25);
    float2 ahead = FindEnd(edge, along, middle + jump * 0.5, abs(jump) * 0.25);
    float2 nearer = back.x < ahead.x ? back : ahead;
    // Only where the other side takes over this row does the true edge cross this pixel.
    float stair = nearer.y * jump > 0 ? 0.5 - nearer.x / (back.x + ahead.x) : 0;

    float mean = (2 * dot(sides, 1) + dot(corners, 1)) * (1.0 / 12);
    float speck = saturate(abs(mean - middle) / contrast * 2 - 1) * SPECK_BLEND;
    return PostColor(uv + across * max(stair, speck));
}

float4 PS(PostPixel input) : SV_Target
{
    float2 pixel = floor(input.uv * PostSize);
    float4 color = PostPicture.Load(int3(pixel, 0));
    float middle = Brightness(color);
    float4 sides = float4(BrightnessAt(pixel - float2(1, 0)), BrightnessAt(pixel + float2(1, 0)),
                          BrightnessAt(pixel - float2(0, 1)), BrightnessAt(pixel + float2(0, 1)));
    float most = max(max(max(sides.x, sides.y), max(sides.z, sides.w)), middle);
    float least = min(min(min(sides.x, sides.y), min(sides.z, sides.w)), middle);
    [branch] if (most - least > max(LEAST_CONTRAST, most * LEAST_SHARE)) {
        color = Smooth(pixel, middle, sides, most - least);
    }
    return color;
}
