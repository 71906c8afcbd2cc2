// Fog, as a part of scene.hlsli. A view's own is SceneViewFog.
//
// Internal, and may change: SceneMistDepth.
#ifndef SOUTHPAW_FOG_HLSLI
#define SOUTHPAW_FOG_HLSLI

#include "sky.hlsli"

// As sp_fog_desc. All zero is clear air.
struct SceneFog {
    float3 color; // Linear.
    float density;
    float start;
    float heightDensity;
    float height;
    float thinning; // One over the falloff.
    bool present;
    bool followsSky;
    SceneSky sky;
};

// The integral of the low mist's density along a straight way between two heights.
float SceneMistDepth(SceneFog fog, float from, float to, float reach)
{
    // Far denser than anything shows through, and far from overflow.
    const float deepest = 40;

    // Taken from the lower end, the mean is that end's density times a share from 0 to 1.
    float densest = exp(min((fog.height - min(from, to)) * fog.thinning, deepest));
    float rise = abs(to - from) * fog.thinning;
    float share = rise > 0.01 ? (1 - exp(-rise)) / max(rise, 0.01) : 1 - rise * 0.5;
    return (reach * share * densest) * fog.heightDensity;
}

// The share of a point's light that reaches the eye, which is `reach` away, against the unit
// `direction`.
float SceneFogClarity(SceneFog fog, float3 world, float3 direction, float reach)
{
    float within = max(reach - fog.start, 0);
    float depth = within * fog.density;
    [branch] if (fog.heightDensity > 0) {
        depth += SceneMistDepth(fog, world.y - direction.y * within, world.y, within);
    }
    return exp(-depth);
}

// The fog's linear colour in a unit direction.
float3 SceneFogColor(SceneFog fog, float3 direction)
{
    float3 color = fog.color;
    [branch] if (fog.followsSky) {
        color = SceneSkyHaze(fog.sky, direction);
    }
    return color;
}

#endif
