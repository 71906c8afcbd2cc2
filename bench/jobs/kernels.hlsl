// Compute shaders, and pixel shaders that show what they made.
cbuffer Call : register(b0)
{
    int2 Along; // The axis of a blur.
    int2 Size;
    uint Run; // The length of the runs that a step of the sort merges.
    uint Gap; // Between the keys that it compares.
    uint Seed;
};

// --- A separable blur, through group memory ---

#define RADIUS 4
#define LINE 128

Texture2D Source : register(t0);
RWTexture2D<float4> Blurred : register(u0);
groupshared float4 Line[LINE + 2 * RADIUS];

[numthreads(LINE, 1, 1)]
void Blur(uint2 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    const float weights[RADIUS + 1] = {0.2270, 0.1946, 0.1216, 0.0541, 0.0162};
    int2 at = id.x * Along + id.y * Along.yx;
    Line[index] = Source[clamp(at - RADIUS * Along, 0, Size - 1)];
    if (index < 2 * RADIUS) {
        Line[index + LINE] = Source[clamp(at + (LINE - RADIUS) * Along, 0, Size - 1)];
    }
    GroupMemoryBarrierWithGroupSync();
    float4 sum = 0;
    for (int i = -RADIUS; i <= RADIUS; i++) {
        sum += Line[index + RADIUS + i] * weights[abs(i)];
    }
    Blurred[at] = sum;
}

// --- A bitonic sort: steps within a block go through group memory ---

#define BLOCK 512

RWStructuredBuffer<uint> Keys : register(u1);
groupshared uint Block[BLOCK];

uint Hash(uint value)
{
    value = (value ^ value >> 16) * 2246822519;
    value = (value ^ value >> 13) * 3266489917;
    return value ^ value >> 16;
}

[numthreads(BLOCK, 1, 1)]
void Shuffle(uint id : SV_DispatchThreadID)
{
    Keys[id] = Hash(id + Seed);
}

[numthreads(BLOCK, 1, 1)]
void MergeNear(uint id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    Block[index] = Keys[id];
    GroupMemoryBarrierWithGroupSync();
    for (uint gap = Gap; gap > 0; gap >>= 1) {
        uint own = Block[index];
        uint other = Block[index ^ gap];
        bool takesLess = ((index & gap) == 0) == ((id & Run) == 0);
        GroupMemoryBarrierWithGroupSync();
        Block[index] = takesLess ? min(own, other) : max(own, other);
        GroupMemoryBarrierWithGroupSync();
    }
    Keys[id] = Block[index];
}

[numthreads(BLOCK / 2, 1, 1)]
void MergeFar(uint id : SV_DispatchThreadID)
{
    uint first = (id & ~(Gap - 1)) * 2 + (id & (Gap - 1));
    uint a = Keys[first];
    uint b = Keys[first + Gap];
    if ((a > b) == ((first & Run) == 0)) {
        Keys[first] = b;
        Keys[first + Gap] = a;
    }
}

// --- Particles that fall about four wells, and bounce ---

struct Particle {
    float3 position;
    float age;
    float3 velocity;
    float life;
};

RWStructuredBuffer<Particle> Particles : register(u2);

[numthreads(256, 1, 1)]
void Move(uint id : SV_DispatchThreadID)
{
    const float step = 1 / 60.0;
    Particle particle = Particles[id];
    if (particle.age >= particle.life) {
        uint bits = Hash(id + Seed);
        float3 random = uint3(bits, bits >> 10, bits >> 20) % 1024 / 1024.0;
        particle.position = float3(0, 1, 0);
        particle.velocity = random * 4 - 2;
        particle.age = 0;
        particle.life = 0.2 + random.x;
    }
    for (int i = 0; i < 4; i++) {
        float3 toward = float3(i & 1, 0.5, i >> 1) * 2 - 1 - particle.position;
        float closeness = rsqrt(dot(toward, toward) + 0.5);
        particle.velocity += toward * (closeness * closeness * closeness * step);
    }
    particle.velocity.y -= 10 * step;
    particle.position += particle.velocity * step;
    if (particle.position.y < 0) {
        particle.position.y *= -0.5;
        particle.velocity.y *= -0.5;
    }
    particle.age += step;
    Particles[id] = particle;
}

// --- A word of a buffer in each pixel ---

ByteAddressBuffer Words : register(t1);

uint WordAt(float2 position)
{
    uint bytes;
    Words.GetDimensions(bytes);
    return Words.Load((uint(position.y) * Size.x + uint(position.x)) * 4 % bytes);
}

float4 ShowKeys(float4 position : SV_Position) : SV_Target
{
    return (WordAt(position.xy) >> uint4(24, 16, 8, 0) & 255) / 255.0;
}

float4 ShowFloats(float4 position : SV_Position) : SV_Target
{
    return 0.5 + 0.2 * asfloat(WordAt(position.xy));
}
