// Empties an indirect dispatch that has too many groups. Direct3D skips one, but Vulkan leaves it
// undefined.
static const uint MAX_GROUPS = 65535;

RWByteAddressBuffer arguments : register(u0);

[numthreads(1, 1, 1)]
void Limit()
{
    if (any(arguments.Load3(0) > MAX_GROUPS)) {
        arguments.Store3(0, uint3(0, 0, 0));
    }
}
