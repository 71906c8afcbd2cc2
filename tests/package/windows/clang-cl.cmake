# Toolchain file: Clang in the part of Visual C++, with runtime/ in place of the Windows SDK.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
find_program(CMAKE_C_COMPILER NAMES clang-cl clang-cl-14 REQUIRED)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# /GS needs Microsoft's static library.
set(CMAKE_C_FLAGS_INIT "/W4 /WX -Wno-missing-field-initializers /GS- -imsvc\"${CMAKE_CURRENT_LIST_DIR}/runtime\"")
set(CMAKE_EXE_LINKER_FLAGS_INIT "/nodefaultlib /manifest:no")
