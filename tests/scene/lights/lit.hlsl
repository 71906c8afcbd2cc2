// Users' materials, each of which finds the lights in its own way.
#include "southpaw/hlsl/lighting.hlsli"

#include "southpaw/hlsl/scene.hlsli"

float4 Matte(float3 world, float3 normal)
{
    SceneLighting light =
        SceneComputeLighting(SceneMaterialReflectance, world, normal, SceneToEye(world), 1);
    return float4(light.diffuse, 1);
}

float4 DirectPS(ScenePixel pixel) : SV_Target
{
    return Matte(pixel.world, normalize(pixel.normal));
}

float4 BeamsPS(ScenePixel pixel) : SV_Target
{
    float3 normal = normalize(pixel.normal);
    float sun = SceneShadow(pixel.world, normal);
    float3 sum = 0;
    SCENE_FOR_LIGHTS(i, pixel.world)
    {
        SceneBeam beam = SceneBeamOf(i, pixel.world, normal, sun);
        sum += beam.color * beam.strength * saturate(dot(normal, beam.toLight));
    }
    return float4(sum, 1);
}

// Shows the light on the floor 100 units along X.
float4 ElsewherePS(ScenePixel pixel) : SV_Target
{
    return Matte(pixel.world + float3(100, 0, 0), float3(0, 1, 0));
}

ScenePixel GouraudVS(SceneVertex vertex)
{
    ScenePixel pixel = SceneTransform(vertex);
    pixel.color = Matte(pixel.world, normalize(pixel.normal));
    return pixel;
}

float4 SkyPS(ScenePixel pixel) : SV_Target
{
    return float4(SceneSkyLight(normalize(pixel.normal)), 1);
}

float4 FirstLightPS(ScenePixel pixel) : SV_Target
{
    return float4(SceneLightList[0].diffuse, 1);
}

// How many clusters and lights SCENE_FOR_LIGHTS tests, in 255ths.
float4 TestCountPS(ScenePixel pixel) : SV_Target
{
    float tests = SceneClusterCount;
    SCENE_FOR_PARTS(outer, int2(-1, SceneClusterCount))
    {
        SCENE_FOR_PARTS(middle, SceneClusterParts(outer, false))
        {
            bool inOuter = SceneClusterHolds(outer, pixel.world);
            tests += inOuter;
            if (inOuter && SceneClusterHolds(middle, pixel.world)) {
                SCENE_FOR_PARTS(inner, SceneClusterParts(middle, false))
                {
                    int2 lights = SceneClusterParts(inner, true);
                    tests += 1 + (SceneClusterHolds(inner, pixel.world) ? lights.y - lights.x : 0);
                }
            }
        }
    }
    return tests / 255;
}
