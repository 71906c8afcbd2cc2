// Only Windows keeps a program waiting while its window is dragged: see pump_windows.c.
#include "app/sdl.h"

bool sp_pump_start(sp_desktop_window *window)
{
    (void)window;
    return true;
}

void sp_pump_stop(sp_desktop_window *window)
{
    (void)window;
}

void sp_pump_messages(sp_desktop_window *window)
{
    (void)window;
    SDL_PumpEvents();
}

bool sp_pump_wait(sp_desktop_window *window, int milliseconds)
{
    (void)window;
    return SDL_WaitEventTimeout(NULL, milliseconds);
}
