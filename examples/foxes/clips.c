// The fox's clips. Each is a formula for one cycle, written down as keys.
#include "fox.h"

enum {
    KEYS = 25
};

typedef struct gait {
    const char *name;
    float seconds;
    float stride;   // How far the legs swing, in radians.
    float steps[4]; // When in the cycle: left and right fore, left and right hind.
    float bound;    // How much it leaps, and bends its back.
    float wag;
    float glance;
} gait;

static const gait GAITS[CLIPS] = {
    {"Rest", 3, .wag = 0.3f, .glance = 0.1f},
    {"Walk", 0.9f, 0.42f, {0, 0.5f, 0.55f, 0.05f}, .wag = 0.15f},
    {"Run", 0.55f, 0.85f, {0, 0.1f, 0.5f, 0.6f}, .bound = 1},
    {"Look", 4, .glance = 0.5f},
};

static float wave(float turns)
{
    return sp_sin(2 * SP_PI * turns);
}

// A leg folds while it swings forward.
static void swing_legs(const gait *of, float phase, sp_vec3 angles[JOINTS])
{
    for (int leg = 0; leg < 4; leg++) {
        int top = (leg < 2 ? SHOULDER : THIGH) + leg % 2;
        float swing = of->stride * wave(phase + of->steps[leg]);
        float fold = of->stride * sp_clamp(-wave(phase + of->steps[leg] + 0.25f), 0, 1);
        angles[top].x = swing + (leg < 2 ? -0.4f : 0.3f) * fold;
        angles[top + 2].x = (leg < 2 ? 1.7f : -1.1f) * fold;
        angles[top + 4].x = 1.2f * fold - 0.4f * swing;
    }
}

// Gives each joint's pitch, yaw and roll.
static void pose(const gait *of, float phase, sp_vec3 angles[JOINTS])
{
    float arch = of->bound * wave(phase);
    float glance = of->glance * wave(phase);
    angles[HIPS].x = -0.14f * arch + 0.06f * of->bound * wave(phase + 0.25f);
    angles[SPINE].x = angles[CHEST].x = 0.12f * arch;
    angles[NECK] = (sp_vec3){0.3f * of->stride - 0.1f * arch, glance, 0};
    angles[HEAD] = (sp_vec3){-0.25f * of->stride, glance, 0.4f * glance};
    for (int i = 0; i < 3; i++) {
        float lag = wave(phase - 0.16f * (float)i);
        angles[TAIL + i] = (sp_vec3){0.2f * of->bound * lag + 0.2f, of->wag * lag, 0};
    }
    angles[EAR].x = angles[EAR + 1].x = of->stride * (0.15f * wave(phase + 0.3f) - 0.3f);
    swing_legs(of, phase, angles);
}

static sp_clip create_clip(sp_scene *scene, const gait *of)
{
    float times[KEYS];
    sp_quat rotations[JOINTS][KEYS];
    sp_vec3 hips[KEYS];
    float breaths[KEYS];
    for (int key = 0; key < KEYS; key++) {
        float phase = (float)key / (KEYS - 1);
        times[key] = phase * of->seconds;
        sp_vec3 angles[JOINTS] = {0};
        pose(of, phase, angles);
        for (int i = 0; i < JOINTS; i++) {
            rotations[i][key] = sp_quat_from_euler(angles[i].x, angles[i].y, angles[i].z);
        }
        hips[key] = (sp_vec3)HIPS_AT_REST;
        hips[key].y += of->bound * (0.05f - 0.07f * wave(phase));
        hips[key].y += of->stride * 0.025f * (wave(2 * phase + 0.25f) - 1);
        breaths[key] = wave(phase);
    }
    sp_track tracks[JOINTS + 2] = {
        {HIPS, SP_TRACK_POSITION, SP_CURVE_LINEAR, KEYS, times, (float *)hips},
        {BODY, SP_TRACK_WEIGHTS, SP_CURVE_LINEAR, KEYS, times, breaths, .weight_count = 1},
    };
    for (int i = 0; i < JOINTS; i++) {
        tracks[2 + i] =
            (sp_track){i, SP_TRACK_ROTATION, SP_CURVE_LINEAR, KEYS, times, (float *)rotations[i]};
    }
    return sp_clip_create(scene, &(sp_clip_desc){of->name, tracks, JOINTS + 2});
}

bool fox_create_clips(sp_scene *scene, sp_clip clips[CLIPS])
{
    bool created = true;
    for (int i = 0; created && i < CLIPS; i++) {
        clips[i] = create_clip(scene, &GAITS[i]);
        created = clips[i].id != 0;
    }
    return created;
}
