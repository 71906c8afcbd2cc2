// Edit this, and the picture follows.
float time;
float2 resolution;

float4 PS(float4 position : SV_Position) : SV_Target
{
    float2 p = (position.xy - resolution / 2) / resolution.y;
    float radius = length(p);
    float angle = atan2(p.y, p.x);

    float wave = sin(36 * radius + 2 * sin(5 * angle) - 3 * time);
    printf("radius %.3f, wave %.3f", radius, wave);

    float3 warm = float3(1, 0.65, 0.2);
    float3 cool = float3(0.15, 0.35, 0.8);
    float3 tint = lerp(warm, cool, saturate(1.6 * radius));
    return float4(tint * (0.65 + 0.4 * wave), 1);
}
