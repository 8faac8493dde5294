# make lint. `make build/lint/FILE.o` runs clang-tidy on FILE.c alone, and remembers a pass.

sources_named = $(shell find $(wildcard src bench tests scripts docs) -name '$(1)')
C_FILES = $(call sources_named,*.c)
PYTHON_SCRIPTS = $(filter-out tests/%,$(call sources_named,*.py))
TIDY_PASSES = $(patsubst %.c,$(BUILD)/lint/%.o, \
  $(filter-out $(FOREIGN_KERNELS:%=src/kernel/%.c),$(C_FILES)))

# The analyser's default budget for a function makes the whole run several times as long.
TIDY_FLAGS = -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000

.PHONY: lint lint-format lint-scripts
lint: lint-format lint-scripts $(TIDY_PASSES)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES) $(call sources_named,*.h) $(call sources_named,*.cc) \
	  $(call sources_named,*.cpp)

lint-scripts:
	shellcheck -x .ci/run $(call sources_named,*sh) $(call sources_named,*.sbatch)
	flake8 setup.py $(call sources_named,*.py)
	$(if $(PYTHON_SCRIPTS),mypy --strict --ignore-missing-imports --cache-dir=$(BUILD)/lint/mypy \
	  $(PYTHON_SCRIPTS))

$(BUILD)/lint/%.o: %.c $(call sources_named,*.h) $(call sources_named,.clang-tidy) .clang-tidy $(PLAYER)
	@mkdir -p $(@D)
	@echo clang-tidy $<
	@clang-tidy --quiet $< -- $(NQ_CFLAGS) -Itests $(MPI_CFLAGS) $(ISA_FLAGS) $(TIDY_FLAGS)
	@touch $@
