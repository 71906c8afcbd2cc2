// Curves that bring linear light of any strength within 0 to 1, where it is still linear.
#ifndef SOUTHPAW_TONE_MAP_HLSLI
#define SOUTHPAW_TONE_MAP_HLSLI

// The values of sp_tone_map.
#define TONE_MAP_NEUTRAL 0
#define TONE_MAP_ACES 1
#define TONE_MAP_NONE 2

// Khronos PBR Neutral. It takes away the 4% that a dielectric reflects, so that a surface under
// white light shows its own colour, and only compresses and bleaches what is brighter than that.
float3 ToneMapNeutral(float3 light)
{
    const float reflected = 0.04;
    const float knee = 0.8 - reflected;
    const float bleaching = 0.15;

    float least = min(min(light.r, light.g), min(light.b, 2 * reflected));
    light -= least - least * least * (0.25 / reflected);
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float shown = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float kept = 1 / (bleaching * (peak - shown) + 1);
    return shown * (light * (kept / peak) + (1 - kept));
}

// Stephen Hill's fit of the ACES rendering and sRGB output transforms. Dividing by 0.6 is the
// custom of glTF viewers, and keeps middle grey about as bright as the other curves do.
float3 ToneMapAces(float3 light)
{
    light *= 1 / 0.6;
    float3 wide = float3(dot(light, float3(0.59719, 0.35458, 0.04823)),
                         dot(light, float3(0.07600, 0.90834, 0.01566)),
                         dot(light, float3(0.02840, 0.13383, 0.83777)));
    wide = (wide * (wide + 0.0245786) - 0.000090537) /
           (wide * (wide * 0.983729 + 0.4329510) + 0.238081);
    return saturate(float3(dot(wide, float3(1.60475, -0.53108, -0.07367)),
                           dot(wide, float3(-0.10208, 1.10813, -0.00605)),
                           dot(wide, float3(-0.00327, -0.07276, 1.07602))));
}

// Applies one of the curves. TONE_MAP_NONE leaves the light as it is, also above 1.
float3 ToneMap(float3 light, uint curve)
{
    [branch] if (curve != TONE_MAP_NONE) {
        // Far beyond white, and small enough to square.
        light = clamp(light, 0, 1e9);
        [branch] if (curve == TONE_MAP_NEUTRAL) {
            light = ToneMapNeutral(light);
        } else {
            light = ToneMapAces(light);
        }
    }
    return light;
}

#endif
