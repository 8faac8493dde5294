BUILD ?= build
CFLAGS ?= -O3 -g

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
  -Wvla -Wformat=2 -Wundef
NQ_CFLAGS = -std=c11 -D_GNU_SOURCE -Isrc -fopenmp -fPIC -fvisibility=hidden $(WARNINGS)
LIBS = -lhwloc -lz -lm

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# Only a kernel's own object gets its instruction set's flags, so the programs run on any CPU.
MACHINE := $(shell $(CC) -dumpmachine)
KERNELS = portable $(if $(filter x86_64%,$(MACHINE)),avx2 avx512) \
  $(if $(filter aarch64%,$(MACHINE)),neon)
$(BUILD)/obj/src/kernel/avx2.o: ISA_FLAGS = -mavx2 -mbmi -mpopcnt
$(BUILD)/obj/src/kernel/avx512.o: ISA_FLAGS = -mavx512f -mavx512bw -mbmi -mpopcnt

LIB_SOURCES = $(wildcard src/board/*.c src/engine/*.c src/run/*.c src/kernel/*.c)
LIB_SOURCES := $(filter-out $(patsubst %,src/kernel/%.c,$(filter-out $(KERNELS),avx2 avx512 neon)),$(LIB_SOURCES))
INTERNAL = $(BUILD)/obj/internal.a

.PHONY: all clean
PROGRAMS = $(if $(wildcard src/cli/count/main.c),$(BUILD)/nq-count) \
  $(if $(wildcard src/cli/board/main.c),$(BUILD)/nq-board) \
  $(if $(wildcard src/cli/mpi/main.c),$(BUILD)/nq-count-mpi)
all: $(INTERNAL) $(PROGRAMS)

COMMON = $(call objects,$(wildcard src/cli/common/*.c)) $(INTERNAL)
COUNT = $(call objects,$(filter-out %/main.c,$(wildcard src/cli/count/*.c)))
LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/nq-count: $(call objects,src/cli/count/main.c) $(COUNT) $(COMMON)
	$(LINK) -ljansson $(LIBS)

$(BUILD)/obj/src/cli/mpi/%.o: NQ_CFLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags ompi-c))
$(BUILD)/nq-count-mpi: $(call objects,$(wildcard src/cli/mpi/*.c)) $(COUNT) $(COMMON)
	$(LINK) $(shell pkg-config --libs ompi-c) -ljansson $(LIBS)

$(BUILD)/nq-board: $(call objects,$(wildcard src/cli/board/*.c)) $(COMMON)
	$(LINK) -lncursesw $(LIBS)

include tests/tests.mk

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(NQ_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(ISA_FLAGS) -MMD -MP -c $< -o $@

$(INTERNAL): $(call objects,$(LIB_SOURCES))
	rm -f $@
	$(AR) rcs $@ $^

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
