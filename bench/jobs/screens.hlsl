// Pixel shaders that fill the screen.
cbuffer Frame : register(b0)
{
    float2 Step; // From one tap of a blur to the next.
    float Time;
    float Aspect;
};

Texture2D Image : register(t0);
Texture2D<float> Depths : register(t1);
SamplerState Sampler : register(s0);
SamplerComparisonState Comparer : register(s1);

struct Pixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
};

Pixel Cover(uint vertex : SV_VertexID)
{
    Pixel pixel;
    pixel.uv = float2(vertex & 1, vertex >> 1) * 2;
    pixel.position = float4(pixel.uv * float2(2, -2) + float2(-1, 1), 0.5, 1);
    return pixel;
}

// A plane in perspective, on which a texture is magnified below and minified above.
Pixel Floor(uint vertex : SV_VertexID)
{
    float2 corner = float2(vertex & 1, vertex >> 1);
    float distance = lerp(6, 1, corner.y);
    Pixel pixel;
    pixel.position = float4(corner * float2(2, -2) + float2(-1, 1), 0.5, 1) * distance;
    pixel.uv = float2((corner.x - 0.5) * distance * 0.5 + 0.5, distance * 0.3 - 0.35);
    pixel.uv.x += 0.05 * sin(Time) + 0.03 * distance;
    return pixel;
}

float4 Copy(Pixel pixel) : SV_Target
{
    return Image.Sample(Sampler, pixel.uv);
}

float4 Blur(Pixel pixel) : SV_Target
{
    const float weights[5] = {0.2270, 0.1946, 0.1216, 0.0541, 0.0162};
    float4 sum = 0;
    for (int i = -4; i <= 4; i++) {
        sum += Image.Sample(Sampler, pixel.uv + Step * i) * weights[abs(i)];
    }
    return sum;
}

// The brightest of four texels, as edge-aware upscalers ask.
float4 Gathers(Pixel pixel) : SV_Target
{
    float4 light = Image.GatherRed(Sampler, pixel.uv) + Image.GatherGreen(Sampler, pixel.uv) +
                   Image.GatherBlue(Sampler, pixel.uv);
    return float4(max(max(light.x, light.y), max(light.z, light.w)).xxx / 3, 1);
}

float4 Loads(Pixel pixel) : SV_Target
{
    uint2 size;
    Image.GetDimensions(size.x, size.y);
    int2 corner = pixel.uv * (size - 2);
    float4 sum = 0;
    for (int n = 0; n < 9; n++) {
        sum += Image.Load(int3(corner + int2(n % 3, n / 3), 0));
    }
    return sum / 9;
}

// Six octaves of value noise, hashed by sines.
float4 Noise(Pixel pixel) : SV_Target
{
    float2 place = pixel.uv * 4;
    float sum = 0;
    for (float weight = 0.5; weight > 0.01; weight /= 2) {
        float2 share = smoothstep(0, 1, frac(place));
        float4 corners = frac(sin(dot(floor(place), float2(1, 7)) + float4(0, 1, 7, 8)) * 43.7);
        float2 rows = lerp(corners.xz, corners.yw, share.x);
        sum += weight * lerp(rows.x, rows.y, share.y);
        place = mul(place, float2x2(1.6, 1.2, -1.2, 1.6));
    }
    return float4(sum.xxx, 1);
}

float CastShadows(Pixel pixel) : SV_Depth
{
    return 0.5 + 0.4 * sin(40 * pixel.uv.x) * sin(30 * pixel.uv.y);
}

float4 Shadowed(Pixel pixel) : SV_Target
{
    float lit = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float2 uv = pixel.uv + float2(x, y) / 2048;
            lit += Depths.SampleCmpLevelZero(Comparer, uv, 0.4 + 0.2 * pixel.uv.y);
        }
    }
    return float4(float3(0.2, 0.2, 0.3) + lit / 9 * float3(0.7, 0.7, 0.5), 1);
}

// Rows of spheres above a floor, and a ring.
float DistanceToWorld(float3 at)
{
    float3 cell = float3(frac(at.x * 0.25) * 4 - 2, at.y - 0.2, frac(at.z * 0.25) * 4 - 2);
    float ring = length(float2(length(at.xy - float2(0, 0.5)) - 1.2, at.z)) - 0.25;
    return min(min(length(cell) - 0.8, at.y + 1), ring);
}

float4 March(Pixel pixel) : SV_Target
{
    float3 eye = float3(0.3 * sin(Time), 1.5, -5);
    float3 ray = normalize(float3((pixel.uv - 0.5) * float2(Aspect, -1) - float2(0, 0.15), 1));
    float travelled = 0;
    for (int i = 0; i < 64; i++) {
        float distance = DistanceToWorld(eye + ray * travelled);
        if (distance < 0.002 || travelled > 40) {
            break;
        }
        travelled += distance;
    }
    float3 at = eye + ray * travelled;
    float lit = saturate(DistanceToWorld(at + float3(0.04, 0.08, -0.04)) * 10);
    return float4(lerp(float3(0.6, 0.7, 0.9), lit * float3(1, 0.8, 0.5), exp(-0.08 * travelled)), 1);
}

float4 LocalArray(Pixel pixel) : SV_Target
{
    float values[16];
    for (int i = 0; i < 16; i++) {
        values[i] = pixel.uv.x * (i / 16.0) + pixel.uv.y * (1 - i / 16.0);
    }
    uint index = uint(pixel.position.x) * 5 + uint(pixel.position.y) * 3;
    float sum = 0;
    for (uint turn = 0; turn < 8; turn++) {
        sum += values[index & 15];
        values[index >> 2 & 15] += 0.02 * sum;
        index = index * 5 + turn;
    }
    return float4(sum / 8, values[3], values[index & 15], 1);
}

// Walks a tree whose shape differs in every pixel, as a ray does through boxes.
float4 LocalStack(Pixel pixel) : SV_Target
{
    uint stack[64];
    stack[0] = uint(pixel.position.x) * 73856093 ^ uint(pixel.position.y) * 19349663;
    uint depth = 1;
    float sum = 0;
    for (int turn = 0; turn < 16 && depth > 0; turn++) {
        uint node = stack[--depth];
        sum += (node >> 24) / 255.0;
        if (node & 0x300) {
            stack[depth++] = node * 747796405 + 1;
            stack[depth++] = node * 277803737 + 3;
        }
    }
    return float4(sum / 12, depth / 16.0, pixel.uv.x, 1);
}

// The median of nine neighbours.
float4 InsertionSort(Pixel pixel) : SV_Target
{
    float values[9];
    int2 centre = int2(pixel.position.xy);
    for (int n = 0; n < 9; n++) {
        uint2 at = centre + int2(n % 3, n / 3);
        uint hash = at.x * 73856093 ^ at.y * 19349663;
        values[n] = 0.5 * pixel.uv.x + (hash >> 8 & 255) / 512.0;
    }
    for (int i = 1; i < 9; i++) {
        float value = values[i];
        int j = i;
        while (j > 0 && values[max(j - 1, 0)] > value) {
            values[j] = values[j - 1];
            j--;
        }
        values[j] = value;
    }
    return float4(values[4], values[0], values[8], 1);
}
