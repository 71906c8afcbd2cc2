#include "app/sdl.h"
#include "input/names.h"

#include <math.h>

_Static_assert((int)SDL_CONTROLLER_BUTTON_DPAD_RIGHT == (int)SP_GAMEPAD_RIGHT &&
                   (int)SDL_CONTROLLER_AXIS_TRIGGERRIGHT == (int)SP_GAMEPAD_RIGHT_TRIGGER,
               "buttons and axes are numbered as in SDL");

// The slot that holds a controller, or -1. NULL finds the lowest free slot.
static int find_slot(const sp_gamepads *gamepads, const SDL_GameController *controller)
{
    for (int slot = 0; slot < SP_MAX_GAMEPADS; slot++) {
        if (gamepads->slots[slot] == controller) {
            return slot;
        }
    }
    return -1;
}

static int find_instance(const sp_gamepads *gamepads, SDL_JoystickID instance)
{
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(instance);
    return controller ? find_slot(gamepads, controller) : -1;
}

// Returns the new gamepad's slot, or -1.
static int plug_in(sp_gamepads *gamepads, int device)
{
    int slot = find_slot(gamepads, NULL);
    if (slot < 0 || find_instance(gamepads, SDL_JoystickGetDeviceInstanceID(device)) >= 0) {
        return -1;
    }
    gamepads->slots[slot] = SDL_GameControllerOpen(device);
    return gamepads->slots[slot] ? slot : -1;
}

static int unplug(sp_gamepads *gamepads, SDL_JoystickID instance)
{
    int slot = find_instance(gamepads, instance);
    if (slot >= 0) {
        SDL_GameControllerClose(gamepads->slots[slot]);
        gamepads->slots[slot] = NULL;
    }
    return slot;
}

bool sp_gamepads_translate(sp_gamepads *gamepads, const SDL_Event *event, sp_input *input)
{
    sp_event result = {SP_EVENT_GAMEPAD, .gamepad = -1};
    bool is_button =
        event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        result.gamepad = plug_in(gamepads, event->cdevice.which);
        result.on = true;
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        result.gamepad = unplug(gamepads, event->cdevice.which);
    } else if (is_button && event->cbutton.button < SP_GAMEPAD_BUTTON_COUNT) {
        result.kind = SP_EVENT_GAMEPAD_BUTTON;
        result.gamepad = find_instance(gamepads, event->cbutton.which);
        result.gamepad_button = event->cbutton.button;
        result.on = event->cbutton.state == SDL_PRESSED;
    } else if (event->type == SDL_CONTROLLERAXISMOTION &&
               event->caxis.axis < SP_GAMEPAD_AXIS_COUNT) {
        result.kind = SP_EVENT_GAMEPAD_AXIS;
        result.gamepad = find_instance(gamepads, event->caxis.which);
        result.gamepad_axis = event->caxis.axis;
        result.value = fmaxf((float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX, -1);
    }
    return result.gamepad < 0 || sp_input_add_event(input, &result);
}

void sp_gamepads_close(sp_gamepads *gamepads)
{
    for (int slot = 0; slot < SP_MAX_GAMEPADS; slot++) {
        if (gamepads->slots[slot]) {
            SDL_GameControllerClose(gamepads->slots[slot]);
        }
    }
}
