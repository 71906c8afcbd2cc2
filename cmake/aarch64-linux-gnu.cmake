# Toolchain file: cross-compiles for ARM64 Linux with Debian's compiler, and runs programs under
# qemu-user. Add the folders of any ARM64 libraries to CMAKE_FIND_ROOT_PATH.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu)

list(APPEND CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

list(TRANSFORM CMAKE_FIND_ROOT_PATH APPEND /usr/lib/aarch64-linux-gnu/pkgconfig OUTPUT_VARIABLE folders)
list(JOIN folders : folders)
set(ENV{PKG_CONFIG_LIBDIR} ${folders})
set(ENV{PKG_CONFIG_PATH} "")
