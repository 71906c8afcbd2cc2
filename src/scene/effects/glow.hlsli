// The finished glow of bloom is kept in 8 bits, which the CPU back end filters far faster than
// floats. The root spaces its faint steps about as a target's are.
#ifndef SP_SCENE_EFFECTS_GLOW_HLSLI
#define SP_SCENE_EFFECTS_GLOW_HLSLI

float3 PackGlow(float3 light)
{
    const float brightest = 32;
    light = min(light, brightest);
    return sqrt(light / (1 + light));
}

float3 UnpackGlow(float3 packed)
{
    return packed * packed / (1 - packed * packed);
}

#endif
