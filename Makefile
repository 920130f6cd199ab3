# A front for CMake. Only `make test`, `make demo` and `make packages` install anything.
BUILD ?= build
JOBS ?= $(shell nproc)

.PHONY: all packages test demo lint format clean

all: $(BUILD)/CMakeCache.txt
	cmake --build $(BUILD) --parallel $(JOBS) $(if $(TARGET),--target $(TARGET))

$(BUILD)/CMakeCache.txt:
	cmake -S . -B $(BUILD) $(if $(shell command -v ninja),-G Ninja) $(CMAKE_FLAGS) || { rm -f $@; exit 1; }

packages:
	scripts/install-packages scripts/packages.txt

test: packages
	$(MAKE) all
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

demo: packages
	$(MAKE) all TARGET=demo

lint: $(BUILD)/CMakeCache.txt
	scripts/lint $(BUILD)

format:
	git ls-files -z '*.c' '*.h' '*.cpp' | xargs -0 clang-format -i

clean:
	rm -rf $(BUILD)
