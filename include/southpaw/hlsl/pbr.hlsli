// For the shaders of a physically based material. This one does what the built-in ones do:
//
//     #include "southpaw/hlsl/pbr.hlsli"
//
//     float4 PS(SceneRichPixel pixel, bool front : SV_IsFrontFace) : SV_Target
//     {
//         PbrSurface surface = PbrReadSurface(pixel, front); // See pbr_surface.hlsli.
//         PbrClip(surface); // Only for SP_ALPHA_MASK: a shader that can discard is slower.
//         return PbrShade(surface);
//     }
//
// Yours are b0 and t0 to t3, and s0 is the colour map's sampler. Beside what scene.hlsli and
// environment.hlsli keep, this keeps b7, t24 to t47, and s1 to s12.
//
// Internal, and may change: all but PbrLight, PbrOutput, PbrShade.
#ifndef SOUTHPAW_PBR_HLSLI
#define SOUTHPAW_PBR_HLSLI

#include "environment.hlsli"
#include "pbr_surface.hlsli"

// What the camera sees without the materials that transmit, in linear light, with mips.
Texture2D PbrBehind : register(t38);

// What all the light that falls on a point has in common.
struct PbrSight {
    float3 toEye;     // Of unit length.
    float facing;     // Its cosine with the normal.
    float3 f0;        // What the part that is not metal reflects head on, before `specular`.
    float3 film;      // What an iridescent film reflects over that part.
    float3 metalFilm; // And over the metal.
    float3 along;     // The axes of anisotropy.
    float3 across;
    float3 ray;    // Through the volume.
    float3 passed; // The share of light that it lets through.
    float blur;    // How much roughness scatters what passes: not at all at an index of 1.
    float coat;    // The share of light that the clearcoat reflects.
};

PbrSight PbrLookAt(PbrSurface surface)
{
    PbrSight sight = (PbrSight)0;
    sight.toEye = PbrUnit(SceneToEye(surface.world));
    sight.facing = clamp(dot(surface.normal, sight.toEye), 1e-4, 1);
    sight.f0 = min(PbrReflectance(surface.ior, 1) * surface.specularColor, 1);
    [branch] if (surface.iridescence > 0) {
        float ior = surface.iridescenceIor;
        float nanometres = surface.iridescenceThickness;
        [branch] if (surface.metallic < 1) {
            sight.film = PbrFilmReflectance(sight.f0, ior, nanometres, sight.facing);
        }
        [branch] if (surface.metallic > 0) {
            sight.metalFilm = PbrFilmReflectance(surface.base.rgb, ior, nanometres, sight.facing);
        }
    }
    [branch] if (surface.anisotropy > 0) {
        // Where the direction is zero, any will do.
        float3 direction = surface.anisotropyDirection + float3(8e-7, 5e-7, 3e-7);
        sight.across = PbrUnit(cross(surface.normal, direction));
        sight.along = cross(sight.across, surface.normal);
    }
    [branch] if (surface.transmission > 0) {
        float3 way = refract(-sight.toEye, surface.normal, 1 / max(surface.ior, 1));
        sight.ray = way * surface.thickness;
        sight.passed = surface.base.rgb * exp(-surface.absorption * length(sight.ray));
        sight.blur = saturate(surface.ior * 2 - 2);
    }
    [branch] if (surface.clearcoat > 0) {
        float cosine = dot(surface.clearcoatNormal, sight.toEye);
        sight.coat = surface.clearcoat * lerp(0.04, 1, PbrGrazing(cosine));
    }
    return sight;
}

// Combines the light from within the surface with that which a perfect mirror of its roughness
// would reflect, given the shares that its dielectric and its metal reflect.
float3 PbrCombine(PbrSurface surface, PbrSight sight, float3 within, float3 gloss, float3 share,
                  float3 metalShare)
{
    float3 dielectric = within * (1 - PbrLargest(share)) + gloss * share;
    [branch] if (surface.iridescence > 0) {
        float3 filmed = within * (1 - PbrLargest(sight.film)) + gloss * sight.film;
        dielectric = lerp(dielectric, filmed, surface.iridescence);
        metalShare = lerp(metalShare, sight.metalFilm, surface.iridescence);
    }
    return lerp(dielectric, gloss * metalShare, surface.metallic);
}

// The light that reaches the far end of the ray through the volume.
float3 PbrLightBehind(PbrSurface surface, PbrSight sight)
{
    // Each step of roughness blurs by the same share of the picture, whatever its size.
    const float octaves = 10;
    float blur = surface.roughness * sight.blur;
    float2 size;
    PbrBehind.GetDimensions(size.x, size.y);
    float3 light;
    // With no picture bound, the size is 0 or 1, as the driver has it.
    [branch] if (size.x > 1) {
        float4 place = SceneProject(surface.world + sight.ray);
        float2 uv = place.xy / max(place.w, 1e-20) * float2(0.5, -0.5) + 0.5;
        float mip = log2(max(size.x, size.y)) - octaves * (1 - blur);
        light = PbrBehind.SampleLevel(SceneEnvironmentSampler, saturate(uv), mip).rgb;
    } else {
        light = SceneEnvironmentSpecular(-sight.toEye, blur);
    }
    return light;
}

// The rougher a surface, the further its lobe leans from the mirror's direction to the normal.
float3 PbrEnvironmentGloss(PbrSight sight, float3 normal, float roughness)
{
    float alpha = roughness * roughness;
    float3 way = lerp(reflect(-sight.toEye, normal), normal, alpha * alpha);
    return SceneEnvironmentSpecular(way, roughness);
}

// The light that a surface sends to the eye from the environment, and from what is behind it.
float3 PbrEnvironmentLight(PbrSurface surface, PbrSight sight)
{
    float3 within = surface.base.rgb * SceneEnvironmentDiffuse(surface.normal);
    [branch] if (surface.transmission > 0) {
        within = lerp(within, PbrLightBehind(surface, sight) * sight.passed, surface.transmission);
    }
    float3 bent = surface.normal;
    [branch] if (surface.anisotropy > 0) {
        // Grooves reflect as a cylinder does, whose normal turns to the eye.
        float3 turned = sight.toEye - sight.across * dot(sight.across, sight.toEye);
        float flatness = 1 - surface.anisotropy * (1 - surface.roughness);
        flatness *= flatness;
        bent = PbrUnit(lerp(turned, bent, flatness * flatness));
    }
    float3 gloss = PbrEnvironmentGloss(sight, bent, surface.roughness);
    float2 albedo = SceneSpecularAlbedo(sight.facing, surface.roughness);
    float edge = PbrGrazing(sight.facing);
    float3 light =
        PbrCombine(surface, sight, within, gloss,
                   PbrReflectedShare(sight.f0, surface.specular, albedo, surface.roughness, edge),
                   PbrReflectedShare(surface.base.rgb, 1, albedo, surface.roughness, edge));
    [branch] if (PbrLargest(surface.sheenColor) > 0) {
        float3 sheen = surface.sheenColor * SceneSheenAlbedo(sight.facing, surface.sheenRoughness);
        float3 mirror = reflect(-sight.toEye, surface.normal);
        light = light * (1 - PbrLargest(sheen)) +
                sheen * SceneEnvironmentSheen(mirror, surface.sheenRoughness);
    }
    [branch] if (surface.clearcoat > 0) {
        gloss = PbrEnvironmentGloss(sight, surface.clearcoatNormal, surface.clearcoatRoughness);
        light = lerp(light, gloss, sight.coat);
    }
    return light * surface.occlusion;
}

// The light that a surface sends to the eye from a white light of 1, in a unit direction.
float3 PbrDirectLight(PbrSurface surface, PbrSight sight, float3 toLight)
{
    float3 halfway = PbrUnit(toLight + sight.toEye);
    float signedLit = dot(surface.normal, toLight);
    float lit = saturate(signedLit);
    float aligned = saturate(dot(surface.normal, halfway));
    float alpha = surface.roughness * surface.roughness;
    float edge = PbrGrazing(dot(halfway, sight.toEye));
    float3 within = surface.base.rgb * lit;
    [branch] if (surface.transmission > 0) {
        // A light behind the surface shows as its mirror image in front would.
        float3 between = PbrUnit(toLight - 2 * signedLit * surface.normal + sight.toEye);
        float lobe = PbrGlossLobe(saturate(-signedLit), sight.facing,
                                  saturate(dot(surface.normal, between)), alpha * sight.blur);
        within = lerp(within, sight.passed * (lobe * saturate(-signedLit)), surface.transmission);
        edge = signedLit < 0 ? PbrGrazing(dot(between, sight.toEye)) : edge;
    }
    float gloss;
    [branch] if (surface.anisotropy > 0) {
        float3x3 axes = float3x3(sight.along, sight.across, surface.normal);
        float stretched = lerp(alpha, 1, surface.anisotropy * surface.anisotropy);
        gloss = PbrBrushedLobe(float3(mul(axes, toLight).xy, lit),
                               float3(mul(axes, sight.toEye).xy, sight.facing), mul(axes, halfway),
                               float2(stretched, alpha));
    } else {
        gloss = PbrGlossLobe(lit, sight.facing, aligned, alpha);
    }
    float3 light = PbrCombine(surface, sight, within, gloss * lit,
                              surface.specular * lerp(sight.f0, 1, edge),
                              lerp(surface.base.rgb, 1, edge));
    [branch] if (PbrLargest(surface.sheenColor) > 0) {
        float roughness = surface.sheenRoughness;
        float taken =
            max(SceneSheenAlbedo(sight.facing, roughness), SceneSheenAlbedo(lit, roughness));
        float lobe = PbrSheenLobe(lit, sight.facing, aligned, roughness * roughness);
        light *= 1 - PbrLargest(surface.sheenColor) * taken;
        light += surface.sheenColor * (lobe * lit);
    }
    [branch] if (surface.clearcoat > 0) {
        float3 normal = surface.clearcoatNormal;
        float3 cosines = saturate(mul(float3x3(toLight, sight.toEye, halfway), normal));
        float lobe = PbrGlossLobe(cosines.x, cosines.y, cosines.z,
                                  surface.clearcoatRoughness * surface.clearcoatRoughness);
        light = lerp(light, lobe * cosines.x, sight.coat);
    }
    return light;
}

// The same from all of the scene's lights, with shadows.
float3 PbrSceneLight(PbrSurface surface, PbrSight sight)
{
    float3 sum = 0;
    [branch] if (!SceneLightIsDefault) {
        float sun = SceneShadow(surface.world, surface.smoothNormal);
        SCENE_FOR_LIGHTS(i, surface.world)
        {
            SceneBeam beam = SceneBeamOf(i, surface.world, surface.smoothNormal, sun);
            [branch] if (beam.strength > 0) {
                sum += PbrDirectLight(surface, sight, beam.toLight) * beam.color * beam.strength;
            }
        }
    }
    return sum;
}

// All the linear light that leaves a surface for the eye, before exposure.
float3 PbrLight(PbrSurface surface)
{
    surface.metallic = saturate(surface.metallic);
    surface.roughness = saturate(surface.roughness);
    surface.iridescence = surface.iridescenceThickness > 0 ? surface.iridescence : 0;
    PbrSight sight = PbrLookAt(surface);
    return PbrEnvironmentLight(surface, sight) + PbrSceneLight(surface, sight) +
           surface.emissive * (1 - sight.coat);
}

// Exposes and tone maps linear light, adds fog, and readies it for the target.
float4 PbrOutput(float3 light, float alpha)
{
    // A target of half floats would hold anything brighter as infinity.
    return SceneOutput(float4(min(SceneExpose(light), 65000), alpha));
}

// Lights a surface, with shadows, and readies it for the target.
float4 PbrShade(PbrSurface surface)
{
    float3 light = surface.base.rgb;
    [branch] if (!SceneUnlit) {
        light = PbrLight(surface);
    }
    SceneSetPlace(surface.world);
    return PbrOutput(light, surface.base.a);
}

#endif
