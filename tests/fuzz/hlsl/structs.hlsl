namespace shapes {
struct Base { float2 at; float2 moved(float2 by) { return at + by; } };
struct Disc : Base { float radius[2]; void grow(); };
}
void shapes::Disc::grow() { radius[1] *= 2; }
typedef float2 pair[2];
float pick(int a, int b = 3) { return a - b; }
float pick(float3 a) { return a.z; }
void swap(inout float a, out float b) { b = a; a = 1; }
static int calls = 1;
float4 PS(float4 p : SV_Position) : SV_Target
{
    shapes::Disc discs[2] = {p, (shapes::Disc)0};
    uint i = p.x;
    discs[i].grow();
    pair q = (pair)p;
    swap(q[i].x, p[i]);
    return float4(discs[1].moved(q[0]), pick(calls++) + discs[0].radius[i], pick(p.xxw));
}
