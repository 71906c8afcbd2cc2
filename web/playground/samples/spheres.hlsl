// Drops that merge, found by marching along each pixel's ray.
// The pointer moves the light.
float time;
float2 resolution;
float2 mouse;

float Blend(float a, float b)
{
    float overlap = saturate(1 - abs(a - b) / 0.6);
    return min(a, b) - 0.15 * overlap * overlap;
}

float Distance(float3 p)
{
    float3 swing = float3(1.3 * cos(time), 0.5 * sin(2 * time), 0);
    float small = min(length(p - swing), length(p + swing)) - 0.45;
    return Blend(length(p) - 0.75, small);
}

float4 PS(float4 position : SV_Position) : SV_Target
{
    float2 view = (position.xy - resolution / 2) / resolution.y;
    float3 ray = normalize(float3(view.x, -view.y, 1.4));
    float3 sky = float3(0.1, 0.14, 0.24) * (1 - view.y);

    float3 p = float3(0, 0, -4);
    float gap = 1;
    int steps = 0;
    for (; steps < 48 && gap > 0.003 && p.z < 1; steps++) {
        gap = Distance(p);
        p += gap * ray;
    }
    printf("%d steps, to %.2f %.2f %.2f", steps, p);
    if (p.z >= 1) {
        return float4(sky, 1);
    }

    float2 e = float2(0.01, 0);
    float3 slope = {Distance(p + e.xyy), Distance(p + e.yxy),
                    Distance(p + e.yyx)};
    float3 normal = normalize(slope - Distance(p));
    float2 aim = mouse / resolution - 0.5;
    float3 light = normalize(float3(aim.x, -aim.y, -0.5));
    float lit = saturate(dot(normal, light));
    float gleam = pow(saturate(dot(reflect(ray, normal), light)), 30);
    return float4(sky + lit * float3(0.9, 0.45, 0.05) + 0.6 * gleam, 1);
}
