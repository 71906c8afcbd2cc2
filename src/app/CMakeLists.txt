find_package(SDL2 2.26 REQUIRED CONFIG)
target_sources(southpaw_core PRIVATE
  app.c arguments.c clipboard.c clock.c frame.c gamepads.c options.c sound_frames.c
  trace.c window.c window_events.c)
sp_link_core(PRIVATE SDL2::SDL2 $<$<BOOL:${WIN32}>:shell32>)
target_sources(southpaw PRIVATE saves.c)
if(SOUTHPAW_AUDIO)
  target_sources(southpaw PRIVATE sound.c sound_device.c)
endif()
