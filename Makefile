# Shortcuts over the CMake build. Each installs what it lacks, and says so.
#
#   make             build the libraries and testers
#   make lib         build the libraries alone
#   make demo        run batched QR with checks and timings, on the GPU if there is one
#   make bench       time the batched factorizations beside their peers on a GPU, and draw plots
#   make test        run the tests
#   make test-slow   run those that build the library anew, or need gigabytes of disk
#   make lint        check the style of every source file, or of FILES
#   make install     install under `prefix`
#
# Settings come from the command line, or from a file make.inc like those in make.inc-examples.
# docs/installing.md lists them.

-include make.inc

BUILD ?= build
JOBS ?= $(shell nproc)
prefix ?= /usr/local

# The value of a variable that was set for this build. CMake reads the environment for itself.
given = $(if $(filter file command,$(firstword $(origin $1))),$(strip $($1)))

# CMake's option $1 with the value $2, or nothing if that is empty.
option = $(if $(strip $2),'-D$1=$(subst ','\'',$(strip $2))')

backend := $(call given,BACKEND)
ifneq ($(filter-out cuda hip host,$(backend)),)
  $(error BACKEND is $(backend), but Tephra has only cuda, hip and host)
endif
hip := $(filter hip,$(backend))
device_language := $(if $(hip),HIP,CUDA)

# LIB is a linker's command line, which CMake takes as a list.
space := $() $()
libraries := $(subst $(space),;,$(if $(call given,LIB),$(strip $(LIBDIR) $(LIB))))
lapack_root := $(or $(call given,OPENBLASDIR),$(call given,MKLROOT))

options := \
  $(call option,MAGMA_ENABLE_CUDA,$(subst cuda,ON,$(subst host,OFF,$(filter-out hip,$(backend))))) \
  $(call option,MAGMA_ENABLE_HIP,$(if $(hip),ON,$(if $(backend),OFF))) \
  $(call option,ROCM_PATH,$(call given,HIPDIR)) \
  $(call option,GPU_TARGET,$(GPU_TARGET)) \
  $(call option,CUDAToolkit_ROOT,$(call given,CUDADIR)) \
  $(call option,BLA_VENDOR,$(call given,BLA_VENDOR)) \
  $(call option,BLA_SIZEOF_INTEGER,$(call given,BLA_SIZEOF_INTEGER)) \
  $(call option,CMAKE_PREFIX_PATH,$(lapack_root)) \
  $(call option,LAPACK_LIBRARIES,$(libraries)) \
  $(call option,CMAKE_BUILD_TYPE,$(call given,BUILD_TYPE)) \
  $(call option,MAGMA_DEVICE_DEBUG,$(call given,DEVICE_DEBUG)) \
  $(call option,CMAKE_C_COMPILER,$(call given,CC)) \
  $(call option,CMAKE_CXX_COMPILER,$(call given,CXX)) \
  $(call option,CMAKE_Fortran_COMPILER,$(call given,FORT)) \
  $(call option,CMAKE_$(device_language)_COMPILER,$(or $(call given,DEVCC),$(call given,NVCC))) \
  $(call option,CMAKE_C_FLAGS,$(call given,CFLAGS)) \
  $(call option,CMAKE_CXX_FLAGS,$(call given,CXXFLAGS)) \
  $(call option,CMAKE_$(device_language)_FLAGS,$(or $(call given,DEVCCFLAGS),$(call given,NVCCFLAGS))) \
  $(call option,CMAKE_EXE_LINKER_FLAGS,$(call given,LDFLAGS)) \
  $(call option,CMAKE_SHARED_LINKER_FLAGS,$(call given,LDFLAGS))

# CMake remembers its options, so it starts afresh when make.inc differs from the one it last saw.
settings := $(or $(wildcard make.inc),/dev/null)
seen := $(or $(wildcard $(BUILD)/make.inc),/dev/null)
fresh := $(shell cmp -s $(settings) $(seen) || echo --fresh)

# A LAPACK that the settings name is not apt's to install.
own_lapack := $(if $(lapack_root)$(libraries),OWN_LAPACK=1)

# Any other must have the build's integers.
ilp64_words := %_ILP64 %_ILP64=ON %_ILP64=1 %_SIZEOF_INTEGER=8
ilp64 := $(if $(filter $(ilp64_words),$(subst ', ,$(options) $(CMAKE_FLAGS))),ILP64=1)

.PHONY: all lib sparse dense generate configure test-tools demo bench test test-slow lint install clean
.NOTPARALLEL:
.DEFAULT_GOAL := all

all: configure
	cmake --build $(BUILD) -j $(JOBS)

lib sparse: configure
	cmake --build $(BUILD) -j $(JOBS) --target magma magma_sparse

dense: configure
	cmake --build $(BUILD) -j $(JOBS) --target magma

# Recipes for MAGMA run this first. The build generates what it needs.
generate: ;

configure:
	@$(own_lapack) $(ilp64) tools/dependencies.sh build
	cmake -G Ninja -B $(BUILD) $(strip $(fresh) $(options) $(CMAKE_FLAGS))
	@cat $(settings) > $(BUILD)/make.inc

test-tools:
	@$(ilp64) tools/dependencies.sh test

demo: configure
	cmake --build $(BUILD) -j $(JOBS) --target testing_dgeqrf_batched
	$(BUILD)/bin/testing_dgeqrf_batched -n 16 -n 64 -n 256,32 --batch 1000 -c -l

bench: test-tools configure
	cmake --build $(BUILD) -j $(JOBS) --target bench_geqrf bench_getrf bench_potrf bench_cliffs
	testing/bench/compare.sh $(BUILD)/bin $(BUILD)/bench

test: test-tools configure
	cmake --build $(BUILD) -j $(JOBS) --target all tests
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --label-exclude slow

test-slow: test-tools all
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) ctest --test-dir $(BUILD) --output-on-failure -L slow

lint: test-tools configure
	@tools/dependencies.sh lint
	BUILD=$(BUILD) JOBS=$(JOBS) tools/lint.sh $(FILES)

install: all
	cmake --install $(BUILD) --prefix $(prefix)

clean:
	cmake -E rm -rf $(BUILD)
