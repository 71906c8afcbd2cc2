# shellcheck shell=bash disable=SC2154
# Builds Southpaw's dependencies for another system, as static libraries, from Debian's sources.
# The script that sources this sets `platform` (its name), `cache`, `prefix`, `toolchain` (CMake's
# options) and `library_flags`, and hands its option --step to run_step.

# Each is a function make_NAME. The slowest come first.
# shellcheck disable=SC2034
readonly dependencies=(harfbuzz freetype jpeg webp vorbis imgui physfs fribidi cmocka cjson)

readonly keyring=/usr/share/keyrings/debian-archive-keyring.gpg
readonly work=$cache/work

# apt with its own sources and state, which leaves the machine's alone and needs no privileges.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::Etc::Preferences=/dev/null -o Dir::Etc::PreferencesParts=/dev/null \
    -o Dir::State="$work/state" -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt" \
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 -o Debug::NoLocking=true "$@"
}

# fetch_indexes [RELEASE...] lists this release's sources, and those releases' programs.
fetch_indexes() {
  local mirror release
  # shellcheck disable=SC2016
  read -r mirror release < <(apt-get indextargets --format '$(REPO_URI) $(CODENAME)' \
    'Label: Debian' 'Component: main' | sort -k 2,2) ||
    fail "apt knows no Debian mirror; run apt-get update first"
  mkdir -p "$work/state/lists/partial" "$work/apt/archives/partial"
  echo "deb-src [signed-by=$keyring] $mirror $release main" >"$work/sources.list"
  for release in "$@"; do
    echo "deb [arch=amd64 signed-by=$keyring] $mirror $release main" >>"$work/sources.list"
  done
  private_apt --error-on=any update
}

# --- The libraries ---

# build_library SOURCE_PACKAGE [CMAKE_OPTION...] builds the sources in the current folder.
build_library() {
  cmake -S "$1"-*/ -B "build-$1" -G Ninja "${toolchain[@]}" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="$library_flags -DNDEBUG" "${@:2}"
  cmake --build "build-$1" --target install
  install -D --mode=644 "$1"-*/debian/copyright "$prefix/share/licenses/$1.txt"
}

# build_listed SOURCE_PACKAGE LIBRARY SOURCES HEADERS HEADER_FOLDER [CMAKE_OPTION...] is for a package
# with no usable CMake project. SOURCES and HEADERS are CMake lists of patterns.
build_listed() {
  cp "$checkout/cmake/listed-library.cmake" "$(echo "$1"-*/)CMakeLists.txt"
  build_library "$1" -DNAME="$2" -DSOURCES="$3" -DHEADERS="$4" -DHEADER_FOLDER="$5" "${@:6}"
}

make_zlib() {
  private_apt source zlib
  build_listed zlib z 'adler32.c;*compr*.c;crc32.c;deflate.c;inf*.c;trees.c;zutil.c' 'zlib.h;zconf.h' .
}

make_png() {
  make_zlib
  private_apt source libpng1.6
  build_library libpng1.6 -DPNG_{SHARED,TESTS,EXECUTABLES,HARDWARE_OPTIMIZATIONS}=OFF -DAWK=OFF
}

# Colour emoji are PNG files inside a font.
make_freetype() {
  make_png
  private_apt source freetype
  build_library freetype -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,ZLIB}=ON -DFT_REQUIRE_PNG=ON
}

# With no exceptions or guards, it needs no C++ library.
make_harfbuzz() {
  private_apt source harfbuzz
  build_listed harfbuzz harfbuzz src/harfbuzz.cc 'src/hb*.h' harfbuzz \
    -DCMAKE_CXX_FLAGS='-DHB_NO_PRAGMA_GCC_DIAGNOSTIC -fno-exceptions -fno-rtti -fno-threadsafe-statics'
}

make_fribidi() {
  private_apt source fribidi
  # This header is the same for every system with 32-bit integers.
  cp /usr/include/fribidi/fribidi-config.h fribidi-*/lib
  sed -i '1i #define FRIBIDI_LIB_STATIC' fribidi-*/lib/fribidi-common.h
  build_listed fribidi fribidi 'lib/*.c' 'lib/fribidi*.h' fribidi \
    -DCMAKE_C_FLAGS='-DHAVE_STRINGIZE -DSTDC_HEADERS -DHAVE_STDLIB_H -DHAVE_STRING_H'
}

make_jpeg() {
  private_apt source libjpeg-turbo
  build_library libjpeg-turbo -D{ENABLE_SHARED,WITH_TURBOJPEG,WITH_SIMD}=OFF
}

make_webp() {
  private_apt source libwebp
  build_library libwebp -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP}=OFF \
    -DWEBP_BUILD_{WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF -DWEBP_{ENABLE_SIMD,USE_THREAD}=OFF
}

make_vorbis() {
  private_apt source libogg libvorbis
  build_library libogg -DINSTALL_DOCS=OFF
  build_library libvorbis
}

# Only the decoder, and as one file, which compiles in a fraction of the time that its own project
# takes. The transcoder is left out, since it needs Eigen.
make_draco() {
  private_apt source draco
  local root
  root=$(echo "$PWD"/draco-*/src)
  grep -v TRANSCODER /usr/include/draco/draco_features.h >"$root/draco/draco_features.h"
  (cd "$root" && find draco/{attributes,compression,core,mesh,metadata,point_cloud} -name '*.cc') |
    grep -vE 'test|encod|builder|equivalent|cleanup|stripifier|cycle_timer' | sort |
    sed 's/.*/#include "&"/' >"$root/whole.cc"
  build_listed draco draco src/whole.cc src/draco/draco_features.h draco \
    -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$root"
  (cd "$root" && find draco -name '*.h' -exec cp --parents --target-directory="$prefix/include" {} +)
}

make_meshoptimizer() {
  private_apt source meshoptimizer
  build_library meshoptimizer
}

make_physfs() {
  private_apt source libphysfs
  build_library libphysfs -DPHYSFS_BUILD_{SHARED,TEST}=OFF \
    -DPHYSFS_ARCHIVE_{7Z,GRP,WAD,HOG,MVL,QPAK,SLB,ISO9660,VDF}=OFF
}

make_imgui() {
  private_apt source imgui
  # A texture's handle has 64 bits, and WebAssembly's pointers have 32.
  printf '\n#ifdef __wasm32__\n#define ImTextureID ImU64\n#endif\n' >>"$(echo imgui-*/)imconfig.h"
  build_listed imgui imgui 'imgui*.cpp' 'im*.h' imgui
}

make_cjson() {
  private_apt source cjson
  build_library cjson -DENABLE_{CJSON_TEST,CUSTOM_COMPILER_FLAGS}=OFF -DENABLE_HIDDEN_SYMBOLS=ON
}

make_cmocka() {
  private_apt source cmocka
  # Its own guess at uintptr_t is wrong for WebAssembly.
  sed -i '1i #include <stdint.h>\n#define _UINTPTR_T' cmocka-*/include/cmocka.h
  build_library cmocka -DWITH_EXAMPLES=OFF -DWITH_STATIC_LIB=ON
  rm -f "$prefix/lib/libcmocka.dll.a"
}

# --- Steps ---

report_failure() {
  tail -n 30 "$work/$1.log" >&3
  echo "${0##*/}: preparing $1 failed; the whole log is $work/$1.log" >&3
}

# run_step NAME runs make_NAME in an empty folder, unless it has finished before.
run_step() {
  if [[ -e $cache/done/$1 ]]; then
    return
  fi
  echo "Preparing $1 for $platform"
  mkdir "$work/$1"
  cd "$work/$1" || exit
  exec 3>&2 >"$work/$1.log" 2>&1
  # shellcheck disable=SC2064
  trap "report_failure $1" EXIT
  "make_$1"
  trap - EXIT
  touch "$cache/done/$1"
}

# run_all_steps 'RELEASE...' STEP... The releases are those whose programs the steps download.
run_all_steps() {
  mkdir -p "$cache/done"
  exec 9>"$cache/setup.lock"
  flock 9
  if (cd "$cache/done" && ls all "${@:2}" &>/dev/null); then
    return
  fi
  rm -rf "$work"
  # shellcheck disable=SC2086
  fetch_indexes $1
  # Two at a time, so that one compiles while the other downloads or configures.
  printf '%s\n' "${@:2}" | xargs -P 2 -n 1 "$scripts/${0##*/}" --step || exit 1
  rm -rf "$work"
  touch "$cache/done/all"
}
