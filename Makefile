# make            release build
# make demo       trace an HSA and OpenMP example; needs no GPU
# make test       all tests
# make test-workloads  trace CuPy, JAX, RCCL, rocBLAS and OpenMP offload; downloads 3 GB
# make bench      what tracing costs; ONLY=SECTION for a part
# make check-gpu  the GPU activity tests on a real AMD GPU, without the stand-in
# make lint       formatting and linters
# make fuzz       one fuzz target, as docs/testing.md describes
# make install    into PREFIX (bin/, lib/, include/), under DESTDIR if that is set
# make generate   update generated/include from api-defs; HEADERS_FROM=DIR imports vendor headers first
# make dist       the same files, as a tarball in dist/
# make wheel      a Python wheel in dist/, for glibc 2.17 and later; needs micromamba

PREFIX ?= /usr/local
CARGO ?= cargo
TARGET := $(or $(CARGO_TARGET_DIR),target)
# Where the command's build script builds the recorder. The libraries share its dependencies.
EMBEDDED := $(TARGET)/embedded

# Shared libraries, as CRATE:PATH with the path under lib/. NAME.so.1 also gets a link NAME.so.
LIBRARIES := roctap-roctx:librocprofiler-sdk-roctx.so.1 roctap-rocprof-sys:librocprof-sys.so.1 \
	roctap-rocprof-sys-user:librocprof-sys-user.so.1 roctap-sdk:librocprofiler-sdk.so.1
# Folders whose contents make up include/.
HEADERS := $(wildcard generated/include runtime/*/include)
# pkg-config and CMake files. What follows package/ is the path under lib/.
PACKAGE_FILES := $(shell find $(wildcard generated/package runtime/*/package) -type f)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

crate = $(firstword $(subst :, ,$1))
product = $(lastword $(subst :, ,$1))
packages = $(foreach each,$1,-p $(call crate,$(each)))

.PHONY: build runtime command generate demo test test-workloads check-gpu bench lint fuzz install install-runtime dist wheel pack-wheel demo-packages test-packages workload-packages bench-packages lint-packages python-packages

BUILD_LIBRARIES = $(CARGO) build --locked --profile library --target-dir "$(EMBEDDED)"

# Cargo joins the features of all that one command builds, so each of these has a command of its own.
build: runtime
	$(if $(ROCTAP_CHECK_HEADERS),$(CARGO) check --locked -p roctap-generated)
	$(CARGO) build --locked --release -p roctap-codegen

# All but the generator.
runtime: command
	$(BUILD_LIBRARIES) $(call packages,$(LIBRARIES))

# Cargo would run the build script that builds the recorder last, with the other cores idle. The pipe only
# starts both builds at once. The script waits for the first, and reports its errors.
build-command = $(CARGO) build --locked --profile $2 --target-dir "$(EMBEDDED)" --quiet \
	-p roctap-recorder -p roctap-kokkos -p roctap-private-roctx \
	| $(CARGO) build --locked --profile $1 -p roctap

command:
	$(call build-command,release,library)

GEN = $(CARGO) run --locked -q -p roctap-codegen --

generate:
	$(if $(HEADERS_FROM),$(GEN) import --headers "$(HEADERS_FROM)" $(if $(RELEASE),--release "$(RELEASE)"))
	$(GEN) lock
	$(GEN) schema >"$(TARGET)/schema.json" && install -C -m 644 "$(TARGET)/schema.json" api-defs/schema.json
	$(GEN) emit --c-only --out generated/include

# ---- Installation. `install -C` leaves a file alone if it is unchanged. ----

ROOT = $(DESTDIR)$(PREFIX)
# Make leaves the tilde of PREFIX=~/x alone, and so would the quotes below.
override PREFIX := $(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(patsubst ~%,$(HOME)%,$(PREFIX)),$(PREFIX))

install-program = @install -CD "$(TARGET)/release/$1" "$(ROOT)/bin/$1"

define install-library
	@install -CD -m 644 "$(EMBEDDED)/library/lib$(subst -,_,$1).so" "$(ROOT)/lib/$2"
	@$(if $(filter %.so,$2),,test -L "$(ROOT)/lib/$(basename $2)" || ln -sf $(notdir $2) "$(ROOT)/lib/$(basename $2)")

endef

install: build install-runtime
	$(call install-program,roctap-gen)
	@echo "Installed roctap in $(ROOT)"

install-runtime: runtime
	$(call install-program,roctap)
	$(foreach each,$(LIBRARIES),$(call install-library,$(call crate,$(each)),$(call product,$(each))))
	@"$(TARGET)/release/roctap" unpack-recorder "$(TARGET)/recorder"
	@install -CD -m 644 -t "$(ROOT)/lib/roctap" "$(TARGET)/recorder"/*.so
	@for folder in $(HEADERS); do find $$folder -type f -printf '%P\0' | \
		xargs -0 -r -I{} install -CD -m 644 $$folder/{} "$(ROOT)/include/{}" || exit; done
	@for file in $(PACKAGE_FILES); do sed 's/@VERSION@/$(VERSION)/' $$file >"$(TARGET)/package-file" && \
		install -CD -m 644 "$(TARGET)/package-file" "$(ROOT)/lib/$${file#*/package/}" || exit; done
	@install -CD -m 644 LICENSE "$(ROOT)/share/doc/roctap/LICENSE"

DIST = roctap-$(VERSION)-$(shell uname -m)-linux

dist:
	rm -rf "$(TARGET)/dist"
	$(MAKE) install DESTDIR= PREFIX="$(TARGET)/dist/$(DIST)"
	mkdir -p dist
	tar -C "$(TARGET)/dist" --sort=name --owner=0 --group=0 -czf dist/$(DIST).tar.gz $(DIST)

# ---- The Python wheel ----

PYTHON_TOOLS := $(abspath $(TARGET))/python-tools
WHEEL := $(abspath $(TARGET))/wheel
# The oldest that Rust's standard library runs on.
GLIBC := 2.17
SYSROOT := $(WHEEL)/glibc-$(GLIBC)
# The tests set the first two, to pack what they have already built.
WHEEL_PREFIX = $(WHEEL)/prefix
WHEEL_FOLDER = dist
PLATFORM = auto

$(PYTHON_TOOLS)/complete: python/requirements.txt | python-packages
	python3 -m venv --clear "$(@D)"
	"$(@D)/bin/python" -m pip install --quiet --disable-pip-version-check -r $<
	@touch "$@"

$(SYSROOT)/complete:
	@command -v micromamba >/dev/null || { echo "The wheel is linked to conda-forge's glibc $(GLIBC); put micromamba on PATH," \
		"or run 'pip wheel .' for a wheel that suits this machine" >&2; exit 1; }
	rm -rf "$(@D)"
	micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$(@D)" sysroot_linux-64=$(GLIBC)
	@touch "$@"

wheel: $(SYSROOT)/complete
	rm -rf "$(WHEEL)/prefix"
	ROCTAP_SYSROOT="$(SYSROOT)/x86_64-conda-linux-gnu/sysroot" CC="$(CURDIR)/python/sysroot-cc" \
		CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER="$(CURDIR)/python/sysroot-cc" \
		$(MAKE) install-runtime CARGO_TARGET_DIR="$(WHEEL)/build" DESTDIR= PREFIX="$(WHEEL)/prefix"
	$(MAKE) pack-wheel PLATFORM=manylinux_$(subst .,_,$(GLIBC))_x86_64

# Packs what is installed in WHEEL_PREFIX. auditwheel gives the tag, and refuses one that the files do not meet.
pack-wheel: $(PYTHON_TOOLS)/complete
	untagged=$$(mktemp -d) && trap 'rm -r "$$untagged"' EXIT && export PATH="$(PYTHON_TOOLS)/bin:$$PATH" && \
		ROCTAP_WHEEL_PREFIX="$(WHEEL_PREFIX)" hatchling build --target wheel --directory "$$untagged" && \
		auditwheel repair --plat $(PLATFORM) --wheel-dir "$(WHEEL_FOLDER)" "$$untagged"/*.whl

# ---- Demo, tests and linters ----

DEMO := $(TARGET)/demo
WARNINGS := -Wall -Wextra -Werror
# The distributions allow one libomp at a time, so keep to a recent one that is already there.
LLVM ?= $(or $(lastword $(filter-out 14 15 16 17,$(patsubst /usr/lib/llvm-%/lib/libomp.so,%,\
	$(sort $(wildcard /usr/lib/llvm-*/lib/libomp.so))))),19)

demo: demo-packages
	$(call build-command,quick,quick)
	@rm -rf "$(DEMO)" && mkdir -p "$(DEMO)"
	$(CC) $(WARNINGS) -O2 -shared -fPIC -Itests/kfd-standin tests/kfd-standin/*.c -o "$(DEMO)/libkfd_standin.so"
	clang-$(LLVM) $(WARNINGS) -O2 -fopenmp -Itests/fixtures tests/fixtures/demo/pipeline.c -lhsa-runtime64 \
		-o "$(DEMO)/pipeline"
	clang-$(LLVM) $(WARNINGS) -target amdgcn-amd-amdhsa -mcpu=gfx90a -mcode-object-version=4 -nogpulib \
		tests/fixtures/gpu/kernels.cl -o "$(DEMO)/kernels.co"
	cd "$(DEMO)" && LD_PRELOAD=./libkfd_standin.so KFD_STANDIN_GPU=1 KFD_STANDIN_DISPATCH_US=500 \
		../quick/roctap trace -d . -o demo -- ./pipeline kernels.co
	cd "$(DEMO)" && ../quick/roctap analyze demo.roctap

test: test-packages build
	"$(TARGET)/release/roctap-gen" emit --c-only --out generated/include --check
	ROCTAP_TEST_GENERATOR="$$(realpath "$(TARGET)/release/roctap-gen")" $(CARGO) test --locked --workspace --no-fail-fast

test-workloads: workload-packages
	$(CARGO) test --locked -p roctap-tests --test workloads

# The first GPU, and the ROCm that drives it. Without ROCM_PATH that is the distribution's.
ROCM_PATH ?= $(wildcard /opt/rocm)
GPU ?= $(shell PATH="$(ROCM_PATH)/bin:$$PATH" rocminfo | grep -m1 -o 'gfx[0-9a-f]*')

check-gpu: build
	@test -n "$(GPU)" || { echo "rocminfo finds no AMD GPU; name one, as in GPU=gfx942" >&2; exit 1; }
	ROCTAP_TEST_GPU="$(GPU)" ROCM_PATH="$(ROCM_PATH)" $(CARGO) test --locked -p roctap-tests --test e2e gpu::

bench: bench-packages
	$(CARGO) run --locked --release -p roctap-tests --bin roctap-bench -- $(ONLY)
	$(if $(ONLY),,$(CARGO) bench --locked -p roctap-codegen --bench generation)

RUFF := $(PYTHON_TOOLS)/bin/ruff

lint: lint-packages $(PYTHON_TOOLS)/complete
	$(CARGO) fmt --all --check
	$(CARGO) fmt --manifest-path tests/fuzz/Cargo.toml --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	shellcheck .ci/run python/sysroot-cc
	NODE_PATH=/usr/share/nodejs eslint --format unix tests/perfetto
	"$(RUFF)" check --no-cache --line-length 100 python tests
	"$(RUFF)" format --no-cache --line-length 100 --check python tests/fixtures
	MYPYPATH=python "$(PYTHON_TOOLS)/bin/mypy" --strict --python-version 3.10 --cache-dir "$(TARGET)/mypy" \
		python tests/fixtures/python

FUZZ ?= trace
FUZZ_SECONDS ?= 600

fuzz:
	mkdir -p tests/fuzz/corpus/$(FUZZ)
	$(CARGO) fuzz run --fuzz-dir tests/fuzz --sanitizer none $(FUZZ) tests/fuzz/corpus/$(FUZZ) \
		$(if $(filter definitions,$(FUZZ)),tests/fuzz/seeds/definitions api-defs) \
		-- -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=16384 -len_control=0

# ---- Debian packages ----

DEMO_PACKAGES = gcc libc6-dev libdrm-dev libhsa-runtime-dev clang-$(LLVM) lld-$(LLVM) libomp-$(LLVM)-dev
TEST_PACKAGES = $(DEMO_PACKAGES) g++ binutils libclang-$(LLVM)-dev clang-tools-$(LLVM) \
	rocminfo libamdhip64-dev graphicsmagick cmake pkg-config valgrind
# For the readers of exported files, and for MPI jobs.
TEST_PACKAGES += nodejs python3-pip sqlite3 time otf2-tools python3-otf2 openmpi-bin libopenmpi-dev
# For full disks, and for finding the monitor.
TEST_PACKAGES += btrfs-progs xfsprogs procps
# For the wheel, and for running the command on the newest ROCm's C library.
TEST_PACKAGES += python3-venv patchelf

demo-packages: NEEDED = $(DEMO_PACKAGES)
test-packages: NEEDED = $(TEST_PACKAGES)
workload-packages: NEEDED = $(DEMO_PACKAGES) binutils bubblewrap
bench-packages: NEEDED = $(DEMO_PACKAGES) binutils bubblewrap graphicsmagick valgrind time lttng-tools liblttng-ust-dev
lint-packages: NEEDED = shellcheck eslint
python-packages: NEEDED = python3-venv
demo-packages test-packages workload-packages bench-packages lint-packages python-packages:
	@if ! command -v dpkg-query >/dev/null; then \
		echo "This needs your system's equivalents of these Debian packages: $(NEEDED)"; exit 0; fi; \
	missing=; for package in $(NEEDED); do \
		dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || missing="$$missing $$package"; \
	done; \
	if [ -n "$$missing" ]; then \
		sudo=; [ "$$(id -u)" = 0 ] || sudo=sudo; \
		echo "Installing missing packages with $${sudo:+sudo }apt-get:$$missing"; \
		$$sudo apt-get update -q && \
		$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends --no-remove $$missing; \
	fi
