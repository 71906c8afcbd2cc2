cbuffer Frame : register(b1)
{
    column_major float4x3 bones[2] : packoffset(c0);
    row_major int2x2 turn : packoffset(c6);
    float scale : packoffset(c8.y);
};
struct Out { float4 p : SV_Position; nointerpolation int2 cell : CELL; float2x2 m : TEXCOORD1; };
Out VS(float3 p : POSITION, uint bone : BLENDINDICES, uint id : SV_InstanceID)
{
    Out o = (Out)0;
    matrix<float, 3, 3> m = transpose((float3x3)bones[bone]);
    m._m01_m10 = m._11_22 * determinant(m);
    o.p = float4(mul(m, normalize(p)) + cross(m[id], reflect(p, scale)), pow(scale, 3));
    o.cell = mul(turn, int2(firstbithigh(id), asint(scale) % 7));
    sincos(scale, o.m[0].x, o.m[1][1]);
    o.m = lerp(o.m, abs(turn), smoothstep(0, 1, f16tof32(id)));
    return o;
}
