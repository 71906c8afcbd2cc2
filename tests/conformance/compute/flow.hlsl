// Each thread has eight words of its own. flow.c has the same functions in C.
cbuffer Constants : register(b0) { uint mode; uint turns; };
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint> words : register(u0);

#define OWN(n) words[id.x * 8 + (n)]

[numthreads(40, 1, 1)]
void Branches(uint3 id : SV_DispatchThreadID)
{
    uint bits = source[id.x];
    uint before = OWN(0);
    if (bits & 1) {
        OWN(0) = 1;
    } else if (mode == 0) {
        OWN(0) = 2;
    }
    OWN(1) = before + OWN(0);
    if (mode == 1) {
        OWN(2) = 3;
        if (bits & 2) {
            return;
        }
    }
    switch (bits >> 2 & 3) {
    case 0:
        OWN(3) = 4;
        break;
    case 1:
    case 2:
        if (bits & 16) {
            return;
        }
        OWN(4) = OWN(1);
        break;
    default:
        OWN(5) = before;
        break;
    }
    OWN(6) += 1;
}

bool spend(uint3 id, uint amount)
{
    if (OWN(7) % 4 == amount % 4) {
        return false;
    }
    OWN(7) += amount;
    return true;
}

[numthreads(40, 1, 1)]
void Loops(uint3 id : SV_DispatchThreadID)
{
    uint bits = source[id.x];
    for (uint i = 0; i < turns; i++) {
        if (bits >> i & 1) {
            continue;
        }
        OWN(0) += i;
        for (uint k = 0; k < bits % 5; k++) {
            OWN(1 + k) = OWN(1 + k) * 3 + OWN(0);
            if ((bits >> (k + i)) % 16 == 0) {
                return;
            }
        }
        if (!spend(id, bits >> i)) {
            break;
        }
    }
    [allow_uav_condition] while (OWN(5) % 7 != bits % 7) {
        OWN(5)++;
    }
    OWN(6) = 0;
}

[numthreads(40, 1, 1)]
void LongLoop(uint3 id : SV_DispatchThreadID)
{
    uint sum = 0;
    for (uint i = 0; i < turns + id.x; i++) {
        sum = sum * 3 + i;
    }
    words[id.x] = sum;
}
