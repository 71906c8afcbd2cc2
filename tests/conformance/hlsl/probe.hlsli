// What the shaders of these tests are given; see probe.h.

cbuffer Probe : register(b0)
{
    int Case;
    uint Three; // A uniform value that the compiler cannot know.
    float4 Numbers[8];
};

Texture2D Operands : register(t0);

static const int Side = 16;

// Sets `result` if this is the chosen case.
#define TRY(value) if (chosen == number) { result = value; } number++;

float4 Operand(int2 pixel, int which)
{
    return Operands.Load(int3(pixel.x, pixel.y + Side * which, 0));
}
