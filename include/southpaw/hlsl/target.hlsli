// What a scene is being drawn to, as a part of scene.hlsli.
#ifndef SOUTHPAW_TARGET_HLSLI
#define SOUTHPAW_TARGET_HLSLI

#include "fog.hlsli"

// When the target is resized.
cbuffer SceneTarget : register(b11)
{
    float4x4 SceneProjection;
    float4 SceneViewport; // x, y, width and height in pixels.
    bool ScenePlainTarget; // It is RGBA8, which does not encode sRGB by itself.
    bool SceneHighRange;   // The view gathers linear light, and tone maps it afterwards.
    SceneFog SceneViewFog;
};

#endif
