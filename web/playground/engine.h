// What worker.js and the engine call in each other. A call that fails tells "messages" why.
#ifndef SOUTHPAW_PLAYGROUND_ENGINE_H
#define SOUTHPAW_PLAYGROUND_ENGINE_H

#include <stdbool.h>
#include <stdint.h>

// It lasts as long as its worker.
typedef struct playground playground;

playground *playground_create(void);

// Tells the compiler's "messages", and the names of the "textures" that the shader uses and of its
// "constants". A failure keeps the last good shader.
bool playground_compile(playground *engine);

void playground_set_moment(playground *engine, double time, int width, int height, double mouse_x,
                           double mouse_y, bool left, bool right);

// Returns opaque RGBA8 pixels, which are valid until the next call.
const uint8_t *playground_draw(playground *engine);

// Tells the "values" and the "history" of a pixel, which must be in the picture.
bool playground_inspect(playground *engine, int x, int y);

// In imports.js: adds a text to a list of the worker's answer.
void tell_page(const char *list, const char *text);

#endif
