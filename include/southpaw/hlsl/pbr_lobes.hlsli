// The terms of glTF's reflection model (its appendix B, and the KHR_materials extensions).
//
// Each lobe is multiplied by pi, as a scene's lights are divided by it, and has no Fresnel term.
// `alpha` is the square of the roughness.
//
// Internal, and may change: all.
#ifndef SOUTHPAW_PBR_LOBES_HLSLI
#define SOUTHPAW_PBR_LOBES_HLSLI

#define PBR_PI 3.14159265

// A light has no size, so a perfect mirror would show it nowhere, or infinitely bright.
#define PBR_LEAST_ALPHA 0.0025

// As normalize(), but zero stays zero.
float3 PbrUnit(float3 way)
{
    return way * rsqrt(max(dot(way, way), 1e-36));
}

float PbrLargest(float3 color)
{
    return max(color.r, max(color.g, color.b));
}

// Schlick: how far the reflectance has gone from its value head on to its value at the edge.
float PbrGrazing(float cosine)
{
    float rest = saturate(1 - cosine);
    float square = rest * rest;
    return square * square * rest;
}

// What the boundary between two indices of refraction reflects, head on.
float3 PbrReflectance(float3 inner, float outer)
{
    float3 ratio = (inner - outer) / (inner + outer);
    return ratio * ratio;
}

// GGX, with Smith's height-correlated masking. The cosines are those of the normal with the ways to
// the light, to the eye, and halfway between.
float PbrGlossLobe(float light, float eye, float halfway, float alpha)
{
    alpha = max(alpha, PBR_LEAST_ALPHA);
    float square = alpha * alpha;
    float spread = saturate(1 - halfway * halfway) + halfway * halfway * square;
    float masking = light * sqrt(lerp(eye * eye, 1, square)) +
                    eye * sqrt(lerp(light * light, 1, square));
    return 0.5 * square / max(spread * spread * masking, 1e-20);
}

// The same with one alpha along x and another along y. The normal is z.
float PbrBrushedLobe(float3 light, float3 eye, float3 halfway, float2 alpha)
{
    alpha = max(alpha, PBR_LEAST_ALPHA);
    float3 slopes = float3(halfway.xy / alpha, halfway.z);
    float spread = dot(slopes, slopes);
    float3 stretch = float3(alpha, 1);
    float masking = light.z * length(eye * stretch) + eye.z * length(light * stretch);
    return min(0.5 / max(masking, 1e-20), 1) / max(alpha.x * alpha.y * spread * spread, 1e-20);
}

// Estevez and Kulla's "Charlie" distribution of fibres, with Ashikhmin's visibility.
float PbrSheenLobe(float light, float eye, float halfway, float alpha)
{
    float power = 1 / max(alpha, PBR_LEAST_ALPHA);
    float fibres = (2 + power) * pow(max(1 - halfway * halfway, 1e-8), 0.5 * power);
    return fibres / max(8 * (light + eye - light * eye), 1e-4);
}

// The share of even light that a rough surface reflects, over all its bounces (Fdez-Aguera, 2019).
// `albedo` is the split sum, and `edge` the Fresnel term's rise.
float3 PbrReflectedShare(float3 f0, float weight, float2 albedo, float roughness, float edge)
{
    float3 fresnel = f0 + max(1 - roughness - f0, 0) * edge;
    float3 once = weight * (fresnel * albedo.x + albedo.y);
    float3 average = weight * (f0 + (1 - f0) * (1.0 / 21));
    return once / (1 - average * (1 - albedo.x - albedo.y));
}

// The eye's response, in linear sRGB, to interference over a path of so many nanometres: Belcour
// and Barla's (2017) Gaussians for the Fourier transforms of X, Y and Z. X has two.
float3 PbrInterference(float path, float3 shift)
{
    const float4 height = float4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
    const float4 centre = float4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const float4 variance = float4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    float phase = path * (2e-9 * PBR_PI);
    float4 waves = height * sqrt(2 * PBR_PI * variance) * (1 / 1.0685e-7) *
                   cos(centre * phase + shift.xyzx) * exp(-phase * phase * variance);
    float3 xyz = float3(waves.x + waves.w, waves.yz);
    return float3(dot(xyz, float3(3.2404542, -1.5371385, -0.4985314)),
                  dot(xyz, float3(-0.9692660, 1.8760108, 0.0415560)),
                  dot(xyz, float3(0.0556434, -0.2040259, 1.0572252)));
}

// What a thin film reflects, over a base whose own reflectance is `f0`: Airy's sum, to the second
// order, as in KHR_materials_iridescence.
float3 PbrFilmReflectance(float3 f0, float ior, float nanometres, float cosine)
{
    float insideSquared = 1 - (1 - cosine * cosine) / max(ior * ior, 1e-6);
    float inside = sqrt(saturate(insideSquared));
    float top = lerp(PbrReflectance(ior, 1).x, 1, PbrGrazing(cosine));
    float3 root = sqrt(clamp(f0, 0, 0.9999));
    float3 baseIor = (1 + root) / (1 - root);
    float3 bottom = lerp(PbrReflectance(baseIor, ior), 1, PbrGrazing(inside));

    float path = 2 * ior * nanometres * inside;
    float3 shift = (ior < 1 ? 0 : PBR_PI) + (baseIor < ior ? PBR_PI : 0);
    float3 trip = clamp(top * bottom, 1e-5, 0.9999);
    float3 returned = (1 - top) * (1 - top) * bottom / (1 - trip);
    float3 sum = top + returned;
    float3 amplitude = 2 * (returned - (1 - top));
    [loop] for (int order = 1; order <= 2; order++) {
        amplitude *= sqrt(trip);
        sum += amplitude * PbrInterference(order * path, order * shift);
    }
    return insideSquared < 0 ? 1 : max(sum, 0);
}

#endif
