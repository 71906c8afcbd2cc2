// The colours of a scene's sky, which its fog and its environment share. They are linear.
#ifndef SOUTHPAW_SKY_HLSLI
#define SOUTHPAW_SKY_HLSLI

struct SceneSky {
    float3 toGlow; // The unit way to the sun, or to the horizon above it once it has set.
    float3 zenith;
    float3 middle;
    float3 horizon;
    float3 sunwardMiddle;
    float3 sunwardHorizon;
    float3 glow;
    float3 ground;
};

// The light of the air alone in a unit direction, with no sun, clouds or stars. The horizon's
// colours go on below it.
float3 SceneSkyHaze(SceneSky sky, float3 direction)
{
    // The glow is half as bright 10 degrees from the sun.
    const float tightness = 120;

    float low = 1 - saturate(direction.y);
    float wide = low * low * low;
    float narrow = (wide * wide) * (wide * wide);
    float toward = saturate(dot(direction, sky.toGlow) * 0.5 + 0.5);
    float side = (toward * toward) * (toward * toward);
    float3 light = lerp(sky.zenith, lerp(sky.middle, sky.sunwardMiddle, side), wide);
    light = lerp(light, lerp(sky.horizon, sky.sunwardHorizon, side), narrow);
    return light + sky.glow * (side / (1 + tightness * (1 - toward)));
}

#endif
