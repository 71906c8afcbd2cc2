# A thin front to CMake. Each target first installs the Debian packages that it lacks.
#
#   make                  builds everything, with the programs in build/bin/
#   make run              opens the room example, or saves a picture of it if there is no display
#   make test             runs the tests
#   make bench            times the CPU back end beside llvmpipe
#   make test-windows     builds for Windows, and runs the tests under Wine
#   make test-arm64       builds for ARM64, and runs the conformance suite under QEMU
#   make web              builds for the web, with the site in build-web/bin/
#   make test-web         runs the conformance suite under Node, and plays the site in Chromium
#   make install          installs under PREFIX
#   make package          makes a .deb in build/
#   make package-windows  makes a zip for Windows in build-windows/
#   make clean            removes the build folders
#
# ARGS goes to the room, CTest or the benchmark, and CMAKE_FLAGS to CMake.

PREFIX ?= /usr/local
BUILD := cmake --build build

.PHONY: all configure run test bench test-windows test-arm64 web test-web install package
.PHONY: package-windows clean
.NOTPARALLEL:

all: configure
	@$(BUILD)

configure:
	@scripts/install-packages build
	@if [ ! -e build/build.ninja ] || [ -n "$(CMAKE_FLAGS)" ]; then \
	    cmake -S . -B build -G Ninja $(CMAKE_FLAGS); \
	fi

run: configure
	@$(BUILD) --target room
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	@build/bin/room --headless --replay examples/room/overview.input --screenshot build/room.png $(ARGS)
	@echo "There is no display, so the room was saved as $(CURDIR)/build/room.png"
else
	@build/bin/room $(ARGS)
endif

test: all
	@scripts/install-packages test
	@ctest --test-dir build --output-on-failure --no-tests=error --parallel "$$(nproc)" $(ARGS)

bench: configure
	@scripts/install-packages bench
	@$(BUILD) --target southpaw-bench
	@build/bin/southpaw-bench $(ARGS)

test-windows: configure
	@scripts/test-windows $(ARGS)

test-arm64: configure
	@scripts/test-arm64 $(ARGS)

web: configure
	@scripts/build-web

test-web: configure
	@scripts/test-web $(ARGS)

install: all
	@cmake --install build --prefix "$(PREFIX)"

package: all
	@scripts/install-packages package
	@cpack --config build/CPackConfig.cmake -B build

package-windows: configure
	@scripts/package-windows

clean:
	rm -rf build build-*/
