// Southpaw's lighting model. A scene fills the lights in; see scene.hlsli. To use it with the
// device alone, fill in the generated struct for SceneLights yourself, and bind it to b13.
//
// With N the unit normal, L the unit vector to a light, V that to the eye, and d the light's
// distance, each light within range adds
//
//     ambient  * cone
//     diffuse  * cone * fade * max(N.L, 0)
//     specular * cone * fade * max(reflect(-L, N).V, 0)^power, if N.L > 0
//
// where each colour is the material's times the light's, fade = 1 / (a0 + a1 d + a2 d^2), and a
// spot light's cone = max(-L.direction, 0)^exponent. Cone angles replace that with the square of a
// ramp between their cosines, and a soft range multiplies any cone by 1 - (d / range)^4.
//
// Internal, and may change: SceneClusterCount, SceneHasSky, SceneSky*, SceneLightShape,
// SceneAddLocalLight, SceneMirror.
#ifndef SOUTHPAW_LIGHTING_HLSLI
#define SOUTHPAW_LIGHTING_HLSLI

#define SCENE_MAX_LIGHTS 32
#define SCENE_DIRECTIONAL 0
#define SCENE_POINT 1
#define SCENE_SPOT 2

struct SceneLight {
    float3 position;
    float rangeSquared;
    float3 direction; // The way it shines, of unit length.
    float exponent;
    float3 ambient; // Unused for a directional light: add that to SceneAmbient.
    int kind;
    float3 diffuse;
    float a0;
    float3 specular;
    float a1;
    float a2;
    float coneScale; // Unless it is 0, the ramp is -L.direction * coneScale + coneOffset.
    float coneOffset;
    float softness; // One over a soft range, or 0.
};

cbuffer SceneLights : register(b13)
{
    float3 SceneAmbient; // Reaches everything alike.
    int SceneLightCount;
    SceneLight SceneLightList[SCENE_MAX_LIGHTS];
    bool SceneLightIsDefault; // It is the one that follows the camera of a scene with no lights.

    // The rest are for lights.hlsli.
    int SceneClusterCount; // Of the outermost.
    bool SceneHasSky;
    float3 SceneSkyEven;
    float3 SceneSkyX;
    float3 SceneSkyY;
    float3 SceneSkyZ;
};

// How much of each kind of light a material reflects.
struct SceneReflectance {
    float3 ambient;
    float power;
    float3 diffuse;
    // Highlights are skipped where the square of their cosine is at most this. 0 keeps them all,
    // and 2^(-32 / power) keeps those above 1/65536 of their peak.
    float highlightCutoff;
    float3 specular;
};

// The light that leaves a point. Its colour is base * diffuse + specular.
struct SceneLighting {
    float3 diffuse; // With the ambient light.
    float3 specular;
};

// The cone of a point or spot light, where the way to it is `reach` long.
float SceneLightShape(SceneLight light, float3 toLight, float reach)
{
    float cone = 1;
    [branch] if (light.kind == SCENE_SPOT) {
        float cosine = -dot(toLight, light.direction) / reach;
        [branch] if (light.coneScale > 0) {
            cone = saturate(cosine * light.coneScale + light.coneOffset);
            cone *= cone;
        } else {
            cone = cosine > 0 ? pow(cosine, light.exponent) : 0;
        }
    }
    [branch] if (light.softness > 0) {
        float part = reach * light.softness;
        cone *= saturate(1 - (part * part) * (part * part));
    }
    return cone;
}

// Adds the diffuse and specular terms. `toLight` is `reach` long and `strength` is already divided
// by that, and `mirror` is as long as the way to the eye, so that neither is ever normalized.
void SceneAddDirectLight(inout SceneLighting sum, SceneReflectance material, SceneLight light,
                         float3 normal, float3 mirror, float mirrorSquared, float3 toLight,
                         float reach, float strength)
{
    float facing = dot(normal, toLight);
    sum.diffuse += material.diffuse * light.diffuse * (max(facing, 0) * strength);

    float along = dot(mirror, toLight);
    float lengthsSquared = mirrorSquared * (reach * reach);
    [branch] if (facing > 0 && along * abs(along) > material.highlightCutoff * lengthsSquared) {
        float highlight = pow(along * along / lengthsSquared, material.power * 0.5);
        sum.specular += material.specular * light.specular * (highlight * strength * reach);
    }
}

// Adds all three terms of a point or spot light that is in range. `shadow` spares the ambient one.
void SceneAddLocalLight(inout SceneLighting sum, SceneReflectance material, SceneLight light,
                        float3 normal, float3 mirror, float mirrorSquared, float3 toLight,
                        float shadow)
{
    float reachSquared = dot(toLight, toLight);
    float reach = sqrt(reachSquared);
    float cone = SceneLightShape(light, toLight, reach);
    float falloff = light.a0 + light.a1 * reach + light.a2 * reachSquared;
    sum.diffuse += material.ambient * light.ambient * cone;
    SceneAddDirectLight(sum, material, light, normal, mirror, mirrorSquared, toLight, reach,
                        cone * shadow / max(falloff * reach, 1e-30));
}

// reflect(-L, N).V equals L.reflect(-V, N), and that reflection serves every light.
float3 SceneMirror(float3 normal, float3 toEye)
{
    return normal * (2 * dot(normal, toEye)) - toEye;
}

// Lights a point in the world. `normal` is of unit length, and `toEye` of any. `shadow`, from 0 to
// 1, dims the first light's diffuse and specular terms if it is directional.
//
// Here it sees only SceneLightList. After scene.hlsli it sees all that a scene has.
SceneLighting SceneComputeLighting(SceneReflectance material, float3 position, float3 normal,
                                   float3 toEye, float shadow)
{
    float3 mirror = SceneMirror(normal, toEye);
    float mirrorSquared = dot(toEye, toEye);

    SceneLighting sum;
    sum.diffuse = material.ambient * SceneAmbient;
    sum.specular = 0;
    [loop] for (int i = 0; i < SceneLightCount; i++) {
        SceneLight light = SceneLightList[i];
        [branch] if (light.kind == SCENE_DIRECTIONAL) {
            SceneAddDirectLight(sum, material, light, normal, mirror, mirrorSquared,
                                -light.direction, 1, i == 0 ? shadow : 1);
        } else {
            float3 toLight = light.position - position;
            [branch] if (dot(toLight, toLight) <= light.rangeSquared) {
                SceneAddLocalLight(sum, material, light, normal, mirror, mirrorSquared, toLight, 1);
            }
        }
    }
    return sum;
}

#endif
