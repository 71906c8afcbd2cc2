// The back end for a picture that is drawn with no window.
#ifndef SOUTHPAW_TOOL_BACKEND_H
#define SOUTHPAW_TOOL_BACKEND_H

#include <southpaw/gfx.h>

// `asked`; or the CPU, if nothing names another and the machine plainly has no GPU.
sp_backend backend_for_still(sp_backend asked, const char *adapter);

#endif
