// A texture shows checks until you choose a picture for it.
float time;
float2 resolution;
Texture2D wall;
SamplerState smooth;

float4 PS(float4 position : SV_Position) : SV_Target
{
    float2 p = (position.xy - resolution / 2) / resolution.y;
    float radius = length(p);
    float around = abs(atan2(p.y, p.x)) / 3.14159265 + 0.0625;
    float2 uv = float2(around, 0.2 / radius + 0.2 * time);
    printf("uv %.3f %.3f, mip %.2f", uv,
           wall.CalculateLevelOfDetail(smooth, uv));
    return float4(wall.Sample(smooth, uv).rgb * saturate(2 * radius), 1);
}
