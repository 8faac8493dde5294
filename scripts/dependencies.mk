# Finds what is installed. Nothing here installs anything: that is `make deps`.
# WITHOUT="mpi ncurses libedit benchmark" leaves optional parts out even where they could be built.

PKG_CONFIG ?= pkg-config
pkg_config = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) $(1) 2>/dev/null))

ifndef MPI_LIBS
MPI_PACKAGE ?= $(if $(call pkg_config,--libs ompi-c),ompi-c,mpich)
MPI_CFLAGS := $(call pkg_config,--cflags $(MPI_PACKAGE))
MPI_LIBS := $(or $(call pkg_config,--libs $(MPI_PACKAGE)),-lmpi)
endif
NCURSES_CFLAGS := $(call pkg_config,--cflags-only-I ncursesw)
NCURSES_LIBS := $(or $(call pkg_config,--libs ncursesw),-lncursesw)
LIBEDIT_LIBS := $(or $(call pkg_config,--libs libedit),-ledit)

# $(call finds,COMPILER AND FLAGS,HEADER) is not empty if that header can be included.
finds = $(shell $(1) $(CPPFLAGS) -w -M -include $(2) /dev/null >/dev/null 2>&1 && echo yes)
# $(call links,LIBRARIES) is not empty if a program can be linked with those. A header alone proves
# little, since pkg-config and the C++ compiler may see the system's libraries where CC does not.
links = $(shell program=$$(mktemp) && echo 'int main(void) { return 0; }' | \
  $(CC) $(CFLAGS) $(LDFLAGS) -w -o "$$program" -x c - -x none -Wl,--no-as-needed $(1) \
  -Wl,--no-allow-shlib-undefined >/dev/null 2>&1 && echo yes; rm -f "$$program")
# $(call wanted,PART,COMPILER AND FLAGS,HEADER,LIBRARIES)
wanted = $(if $(filter $(1),$(WITHOUT)),,$(and $(call finds,$(2),$(3)),$(call links,$(4))))

COMPILE_C = $(CC) $(CFLAGS) -x c
HAVE_MPI := $(call wanted,mpi,$(COMPILE_C) $(MPI_CFLAGS),mpi.h,$(MPI_LIBS))
HAVE_NCURSES := $(call wanted,ncurses,$(COMPILE_C) $(NCURSES_CFLAGS),curses.h,$(NCURSES_LIBS))
HAVE_LIBEDIT := $(call wanted,libedit,$(COMPILE_C),histedit.h,$(LIBEDIT_LIBS))
HAVE_BENCHMARK := $(call wanted,benchmark,$(CXX) -x c++,benchmark/benchmark.h,-lbenchmark -lstdc++)

# Where iconv.h is GNU libiconv's, as under conda, its functions are not in the C library.
ICONV_LIBS := $(shell $(COMPILE_C) $(CPPFLAGS) -w -E -dM -include iconv.h /dev/null 2>/dev/null | \
  grep -q _LIBICONV_VERSION && echo -liconv)

# In a recipe, $(call stop_for,CAUSE) stops make with that one line, unless it is empty.
stop_for = $(if $(1),$(error $(1)))
require = $(if $(call finds,$(COMPILE_C),$(1)),,$(error Install $(2), or run 'make deps test'))

.PHONY: required-dependencies optional-dependencies
required-dependencies:
	@: $(call stop_for,$(shell scripts/requirements.sh $(COMPILE_C) $(CPPFLAGS)))

optional-dependencies:
	@$(if $(HAVE_MPI),:,echo "Left out nq-count-mpi, which needs libopenmpi-dev.")
	@$(if $(HAVE_NCURSES),:,echo "Left out nq-board watch, which needs libncurses-dev.")
	@$(if $(HAVE_LIBEDIT),:,echo "Left out line editing in nq-board play, which needs libedit-dev.")
	@$(if $(HAVE_BENCHMARK),:,echo "Left out nq-bench, which needs libbenchmark-dev.")
