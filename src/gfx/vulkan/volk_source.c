// volk declares what it needs of Windows by itself, so it cannot share a file with <windows.h>.
#include "gfx/vulkan/loader.h"

#include <volk.c> // NOLINT(bugprone-suspicious-include): the package has no library.
