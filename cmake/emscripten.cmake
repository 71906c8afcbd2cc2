# Toolchain file: cross-compiles for the web with Debian's Emscripten. SOUTHPAW_WEB_PREFIX is the
# folder of cross-built libraries, by default the one that scripts/setup-web fills.
get_filename_component(southpaw_scripts ${CMAKE_CURRENT_LIST_DIR}/../scripts ABSOLUTE)
if(NOT SOUTHPAW_WEB_PREFIX)
  execute_process(COMMAND ${southpaw_scripts}/setup-web --prefix
    OUTPUT_VARIABLE prefix OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(SOUTHPAW_WEB_PREFIX ${prefix} CACHE PATH "Libraries built for the web")
endif()
# Given the versions, Emscripten's own file does not start emcc to ask for them at every probe.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SOUTHPAW_WEB_PREFIX SOUTHPAW_CLANG_COMMAND
  EMSCRIPTEN_VERSION CMAKE_C_COMPILER_VERSION CMAKE_CXX_COMPILER_VERSION CMAKE_AR CMAKE_RANLIB)
list(APPEND CMAKE_FIND_ROOT_PATH ${SOUTHPAW_WEB_PREFIX})

set(CMAKE_CROSSCOMPILING_EMULATOR ${southpaw_scripts}/node-run)
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
set(ENV{PKG_CONFIG_LIBDIR} ${SOUTHPAW_WEB_PREFIX}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")

foreach(language C CXX)
  # Memory can be shared only if every object was compiled for threads.
  set(CMAKE_${language}_FLAGS_INIT "-pthread -msimd128")
  # The linker's scripts use Debian's modules, where a Node from elsewhere does not look.
  set(CMAKE_${language}_LINKER_LAUNCHER env NODE_PATH=/usr/share/nodejs)
  # emcc takes longer to start than most files take to compile. Our scripts pass the command that
  # it would run, which knows none of its -s options.
  if(SOUTHPAW_CLANG_COMMAND)
    set(CMAKE_${language}_COMPILE_OBJECT
      "${SOUTHPAW_CLANG_COMMAND} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
  endif()
endforeach()
