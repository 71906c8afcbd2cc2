# Toolchain file: cross-compiles for 64-bit Windows with MinGW-w64. SOUTHPAW_WINDOWS_PREFIX is the
# folder of cross-built libraries, by default the one that scripts/setup-windows fills.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Programs then need no DLL beside them.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

get_filename_component(southpaw_scripts ${CMAKE_CURRENT_LIST_DIR}/../scripts ABSOLUTE)
set(CMAKE_CROSSCOMPILING_EMULATOR ${southpaw_scripts}/wine-run)

if(NOT SOUTHPAW_WINDOWS_PREFIX)
  execute_process(COMMAND ${southpaw_scripts}/setup-windows --prefix
    OUTPUT_VARIABLE prefix OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(SOUTHPAW_WINDOWS_PREFIX ${prefix} CACHE PATH "Libraries built for Windows")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SOUTHPAW_WINDOWS_PREFIX)

set(CMAKE_FIND_ROOT_PATH ${SOUTHPAW_WINDOWS_PREFIX} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${SOUTHPAW_WINDOWS_PREFIX}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
