// All of Southpaw.
#ifndef SOUTHPAW_SOUTHPAW_H
#define SOUTHPAW_SOUTHPAW_H

#include <southpaw/app.h>
#include <southpaw/base.h>
#include <southpaw/gfx.h>
#include <southpaw/image.h>
#include <southpaw/input.h>
#include <southpaw/math.h>
#include <southpaw/pipeline.h>

#endif
