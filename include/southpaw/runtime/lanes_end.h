// Ends the code that lanes.h began.
#if defined(__clang__) && defined(SP_LANES) && SP_LANES > 4
#pragma clang attribute pop
#endif
