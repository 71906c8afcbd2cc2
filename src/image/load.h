// Loading, with the choices that the public calls make for you.
#ifndef SP_IMAGE_LOAD_H
#define SP_IMAGE_LOAD_H

#include <southpaw/image.h>

// sp_image_load_memory() with no warnings. With `precise`, as sp_image_load_precise().
sp_image *sp_image_decode(const uint8_t *file, size_t size, bool precise);

// sp_image_load() or sp_image_load_precise(), with warnings sent to `logger`, or to stderr.
sp_image *sp_image_load_logged(const char *path, bool precise, const sp_logger *logger);

#endif
