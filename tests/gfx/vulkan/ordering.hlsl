RWStructuredBuffer<uint> words : register(u0);
StructuredBuffer<uint> given : register(t0);

[numthreads(1, 1, 1)]
void Add()
{
    words[0] += given[0] + 1;
}
