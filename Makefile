# make            the programs, libraries, Python module and manual pages, in build/
# make run        build, and count the headline board
# make deps ...   first install the Debian or Ubuntu packages that the other goals need
# make test (or check) | lint | bench | install | uninstall | dist | deb | clean
# V=1 shows the commands, in place of a short line for each file.

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# What gets built depends on what is installed, so each other goal goes to a fresh make afterwards.
# That uses every core unless -j was given. Tests still run one at a time, to keep their output apart.
LATER_GOALS = $(filter-out deps,$(MAKECMDGOALS))
LATER_MAKE = $(MAKE) --no-print-directory
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
.PHONY: $(MAKECMDGOALS)
deps:
	@scripts/deps.sh $(LATER_GOALS)
	+@for goal in $(LATER_GOALS); do case $$goal in \
	  test* | check) $(LATER_MAKE) $(JOBS) all && $(LATER_MAKE) $$goal ;; \
	  *) $(LATER_MAKE) $(JOBS) $$goal ;; esac || exit; done
$(LATER_GOALS): deps
	@:

else

BUILD ?= build
# conda's compilers export a BUILD of their own, which names a platform and not a folder.
ifeq ($(BUILD),$(CONDA_TOOLCHAIN_BUILD))
BUILD = build
endif
CFLAGS ?= -g1
# The compiler obeys the last -O that it gets, so a level in the user's flags wins.
OPTIMISE = -O3
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
VERSION := $(shell sed -n 's/.*define NQ_VERSION "\(.*\)"/\1/p' src/nqueens.h)
SONAME = libnqueens.so.$(firstword $(subst ., ,$(VERSION)))

.PHONY: all objects run clean
.DELETE_ON_ERROR:
all:

# In a recipe, $(call say,VERB,OBJECT) prints its short line, unless make was given -s.
ifneq ($(V),1)
.SILENT:
say = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,$(info $(1) $(2)))
endif

include scripts/dependencies.mk

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
  -Wvla -Wformat=2 -Wundef
# Before version 11, gcc gives these two warnings for sound code.
ifneq ($(filter 8 9 10,$(firstword $(subst ., ,$(shell $(CC) -dumpversion 2>/dev/null)))),)
WARNINGS += -Wno-conversion -Wno-missing-field-initializers
endif
NQ_CFLAGS = -std=c11 -D_GNU_SOURCE -Isrc -I$(BUILD)/generated -fopenmp -fPIC -fvisibility=hidden \
  $(WARNINGS) $(OPTIMISE)
LIBS = -lhwloc -ljansson -lz $(ICONV_LIBS) -lm
LINK = $(call say,Linking,$@)$(CC) -fopenmp $(OPTIMISE) $(CFLAGS) $(LDFLAGS) -o $@ $^

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

$(BUILD)/obj/%.o: %.c | required-dependencies
	$(call say,Compiling,$<)
	@mkdir -p $(@D)
	$(CC) $(NQ_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(ISA_FLAGS) -MMD -MP -c $< -o $@

# ---- The library ----

# Only a kernel's own object gets its instruction set's flags, so the programs run on any CPU.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
FOREIGN_KERNELS = $(if $(filter x86_64%,$(MACHINE)),,avx2 avx512 avx512_vbmi2) \
  $(if $(filter aarch64%,$(MACHINE)),,neon)
%/kernel/avx2.o: ISA_FLAGS = -mavx2 -mbmi -mpopcnt
%/kernel/avx512.o: ISA_FLAGS = -mavx512f -mavx512bw -mbmi -mpopcnt
%/kernel/avx512_vbmi2.o: ISA_FLAGS = -mavx512f -mavx512bw -mavx512vbmi2 -mbmi -mpopcnt

LIB_SOURCES = $(filter-out $(FOREIGN_KERNELS:%=src/kernel/%.c), \
  $(sort $(shell find src -name '*.c' -not -path 'src/cli/*')))
LIB_OBJECTS = $(call objects,$(LIB_SOURCES))
LIBRARIES = $(BUILD)/libnqueens.a $(BUILD)/libnqueens.so

# The programs and tests link this archive, which keeps the internal names.
INTERNAL = $(BUILD)/obj/internal.a
$(INTERNAL): $(LIB_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

# One object with all but nq_* made local, so that no internal name can clash with a caller's.
# objcopy cannot do that to intermediate code, so link-time optimisation is finished here.
FINISH_LTO = $(if $(filter -flto%,$(CFLAGS)),$(OPTIMISE) $(filter -flto% -O%,$(CFLAGS)) \
  $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel))
# Of the user's other flags it takes those that choose the linker. Flags for a finished program, such
# as --gc-sections, would make this partial link fail.
CHOOSE_LINKER = $(filter -fuse-ld=% --ld-path=% -B/% --target=%,$(CFLAGS) $(LDFLAGS))
$(BUILD)/libnqueens.a: $(LIB_OBJECTS)
	$(call say,Archiving,$@)
	$(CC) $(CHOOSE_LINKER) $(FINISH_LTO) -r -nostdlib -o $(BUILD)/obj/nqueens.o $^
	$(OBJCOPY) --wildcard --keep-global-symbol='nq_*' $(BUILD)/obj/nqueens.o
	$(AR) rcs $@ $(BUILD)/obj/nqueens.o

$(BUILD)/$(SONAME): $(LIB_OBJECTS)
	echo '{ global: nq_*; local: *; };' > $(BUILD)/obj/exports
	$(LINK) -shared -Wl,-soname,$(SONAME),--version-script=$(BUILD)/obj/exports $(LIBS)

$(BUILD)/libnqueens.so: $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

# The Python module loads the library through a link beside its files. PYTHONPATH=build/python
# finds it without installing.
MODULE = $(wildcard src/python/nqueens/*.py) src/python/nqueens/py.typed
$(BUILD)/python/nqueens: $(MODULE) | $(BUILD)/$(SONAME)
	rm -rf $@ && mkdir -p $@ && cp $(MODULE) $@ && ln -s ../../$(SONAME) $@

# ---- The programs ----

PROGRAMS = nq-count nq-board $(if $(HAVE_MPI),nq-count-mpi) $(if $(HAVE_BENCHMARK),nq-bench)
COMMON = $(call objects,$(wildcard src/cli/common/*.c)) $(INTERNAL)
COUNT = $(call objects,$(filter-out %/main.c,$(wildcard src/cli/count/*.c)))

$(BUILD)/nq-count: $(call objects,src/cli/count/main.c) $(COUNT) $(COMMON)
	$(LINK) $(LIBS)

$(BUILD)/obj/src/cli/mpi/%.o: NQ_CFLAGS += $(MPI_CFLAGS)
$(BUILD)/nq-count-mpi: $(call objects,$(wildcard src/cli/mpi/*.c)) $(COUNT) $(COMMON)
	$(LINK) $(MPI_LIBS) $(LIBS)

BOARD_SOURCES = $(filter-out $(if $(HAVE_NCURSES),%/no_viewer.c,%/viewer.c %/screen.c) \
  $(if $(HAVE_LIBEDIT),%/no_editor.c,%/editor.c),$(wildcard src/cli/board/*.c))
$(BUILD)/obj/src/cli/board/screen.o: NQ_CFLAGS += $(NCURSES_CFLAGS)
$(BUILD)/nq-board: $(call objects,$(BOARD_SOURCES)) $(COMMON)
	$(LINK) $(if $(HAVE_NCURSES),$(NCURSES_LIBS)) $(if $(HAVE_LIBEDIT),$(LIBEDIT_LIBS)) $(LIBS)

# The parts of the page's player, each as a list of bytes for a C array.
PLAYER = $(patsubst src/cli/board/page/%,$(BUILD)/generated/%.inc,$(wildcard src/cli/board/page/*))
$(BUILD)/obj/src/cli/board/picture.o: $(PLAYER)
$(PLAYER): $(BUILD)/generated/%.inc: src/cli/board/page/%
	@mkdir -p $(@D)
	{ od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' && echo 0; } > $@

# A page is made from the program's --help, so a cross build has none unless EMULATOR can run that.
MANUALS = $(PROGRAMS:%=$(BUILD)/man/%.1)
$(BUILD)/man/%.1: $(BUILD)/% scripts/manual.sh
	$(call say,Writing,$@)
	@mkdir -p $(@D)
	if $(EMULATOR) $< --version >/dev/null 2>&1; then scripts/manual.sh $(EMULATOR) $< > $@; \
	else echo "Left out $@, since $* does not run here. A cross build can set EMULATOR."; fi

all: $(PROGRAMS:%=$(BUILD)/%) $(LIBRARIES) $(BUILD)/python/nqueens $(MANUALS) optional-dependencies

# For checking a compiler that has no libraries to link with.
objects: $(LIB_OBJECTS) $(call objects,$(wildcard src/cli/common/*.c src/cli/count/*.c) $(BOARD_SOURCES))

run: $(BUILD)/nq-count
	$(call say,Running,$< -n 15 -t 16)
	$< -n 15 -t 16

clean:
	rm -rf $(BUILD)

include scripts/install.mk scripts/lint.mk tests/tests.mk tests/foreign-kernels.mk

ifneq ($(HAVE_BENCHMARK),)
include bench/bench.mk
else
.PHONY: bench
bench:
	@echo "make bench needs Google Benchmark: install libbenchmark-dev and g++" >&2; exit 1
endif

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

endif
