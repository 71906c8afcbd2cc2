# shellcheck shell=bash disable=SC2034
# Shared by the scripts for Windows: where the cache lies, how to build, and how Wine is started.

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(dirname "$scripts")

# Raise the number when setup-windows makes something different, so that caches are built afresh.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/southpaw/windows-3
prefix=$cache/prefix
wine_root=$cache/wine
wine_libraries=$wine_root/usr/lib/x86_64-linux-gnu
wine_template=$cache/home
compiler_root=$cache/vkd3d

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# build_for_linux TARGET... and build_for_windows TARGET... are run in the checkout.
build_for_linux() {
  if [[ ! -e build/CMakeCache.txt ]]; then
    cmake -S . -B build -G Ninja
  fi
  cmake --build build --parallel "$(nproc)" --target "$@"
}

build_for_windows() {
  cmake -S . -B build-windows -G Ninja --toolchain cmake/mingw-w64.cmake \
    -DSOUTHPAW_SHADERC="$checkout/build/bin/southpaw-shaderc" -DSOUTHPAW_WINDOWS_PREFIX="$prefix" \
    -DSOUTHPAW_MODEL=ON -DSOUTHPAW_BENCH=OFF -DSOUTHPAW_WERROR=ON
  cmake --build build-windows --target "$@"
}

# in_wine PROGRAM [ARGS] runs wine64 or wineserver64 with the libraries that it was built against.
# Debian's Wine aborts if TMPDIR is set.
in_wine() {
  env -u WAYLAND_DISPLAY -u TMPDIR \
    LD_LIBRARY_PATH="$wine_libraries" LOCPATH="$wine_root/usr/lib/locale" \
    LC_ALL=C.UTF-8 LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DIR="$cache/mesa" \
    VK_DRIVER_FILES="$wine_root/usr/share/vulkan/icd.d/lvp_icd.json" \
    SOUTHPAW_VKD3D="$compiler_root/usr/bin" WINEDEBUG="${WINEDEBUG:--all}" \
    WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d;d3dcompiler_47=n,b' \
    "$wine_root/usr/lib/wine/$1" "${@:2}"
}

# Direct3D needs a display even when nothing is shown.
start_display() {
  local number
  mkfifo "$WINEPREFIX/display"
  Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1920x1200x24 \
    3>"$WINEPREFIX/display" </dev/null >/dev/null 2>&1 &
  display_process=$!
  read -r number <"$WINEPREFIX/display" || fail "Xvfb did not start"
  export DISPLAY=:$number
}

stop_session() {
  in_wine wineserver64 --kill || true
  in_wine wineserver64 --wait || true
  if [[ -n ${display_process-} ]]; then
    kill "$display_process" 2>/dev/null || true
  fi
  rm -rf "$SOUTHPAW_WINE_SESSION"
}

# Starts a Wine server, and a virtual display if there is no display, that last until the calling
# script exits. Each session has its own registry, so that several can run on different displays.
start_session() {
  WINEPREFIX=$(mktemp -d -t southpaw-wine.XXXXXX)
  export WINEPREFIX SOUTHPAW_WINE_SESSION=$WINEPREFIX
  trap stop_session EXIT
  cp -a "$wine_template"/{*.reg,.update-timestamp,dosdevices} "$WINEPREFIX"
  ln -s "$wine_template/drive_c" "$WINEPREFIX"
  if [[ -z ${DISPLAY-} ]]; then
    start_display
  fi
  # Wine's services inherit the streams of the first program, and would hold a caller's pipe open.
  {
    in_wine wineserver64 --persistent
    in_wine wine64 cmd /c exit
  } </dev/null >"$WINEPREFIX/log" 2>&1 || fail "Wine did not start: $(<"$WINEPREFIX/log")"
}
