// Fog, as a part of scene.hlsli.
#ifndef SOUTHPAW_FOG_HLSLI
#define SOUTHPAW_FOG_HLSLI

struct SceneFog {
    float3 color;
    float density;
};

#endif
