cbuffer Frame
{
    float4x4 ViewProjection;
    float2 Size; // Of the screen, in pixels.
    float Time;
    float Step;
    uint FirstBirth;
    uint Births;
};

struct Spark {
    float3 position;
    float age;
    float3 velocity;
    uint jet;
};

StructuredBuffer<Spark> Sparks;
ByteAddressBuffer Drawn; // The arguments of the last draw, whose instances were the sparks.
AppendStructuredBuffer<Spark> Survivors;

static const float Gravity = 10;
static const float Lifetime = 3;
static const float3 Colors[3] = {{1, 0.3, 0.06}, {0.08, 0.4, 1}, {0.75, 0.12, 0.8}};

float Random(inout uint seed)
{
    seed = seed * 747796405 + 2891336453;
    uint bits = (seed ^ seed >> 15) * 2246822519;
    return ((bits ^ bits >> 13) >> 8) / 16777216.0;
}

void Fly(Spark spark, float seconds)
{
    spark.position += (spark.velocity - float3(0, Gravity * seconds / 2, 0)) * seconds;
    spark.velocity.y -= Gravity * seconds;
    spark.age += seconds;
    if (spark.position.y < 0) {
        spark.position.y *= -0.4;
        spark.velocity *= float3(0.8, -0.4, 0.8);
    }
    if (spark.age < Lifetime) {
        Survivors.Append(spark);
    }
}

[numthreads(64, 1, 1)]
void Move(uint id : SV_DispatchThreadID)
{
    if (id < Drawn.Load(4)) {
        Fly(Sparks[id], Step);
    }
}

// Three jets turn about the fountain. Each spark is born at some moment of the last step.
[numthreads(64, 1, 1)]
void Emit(uint id : SV_DispatchThreadID)
{
    if (id < Births) {
        uint seed = (FirstBirth + id) * 2654435761;
        uint jet = (FirstBirth + id) % 3;
        float age = Random(seed) * Step;
        float angle = 2.2 * (Time - age) + jet * 2.0944 + 0.5 * Random(seed) * Random(seed);
        float outward = 1.7 + 0.7 * Random(seed);
        float upward = 9 - 2.5 * Random(seed) * Random(seed);
        Spark spark = {0, 0, 0, 0, outward * cos(angle), upward, outward * sin(angle), jet};
        Fly(spark, age);
    }
}

struct Pixel {
    float4 position : SV_Position;
    float2 offset : OFFSET;
    float3 color : COLOR;
};

// Two quads for each spark: a streak along its path, and the streak's reflection in the floor.
Pixel Streak(uint vertex : SV_VertexID, uint instance : SV_InstanceID)
{
    const float2 corners[6] = {{-1, -1}, {-1, 1}, {1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    Spark spark = Sparks[instance];
    float3 mirror = float3(1, vertex < 6 ? 1 : -1, 1);
    float4 head = mul(float4(spark.position * mirror, 1), ViewProjection);
    float4 path = mul(float4(spark.velocity * mirror * 0.015, 0), ViewProjection);
    float2 along = normalize(path.xy * Size + 1e-6);
    float2 radius = max(Size.y / 300, 2.5) / Size * head.w;

    Pixel pixel;
    pixel.offset = corners[vertex % 6];
    pixel.position = head + path * pixel.offset.x;
    pixel.position.xy += (along * pixel.offset.x + along.yx * float2(-1, 1) * pixel.offset.y) * radius;
    float glow = (1 - spark.age / Lifetime) * (vertex < 6 ? 0.4 : 0.1 * exp(-spark.position.y));
    pixel.color = (Colors[spark.jet] + 0.06) * glow;
    return pixel;
}

float4 Glow(Pixel pixel) : SV_Target
{
    return float4(pixel.color * saturate(1 - dot(pixel.offset, pixel.offset)), 0);
}
