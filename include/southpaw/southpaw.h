// All of Southpaw.
#ifndef SOUTHPAW_SOUTHPAW_H
#define SOUTHPAW_SOUTHPAW_H

#include <southpaw/animation.h>
#include <southpaw/app.h>
#include <southpaw/atlas.h>
#include <southpaw/audio.h>
#include <southpaw/base.h>
#include <southpaw/billboard.h>
#include <southpaw/camera.h>
#include <southpaw/collision.h>
#include <southpaw/compute.h>
#include <southpaw/controller.h>
#include <southpaw/easing.h>
#include <southpaw/environment.h>
#include <southpaw/files.h>
#include <southpaw/geometry.h>
#include <southpaw/gfx.h>
#include <southpaw/image.h>
#include <southpaw/imgui.h>
#include <southpaw/input.h>
#include <southpaw/lines.h>
#include <southpaw/math.h>
#include <southpaw/mesh.h>
#include <southpaw/model.h>
#include <southpaw/mover.h>
#include <southpaw/parts.h>
#include <southpaw/pbr.h>
#include <southpaw/pipeline.h>
#include <southpaw/random.h>
#include <southpaw/scene.h>
#include <southpaw/shader.h>
#include <southpaw/sky.h>
#include <southpaw/sprite.h>
#include <southpaw/terrain.h>
#include <southpaw/text.h>
#include <southpaw/tilemap.h>
#include <southpaw/trace.h>
#include <southpaw/transfer.h>

#endif
