int count;
int search(int from)
{
    [loop] while (from < count) {
        if (from & 4) return from;
        from += 3;
    }
    return -1;
}
float4 PS(float4 p : SV_Position, bool front : SV_IsFrontFace, out float z : SV_Depth) : SV_Target
{
    float4 sum = 0;
    [unroll] for (int i = 0; i < 4; i++) {
        if (i == count) continue;
        sum[i] += front ? ddx(p.y) : search(p.x);
    }
    do {
        switch (uint(sum.x) >> 1) {
        case 0:
        case 1: sum.yx = sum.xy; break;
        case 2: discard; break;
        default: clip(sum - 1); break;
        }
        [branch] if (any(sum > 9) || !front) break; else --sum.w;
    } while (sum.w > 0);
    z = saturate(sum.z);
    return sum;
}
