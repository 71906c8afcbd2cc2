// Prints the cbuffer's size as the header and the compiled shader each give it.
#include "fill.hlsl.h"

#include <southpaw/runtime/shader.h>
#include <stdio.h>

int main(void)
{
    printf("%zu %u", sizeof(my_fill_Colors), my_fill_PS.constant_sizes[my_fill_Colors_slot]);
    return 0;
}
