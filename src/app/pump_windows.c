// While a window is dragged or resized, or its menu is open, Windows runs a message loop of its own
// and does not return from it. The program's loop is its own too, so there is no frame to call from
// inside. Messages are pumped on a fiber instead, which a timer leaves in the middle of that loop,
// and which each frame takes up again.
#include "app/sdl.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <windows.h>

// GCC 12 takes the segment offset that GetCurrentFiber() reads for an address next to null.
#pragma GCC diagnostic ignored "-Warray-bounds"

enum {
    TIMER = 0x5350, // Unlike SDL's.
    GAMEPAD_MILLISECONDS = 4
};

static const wchar_t property[] = L"Southpaw's pump";

struct sp_pump {
    HWND window;
    WNDPROC sdl_procedure;
    void *fiber;
    void *caller;
    bool made_caller; // The thread was no fiber before.
    bool suspended;   // The fiber is inside one of Windows' loops.
};

static void WINAPI run_fiber(void *user)
{
    sp_pump *pump = user;
    for (;;) {
        SDL_PumpEvents();
        KillTimer(pump->window, TIMER);
        pump->suspended = false;
        SwitchToFiber(pump->caller);
    }
}

static LRESULT CALLBACK take_message(HWND window, UINT message, WPARAM word, LPARAM number)
{
    sp_pump *pump = GetPropW(window, property);
    if (message == WM_TIMER && word == TIMER) {
        // The program may run a loop too, as a message box does.
        if (GetCurrentFiber() == pump->fiber) {
            pump->suspended = true;
            SwitchToFiber(pump->caller);
        }
        return 0;
    }
    if (message == WM_ENTERSIZEMOVE || message == WM_ENTERMENULOOP) {
        SetTimer(window, TIMER, USER_TIMER_MINIMUM, NULL);
    }
    // A press on the title waits for the mouse to move before the drag begins, and heeds no timer.
    if (message == WM_NCLBUTTONDOWN && word == HTCAPTION) {
        POINT place = {(short)LOWORD(number), (short)HIWORD(number)};
        ScreenToClient(window, &place);
        PostMessageW(window, WM_MOUSEMOVE, 0, MAKELPARAM(place.x, place.y));
    }
    return CallWindowProcW(pump->sdl_procedure, window, message, word, number);
}

// Returns the procedure that the window had.
static WNDPROC set_procedure(HWND window, WNDPROC procedure)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows keeps it as a number.
    return (WNDPROC)SetWindowLongPtrW(window, GWLP_WNDPROC, (LONG_PTR)procedure);
}

bool sp_pump_start(sp_desktop_window *window)
{
    HWND handle = window->for_device.hwnd;
    if (!handle) {
        return true;
    }
    sp_pump *pump = window->pump = sp_alloc(1, sizeof *pump);
    if (!pump) {
        return false;
    }
    pump->window = handle;
    pump->made_caller = ConvertThreadToFiberEx(NULL, FIBER_FLAG_FLOAT_SWITCH) != NULL;
    pump->fiber = CreateFiberEx(0, 0, FIBER_FLAG_FLOAT_SWITCH, run_fiber, pump);
    if (!IsThreadAFiber() || !pump->fiber || !SetPropW(handle, property, pump)) {
        return sp_fail("out of memory for the window's messages");
    }
    pump->sdl_procedure = set_procedure(handle, take_message);
    return true;
}

static void resume(sp_pump *pump)
{
    pump->caller = GetCurrentFiber();
    SwitchToFiber(pump->fiber);
}

void sp_pump_stop(sp_desktop_window *window)
{
    sp_pump *pump = window->pump;
    if (!pump) {
        return;
    }
    // The kernel has calls open on the fiber's stack, so it must return from them.
    while (pump->suspended) {
        SendMessageW(pump->window, WM_CANCELMODE, 0, 0);
        PostMessageW(pump->window, WM_KEYDOWN, VK_ESCAPE, 0);
        resume(pump);
    }
    if (pump->sdl_procedure) {
        set_procedure(pump->window, pump->sdl_procedure);
    }
    RemovePropW(pump->window, property);
    if (pump->fiber) {
        DeleteFiber(pump->fiber);
    }
    if (pump->made_caller) {
        ConvertFiberToThread();
    }
    free(pump);
}

void sp_pump_messages(sp_desktop_window *window)
{
    if (!window->pump) {
        SDL_PumpEvents();
        return;
    }
    resume(window->pump);
    if (window->pump->suspended) {
        SDL_GameControllerUpdate();
    }
}

// SDL's own wait would pump outside the fiber. Gamepads send no messages.
bool sp_pump_wait(sp_desktop_window *window, int milliseconds)
{
    if (!window->pump) {
        return SDL_WaitEventTimeout(NULL, milliseconds);
    }
    Uint64 end = SDL_GetTicks64() + (Uint64)milliseconds;
    for (;;) {
        sp_pump_messages(window);
        Uint64 now = SDL_GetTicks64();
        bool has_event = SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        if (has_event || (milliseconds >= 0 && now >= end)) {
            return has_event;
        }
        DWORD sleep = milliseconds < 0 ? INFINITE : (DWORD)(end - now);
        if (SDL_NumJoysticks() > 0 && sleep > GAMEPAD_MILLISECONDS) {
            sleep = GAMEPAD_MILLISECONDS;
        }
        MsgWaitForMultipleObjectsEx(0, NULL, sleep, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
    }
}
