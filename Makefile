# Shortcuts over the CMake build. Each installs what it lacks, and says so.
#
#   make           build the libraries and testers
#   make demo      run batched QR with checks and timings, on the GPU if there is one
#   make test      run the tests
#   make test-slow run those that build the library again, or need gigabytes
#   make lint      check the style of every source file, or of FILES
#   make install   install under `prefix`
#
# GPU_TARGET, CMAKE_FLAGS and JOBS apply to all of them; docs/installing.md has the options.

BUILD ?= build
JOBS ?= $(shell nproc)
prefix ?= /usr/local

.PHONY: all configure demo test test-slow lint install clean
.NOTPARALLEL:

all: configure
	cmake --build $(BUILD) -j $(JOBS)

configure:
	@tools/dependencies.sh build
	cmake -G Ninja -B $(BUILD) $(if $(GPU_TARGET),"-DGPU_TARGET=$(GPU_TARGET)") $(CMAKE_FLAGS)

demo: configure
	cmake --build $(BUILD) -j $(JOBS) --target testing_dgeqrf_batched
	$(BUILD)/bin/testing_dgeqrf_batched -n 16 -n 64 -n 256,32 --batch 1000 -c -l

test: configure
	cmake --build $(BUILD) -j $(JOBS) --target all tests
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --label-exclude slow

test-slow: all
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) ctest --test-dir $(BUILD) --output-on-failure -L slow

lint: configure
	@tools/dependencies.sh lint
	BUILD=$(BUILD) JOBS=$(JOBS) tools/lint.sh $(FILES)

install: all
	cmake --install $(BUILD) --prefix $(prefix)

clean:
	cmake -E rm -rf $(BUILD)
