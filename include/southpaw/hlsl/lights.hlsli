// All the lights of a scene, with their shadows and the sky's light, as a part of scene.hlsli. For
// a lighting model of your own:
//
//     float sun = SceneShadow(world, normal);
//     SCENE_FOR_LIGHTS(i, world)
//     {
//         SceneBeam beam = SceneBeamOf(i, world, normal, sun);
//         sum += beam.color * beam.strength * saturate(dot(normal, beam.toLight));
//     }
//
// The lights that SceneLightList has no room for, and spot and point lights with shadows, are in
// clusters: boxes in the world, three deep.
// Every pixel or vertex counts through a cluster's parts in the same order, and only skips those
// that it is outside. So no index depends on the point, and the CPU back end never has to gather.
//
// Internal, and may change: SceneCluster, SceneClusters, SceneClusteredLights, SceneClusterParts,
// SceneClusterHolds, SceneLightReaches, SCENE_FOR_PARTS, SCENE_FOR_LIGHTS_FROM.
#ifndef SOUTHPAW_LIGHTS_HLSLI
#define SOUTHPAW_LIGHTS_HLSLI

#include "lighting.hlsli"
#include "view.hlsli"

bool SceneIsEncoded(); // In scene.hlsli.

// --- Finding lights ---

// Its parts, from `first` up to `end`, are clusters or, at the third depth, lights.
struct SceneCluster {
    float3 low;
    int first;
    float3 high;
    int end;
};

struct SceneClusteredLight {
    SceneLight light;
    int shadow; // As for SceneLocalShadow().
};

StructuredBuffer<SceneCluster> SceneClusters : register(t56);
StructuredBuffer<SceneClusteredLight> SceneClusteredLights : register(t57);

// Lights are numbered through the list, and then through the clusters.
SceneClusteredLight SceneLightAt(int index)
{
    SceneClusteredLight found;
    [branch] if (index < SceneLightCount) {
        found.light = SceneLightList[index];
        found.shadow = 0;
    } else {
        found = SceneClusteredLights[index - SceneLightCount];
    }
    return found;
}

// The list is cluster -1, which holds every point, and is its own only part until the third depth.
int2 SceneClusterParts(int cluster, bool third)
{
    int2 parts = third ? int2(0, SceneLightCount) : int2(-1, 0);
    [branch] if (cluster >= 0) {
        parts = int2(SceneClusters[cluster].first, SceneClusters[cluster].end);
        parts += third ? SceneLightCount : 0;
    }
    return parts;
}

bool SceneClusterHolds(int cluster, float3 world)
{
    bool holds = true;
    [branch] if (cluster >= 0) {
        holds = all(world >= SceneClusters[cluster].low && world <= SceneClusters[cluster].high);
    }
    return holds;
}

bool SceneLightReaches(int index, float3 world)
{
    SceneLight light = SceneLightAt(index).light;
    bool reaches = true;
    [branch] if (light.kind != SCENE_DIRECTIONAL) {
        float3 toLight = light.position - world;
        reaches = dot(toLight, toLight) <= light.rangeSquared;
    }
    return reaches;
}

// clang-format off
#define SCENE_FOR_PARTS(part, parts)                                                               \
    [loop] for (int part = (parts).x, part##End = (parts).y; part < part##End; part++)

#define SCENE_FOR_LIGHTS_FROM(cluster, index, world)                                               \
    SCENE_FOR_PARTS(index##Outer, int2(cluster, SceneClusterCount))                                \
    [branch] if (SceneClusterHolds(index##Outer, world))                                           \
    SCENE_FOR_PARTS(index##Middle, SceneClusterParts(index##Outer, false))                         \
    [branch] if (SceneClusterHolds(index##Middle, world))                                          \
    SCENE_FOR_PARTS(index##Inner, SceneClusterParts(index##Middle, false))                         \
    [branch] if (SceneClusterHolds(index##Inner, world))                                           \
    SCENE_FOR_PARTS(index, SceneClusterParts(index##Inner, true))                                  \
    [branch] if (SceneLightReaches(index, world))
// clang-format on

// Runs the statement after it for each light whose range holds a point, with the light's number in
// `index`, which it declares. It is several loops, so `continue` works in it but `break` does not.
#define SCENE_FOR_LIGHTS(index, world) SCENE_FOR_LIGHTS_FROM(-1, index, world)

// --- What they give ---

// The light that arrives at a point from one source.
struct SceneBeam {
    float3 toLight; // Of unit length.
    float3 color;   // The light's diffuse colour.
    float strength; // What its cone, attenuation, soft range and shadows leave of that.
};

// For a light of SCENE_FOR_LIGHTS. `normal`, of unit length, is for its shadows, and `sun` is what
// SceneShadow() gives for the point.
SceneBeam SceneBeamOf(int index, float3 world, float3 normal, float sun)
{
    SceneClusteredLight found = SceneLightAt(index);
    SceneLight light = found.light;
    SceneBeam beam = {-light.direction, light.diffuse, index == 0 ? sun : 1};
    [branch] if (light.kind != SCENE_DIRECTIONAL) {
        float3 toLight = light.position - world;
        float reachSquared = max(dot(toLight, toLight), 1e-20);
        float reach = sqrt(reachSquared);
        beam.toLight = toLight / reach;
        beam.strength = SceneLightShape(light, toLight, reach) /
                        max(light.a0 + light.a1 * reach + light.a2 * reachSquared, 1e-10);
        [branch] if (found.shadow != 0) {
            beam.strength *= SceneLocalShadow(found.shadow, world, normal);
        }
    }
    return beam;
}

// The linear light that the sky gives a white matte surface of this unit normal; 0 with no sky.
float3 SceneSkyLight(float3 normal)
{
    return max(SceneSkyEven + mul(normal, float3x3(SceneSkyX, SceneSkyY, SceneSkyZ)), 0);
}

// Adds the sky to ambient and diffuse light. Encoded values are near the square roots of linear
// ones, so it is their squares that add.
float3 SceneAddSkyLight(float3 light, float3 ambient, float3 normal)
{
    float3 sky = ambient * SceneSkyLight(normal);
    [branch] if (SceneIsEncoded()) {
        light = sqrt(max(light * abs(light) + ambient * sky, 0));
    } else {
        light += sky;
    }
    return light;
}

// As lighting.hlsli's SceneComputeLighting(), with every light, the shadows of spot and point
// lights, and the sky. `smoothNormal` is for those shadows.
SceneLighting SceneGatherLighting(SceneReflectance material, float3 position, float3 normal,
                                  float3 toEye, float shadow, float3 smoothNormal)
{
    // The list has a loop of its own, as nested ones would cost a scene of few lights half again.
    SceneLighting sum = SceneComputeLighting(material, position, normal, toEye, shadow);
    [branch] if (SceneClusterCount > 0) {
        float3 mirror = SceneMirror(normal, toEye);
        float mirrorSquared = dot(toEye, toEye);
        SCENE_FOR_LIGHTS_FROM(0, i, position)
        {
            SceneClusteredLight found = SceneClusteredLights[i - SceneLightCount];
            [branch] if (found.light.kind == SCENE_DIRECTIONAL) {
                SceneAddDirectLight(sum, material, found.light, normal, mirror, mirrorSquared,
                                    -found.light.direction, 1, 1);
            } else {
                float unshadowed = 1;
                [branch] if (found.shadow != 0) {
                    unshadowed = SceneLocalShadow(found.shadow, position, smoothNormal);
                }
                SceneAddLocalLight(sum, material, found.light, normal, mirror, mirrorSquared,
                                   found.light.position - position, unshadowed);
            }
        }
    }
    [branch] if (SceneHasSky) {
        sum.diffuse = SceneAddSkyLight(sum.diffuse, material.ambient, normal);
    }
    return sum;
}

SceneLighting SceneGatherLighting(SceneReflectance material, float3 position, float3 normal,
                                  float3 toEye, float shadow)
{
    return SceneGatherLighting(material, position, normal, toEye, shadow, normal);
}

// A macro, so that this holds even for a shader that included lighting.hlsli first.
#define SceneComputeLighting SceneGatherLighting

#endif
