# shellcheck shell=bash
# Sourced by every stage: moves to the checkout, and defines what stages share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export SOUTHPAW_REQUIRE_BACKENDS=1

# tracked PATTERN... prints the project's files that match, each ended by a zero byte.
tracked() {
  git ls-files -z -- "$@"
}

# on_all_cores COMMAND... runs it once for each zero-ended name on standard input.
on_all_cores() {
  xargs -0 -r -n 1 -P "$(nproc)" "$@"
}

# configure FOLDER [CMAKE_OPTION...] prepares a build with warnings as errors.
configure() {
  cmake -S . -B "$1" -G Ninja --log-level=WARNING -DSOUTHPAW_WERROR=ON "${@:2}"
}

# counting FOLDER COMMAND... runs a command that calls CTest on a build, and adds its cases to the
# tally of .ci/run.
counting() {
  local logs=("$1"/Testing/Temporary/LastTest{sDisabled,sFailed,}.log) status=0
  rm -f "${logs[@]}"
  "${@:2}" || status=$?
  if [[ -e ${logs[2]} ]]; then
    touch "${logs[@]}"
    awk -f .ci/count-cases.awk "${logs[@]}" >>"${SOUTHPAW_CI_TALLY:-/dev/null}"
  fi
  return "$status"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  counting "$1" ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}"
}
