# shellcheck shell=bash disable=SC2034
# Shared by setup-web, build-web and test-web: where the cache lies, and how CMake is pointed at it.

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(dirname "$scripts")

# Raise the number when setup-web makes something different, so that caches are built afresh.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/southpaw/web-1
prefix=$cache/prefix

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Sets `toolchain` to CMake's options. Emscripten must be installed.
choose_toolchain() {
  local clang
  clang=$(em-config LLVM_ROOT)/clang-$(em-config CLANG_ADD_VERSION)
  toolchain=(--toolchain "$checkout/cmake/emscripten.cmake" -DSOUTHPAW_WEB_PREFIX="$prefix"
    -DSOUTHPAW_CLANG_COMMAND="$clang $(emcc -pthread --cflags)")
}
