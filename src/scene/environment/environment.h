// An environment's record.
#ifndef SP_SCENE_ENVIRONMENT_ENVIRONMENT_H
#define SP_SCENE_ENVIRONMENT_ENVIRONMENT_H

#include <southpaw/environment.h>

// The first four are in the order of their registers in hlsl/environment.hlsli.
typedef enum sp_environment_map {
    SP_ENVIRONMENT_RADIANCE,
    SP_ENVIRONMENT_DIFFUSE,
    SP_ENVIRONMENT_SHEEN,
    SP_ENVIRONMENT_ALBEDO,
    SP_ENVIRONMENT_SKY, // The image itself, with mips. The studio has none.
    SP_ENVIRONMENT_MAP_COUNT,
} sp_environment_map;

struct sp_environment {
    sp_device *device;
    int users;        // Its maker until it is destroyed, and each scene that has it.
    float unit;       // The light that 1 stands for in its maps.
    int skipped_mips; // The sharpest ones that its radiance lacks.
    sp_texture maps[SP_ENVIRONMENT_MAP_COUNT];
};

sp_environment *sp_studio_create(sp_device *device);

// For a scene's sky, whose light the shaders compute. Its only map is the albedo table.
sp_environment *sp_open_air_create(sp_device *device);

// The texels of SceneAlbedoTable.
sp_image *sp_albedo_table(void);

#endif
