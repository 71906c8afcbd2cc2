// Conversions between sRGB and linear light (IEC 61966-2-1), for colours from 0 to 1.
#ifndef SOUTHPAW_SRGB_HLSLI
#define SOUTHPAW_SRGB_HLSLI

float3 SrgbToLinear(float3 color)
{
    float3 curve = pow((max(color, 0.04045) + 0.055) * (1 / 1.055), 2.4);
    return color <= 0.04045 ? color * (1 / 12.92) : curve;
}

float3 LinearToSrgb(float3 color)
{
    float3 curve = pow(max(color, 0.0031308), 1 / 2.4) * 1.055 - 0.055;
    return color <= 0.0031308 ? color * 12.92 : curve;
}

#endif
