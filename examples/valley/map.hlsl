// Cuts the map to a disc.
#include "southpaw/hlsl/post.hlsli"

float4 PS(PostPixel pixel) : SV_Target
{
    return float4(PostColor(pixel.uv).rgb, 1) * saturate((0.5 - length(pixel.uv - 0.5)) * PostSize.x);
}
