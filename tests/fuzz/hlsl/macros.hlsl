#ifndef AGAIN
#define AGAIN
#include "self"
#pragma pack_matrix(column_major)
#define JOIN(a, b) a##b
#define QUOTE(a) #a
#define TWICE(a) ((a) + \
                  (a))
#if defined(GIVEN) && GIVEN * 3 % 4 == (1 ? 2 : 0)
#line 40 "other.hlsl"
JOIN(float, 4) PS() : SV_Target { return TWICE(TWICE(__LINE__)) + inner; }
#elif 1
#error no
#endif
#undef TWICE
#else
/* Once. */ static const float inner = 1.5e-1f + 0x1Fu + 017 + .5h;
#endif
