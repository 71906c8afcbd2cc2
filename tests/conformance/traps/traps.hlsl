// Shaders for which glslc alone would differ from Direct3D 11. Most write one result to each pixel
// of a row.

float4 Cover(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1);
}

// --- Packing ---

struct Item {
    float3 direction;
    float2 range;
};

cbuffer Tight : register(b0) {
    float a[3];
    float3 b;
    float c;
    float3x3 rotation;
    float after_matrix;
    Item items[2];
    Item item;
    float2 after_struct;
    int whole;
    bool flag;
    float last;
};

cbuffer Matrices : register(b1) {
    float4x3 rows;
    column_major float4x3 columns;
};

#pragma pack_matrix(column_major)
cbuffer Placed : register(b2) {
    float late : packoffset(c3.w);
    float2x2 small : packoffset(c0);
    float2 beside : packoffset(c1.z);
};
#pragma pack_matrix(row_major)

float2 loose;

float4 Packing(float4 position : SV_Position) : SV_Target
{
    int x = position.x;
    switch (x) {
    case 0: return float4(a[0], a[1], a[2], b.x);
    case 1: return float4(b.yz, c, after_matrix);
    case 2: return float4(rotation[2], rotation._12);
    case 3: return float4(items[x - 2].direction.z, items[x - 2].range, item.range.y);
    case 4: return float4(after_struct, whole, flag);
    case 5: return float4(last, loose, late);
    default: return float4(small._12, small._21, beside);
    }
}

float4 Majors(float4 position : SV_Position) : SV_Target
{
    int x = position.x;
    switch (x) {
    case 0: return mul(float4(1, 10, 100, 1000), rows).xyzz;
    case 1: return mul(float4(1, 10, 100, 1000), columns).xyzz;
    case 2: return float4(rows[x], rows[x + 1][x - 1]);
    default: return float4(columns[x - 1], columns[x][x - 2]);
    }
}

float4 OutOfRange(float4 position : SV_Position) : SV_Target
{
    int index = (int(position.x) - 1) * 100000000;
    float local[3] = {a[0], a[1], a[2]};
    return float4(a[index], local[index], b[index], items[index].range.x);
}

// --- Arithmetic ---

cbuffer Operands : register(b0) {
    float4 real;
    int4 integer;
};

float Remainder(int dividend, int divisor)
{
    return dividend % divisor;
}

float4 Arithmetic(float4 position : SV_Position) : SV_Target
{
    static const float table[5] = {10, 11, 12, 13, 14};
    int seven = -7;
    switch (int(position.x)) {
    case 0: return float4(fmod(real.x, real.y), fmod(-real.x, -real.y), real.x % real.y, 0);
    case 1: return float4(fmod(-1.5, 1), -1.5 % 1.0, fmod(float2(-2.5, 2.5), 2));
    case 2: return float4(integer.x % integer.y, -integer.x % -integer.y, integer.x % 4, integer.x / integer.y);
    case 3: return float4(Remainder(-7, 3), -7 % 3, seven % 4, table[seven % 3 + 2]);
    case 4: return float4(int(real.z), uint(real.z), int(real.w) == 0x7FFFFFFF, uint(real.x));
    case 5: return float4(uint(integer.y) / uint(integer.z) == ~0u, uint(integer.y) % uint(integer.z) == ~0u, 1 << integer.w, -8 >> integer.w);
    default: return float4(round(real.x - 1), round(real.x), isnan(real.z), isinf(real.z));
    }
}

float4 Products(float4 position : SV_Position) : SV_Target
{
    float2x2 m = float2x2(real);
    const float2x2 n = float2x2(5, 6, 7, 8);
    float2x2 assigned = m;
    assigned *= n;
    float2x2 both = mul(m * n, mul(m, n)) * m;
    switch (int(position.x)) {
    case 0: return float4((m * n)[0], assigned[1]);
    case 1: return float4(mul(m, n)[0], mul(m, n)[1]);
    case 2: return float4(both[0], both[1]);
    case 3: return lit(real.x, real.y, real.z);
    case 4: return float4(ldexp(real.zw, real.xy), mad(integer.xy, integer.z, integer.w));
    default: return float4((n * n)[0], (n * (float2x2(1, 2, 3, 4)))[1]);
    }
}

float4 Swizzles(float4 position : SV_Position) : SV_Target
{
    float4x3 m[1] = {rows};
    float4x3 changed = rows;
    changed._41_43 += 10;
    changed._m00_m11 = float2(20, 21);
    switch (int(position.x)) {
    case 0: return float4(rows._31_32_33, 0);
    case 1: return m[0]._m00_m11_m22_m31;
    case 2: return float4(transpose(rows)._12_21 * 2, -(rows + rows)._13_23);
    default: return float4(changed._41_43, changed._11_22);
    }
}

// --- Registers ---

Texture2D first : register(t0);
Texture2D pair[2];
SamplerState point_sampler : register(s0);

float4 Registers(float4 position : SV_Position) : SV_Target
{
    float2 uv = float2(0.4, 0.5);
    return float4(real.y, first.Sample(point_sampler, uv).r, pair[0].Sample(point_sampler, uv).r,
                  pair[1].Sample(point_sampler, uv).r);
}

// --- Linkage and system values ---

struct Written {
    float4 color : COLOR;
    float2 uv[2] : TEXCOORD1;
    float4 position : SV_Position;
    nointerpolation float2x2 basis : Basis;
    uint number : NUMBER;
    float3 unread : UNREAD;
};

Written Writer(uint id : SV_VertexID)
{
    Written output;
    output.position = Cover(id) * 4;
    output.color = float4(1, 2, 3, 4);
    output.uv[0] = float2(5, 6);
    output.uv[1] = float2(7, 8);
    output.basis = float2x2(9, 10, 11, 12);
    output.number = 13;
    output.unread = 0;
    return output;
}

float4 Reader(uint number : NUMBER, nointerpolation float2 row : BASIS1, float2 uv : TEXCOORD2,
              float2 color : color0) : SV_Target
{
    return float4(number, row.x, uv.y, color.y);
}

float4 Position(float4 position : SV_Position) : SV_Target
{
    return position;
}

// Each vertex is a point, in the column that its data gives.
void Points(float column : COLUMN, float tag : TAG, uint vertex : SV_VertexID,
            uint instance : SV_InstanceID, out nointerpolation float4 ids : IDS,
            out float4 position : SV_Position)
{
    position = float4((column + 0.5) / 4 - 1, 0, 0, 1);
    ids = float4(vertex, instance, tag, 1);
}

float4 ShowIds(nointerpolation float4 ids : IDS) : SV_Target
{
    return ids;
}
