// How much of even light GGX and sheen reflect: integrals over half vectors, drawn from each
// distribution. See Karis, "Real Shading in Unreal Engine 4", and KHR_materials_sheen.
#include "scene/environment/environment.h"
#include "scene/environment/filter.h"

enum {
    TABLE_SIZE = 32, // As in SceneReadAlbedoTable().
    // Two Fibonacci numbers, which make an even lattice.
    SAMPLES = 377,
    STRIDE = 233,
};

#define LEAST_COSINE 1e-3f
#define LEAST_SHEEN_ALPHA 0.005f

typedef struct half_vector {
    float across; // Towards the eye's side.
    float cosine;
    float share; // Of the whole integral.
} half_vector;

typedef struct half_vectors {
    float alpha;
    half_vector ggx[SAMPLES];
    half_vector sheen[SAMPLES];
} half_vectors;

// They crowd towards GGX's long tail, and towards the few of sheen's that face the eye.
static void draw_half_vectors(half_vectors *drawn, float roughness)
{
    float alpha = roughness * roughness;
    float sheen_alpha = fmaxf(alpha, LEAST_SHEEN_ALPHA);
    drawn->alpha = alpha;
    for (int i = 0; i < SAMPLES; i++) {
        float spoke = sp_cos((float)(i * STRIDE % SAMPLES) * (2 * SP_PI / SAMPLES));
        float root = ((float)i + 0.5f) / SAMPLES;
        float tail = root * root;
        float share = 2 * root / SAMPLES;
        float squared = tail / (tail + alpha * alpha * (1 - tail));
        drawn->ggx[i] = (half_vector){sqrtf(1 - squared) * spoke, sqrtf(squared), share};
        float sine = fminf(sp_pow(tail, sheen_alpha / (2 * sheen_alpha + 1)), 0.999999f);
        drawn->sheen[i] = (half_vector){sine * spoke, sqrtf(1 - sine * sine), share};
    }
}

// Light that a half vector sends to the eye.
typedef struct bounce {
    float facing; // The cosine between the eye and the half vector.
    float cosine; // That between the light and the normal.
    float weight; // Times the visibility term, it is this bounce's part of the integral.
} bounce;

static bounce bounce_off(half_vector half, sp_vec2 eye)
{
    float facing = eye.x * half.across + eye.y * half.cosine;
    float cosine = 2 * facing * half.cosine - eye.y;
    return (bounce){facing, cosine, 4 * half.share * cosine * facing / half.cosine};
}

// Smith's height-correlated visibility for GGX, and Ashikhmin's for sheen.
static sp_vec3 integrate(const half_vectors *drawn, float cosine)
{
    sp_vec2 eye = {sqrtf(1 - cosine * cosine), cosine};
    float alpha2 = drawn->alpha * drawn->alpha;
    float masking = sqrtf(cosine * cosine * (1 - alpha2) + alpha2);
    sp_vec3 sum = {0};
    for (int i = 0; i < SAMPLES; i++) {
        bounce ray = bounce_off(drawn->ggx[i], eye);
        if (ray.cosine > 0) {
            float shadowing = sqrtf(ray.cosine * ray.cosine * (1 - alpha2) + alpha2);
            float part = ray.weight * 0.5f / (ray.cosine * masking + cosine * shadowing);
            float edge = 1 - ray.facing;
            float fresnel = edge * edge * edge * edge * edge;
            sum.x += part * (1 - fresnel);
            sum.y += part * fresnel;
        }
        ray = bounce_off(drawn->sheen[i], eye);
        if (ray.cosine > 0) {
            float reach = 4 * (ray.cosine + cosine - ray.cosine * cosine);
            sum.z += reach > 1 ? ray.weight / reach : ray.weight;
        }
    }
    return sp_vec3_min(sum, (sp_vec3){1, 1, 1});
}

sp_image *sp_albedo_table(void)
{
    sp_image *table = sp_image_create(
        &(sp_image){.format = SP_FORMAT_RGBA16F, .width = TABLE_SIZE, .height = TABLE_SIZE});
    if (!table) {
        return NULL;
    }
    uint16_t *texel = table->data;
    for (int y = 0; y < TABLE_SIZE; y++) {
        half_vectors drawn;
        draw_half_vectors(&drawn, (float)y / (TABLE_SIZE - 1));
        for (int x = 0; x < TABLE_SIZE; x++, texel += 4) {
            float root = (float)x / (TABLE_SIZE - 1);
            sp_store_light(texel, integrate(&drawn, fmaxf(root * root, LEAST_COSINE)));
        }
    }
    return table;
}
