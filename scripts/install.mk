# make install, uninstall, dist and deb.

PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datarootdir = $(prefix)/share
mandir = $(datarootdir)/man
pkgconfigdir = $(libdir)/pkgconfig
completiondir = $(datarootdir)/bash-completion/completions
PYTHON ?= python3
pythondir = $(shell $(PYTHON) scripts/python-directory.py "$(prefix)" 2>/dev/null)

# Not every shell expands the ~ of PREFIX=~/.local.
expand_home = $(if $(filter ~%,$(firstword $($(1)))), \
  $(if $(filter ~ ~/%,$(firstword $($(1)))),$(eval override $(1) := $($(1):~%=$(HOME)%)), \
    $(error $(1) is $($(1)); spell out that home folder)))
$(foreach name,DESTDIR PREFIX prefix exec_prefix bindir libdir includedir datarootdir mandir \
  pkgconfigdir completiondir pythondir, \
  $(if $(filter-out file,$(origin $(name))),$(call expand_home,$(name))))

INSTALL ?= install
INSTALL_PROGRAM ?= $(INSTALL)
INSTALL_DATA ?= $(INSTALL) -m 644
LDCONFIG ?= ldconfig

# The loader finds libraries under /usr and /usr/local through its cache. Under any other prefix,
# nqueens.pc tells the programs that link the library where it is.
SYSTEM_PREFIX = $(filter /usr /usr/local,$(prefix))
RPATH = -Wl,-rpath,$${libdir}
REFRESH_LOADER = $(if $(DESTDIR),,$(if $(SYSTEM_PREFIX),-$(LDCONFIG)))

CMAKE_DIRECTORY = $(libdir)/cmake/nqueens
LIBDIR_TO_INCLUDEDIR = $(shell realpath -m --relative-to="$(DESTDIR)$(libdir)" "$(DESTDIR)$(includedir)")

# $(call install_template,NAME,DIRECTORY) fills in scripts/NAME.in.
define install_template
sed -e 's|@prefix@|$(prefix)|; s|@libdir@|$(libdir)|; s|@includedir@|$(includedir)|' \
  -e 's|@libdir_to_includedir@|$(LIBDIR_TO_INCLUDEDIR)|; s|@soname@|$(SONAME)|' \
  -e 's|@version@|$(VERSION)|; s|@rpath@|$(if $(SYSTEM_PREFIX),,$(RPATH))|' \
  -e 's|@iconv@|$(ICONV_LIBS)|' \
  scripts/$(1).in > "$(DESTDIR)$(2)/$(1)"
chmod 644 "$(DESTDIR)$(2)/$(1)"
endef

MODULE_DIRECTORY = $(DESTDIR)$(pythondir)/nqueens
define install_module
umask 022 && mkdir -p "$(MODULE_DIRECTORY)"
$(INSTALL_DATA) $(MODULE) "$(MODULE_DIRECTORY)"
ln -sfr "$(DESTDIR)$(libdir)/$(SONAME)" "$(MODULE_DIRECTORY)/$(SONAME)"
$(if $(DESTDIR),,@$(PYTHON) -c 'import sys; sys.exit(sys.argv[1] not in sys.path)' "$(pythondir)" \
  || echo "For $(PYTHON) to find the module nqueens, set PYTHONPATH=$(pythondir)")
endef

.PHONY: install uninstall dist deb

install: $(PROGRAMS:%=$(BUILD)/%) $(LIBRARIES) $(MANUALS) optional-dependencies
	$(call say,Installing,under $(DESTDIR)$(prefix))
	for directory in "$(bindir)" "$(libdir)" "$(includedir)" "$(mandir)/man1" "$(pkgconfigdir)" \
	  "$(CMAKE_DIRECTORY)" "$(completiondir)" "$(datarootdir)/nq-count"; do \
	  (umask 022 && mkdir -p "$(DESTDIR)$$directory") || exit; done
	$(INSTALL_PROGRAM) $(PROGRAMS:%=$(BUILD)/%) "$(DESTDIR)$(bindir)"
	$(INSTALL_PROGRAM) scripts/slurm-array.sh "$(DESTDIR)$(datarootdir)/nq-count"
	for page in $(MANUALS); do \
	  [ ! -e $$page ] || $(INSTALL_DATA) $$page "$(DESTDIR)$(mandir)/man1" || exit; done
	$(INSTALL_DATA) src/nqueens.h "$(DESTDIR)$(includedir)"
	$(INSTALL_DATA) $(BUILD)/libnqueens.a "$(DESTDIR)$(libdir)"
	$(INSTALL_DATA) $(BUILD)/$(SONAME) "$(DESTDIR)$(libdir)/libnqueens.so.$(VERSION)"
	ln -sf libnqueens.so.$(VERSION) "$(DESTDIR)$(libdir)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(libdir)/libnqueens.so"
	$(call install_template,nqueens.pc,$(pkgconfigdir))
	$(call install_template,nqueens-config.cmake,$(CMAKE_DIRECTORY))
	$(call install_template,nqueens-config-version.cmake,$(CMAKE_DIRECTORY))
	for program in $(PROGRAMS); do \
	  $(INSTALL_DATA) scripts/completion.bash "$(DESTDIR)$(completiondir)/$$program" || exit; done
	$(if $(pythondir),$(install_module),@echo "Left out the Python module, which needs python3.")
	$(REFRESH_LOADER)

uninstall:
	$(call say,Uninstalling,from $(DESTDIR)$(prefix))
	for program in nq-count nq-board nq-count-mpi nq-bench; do rm -f "$(DESTDIR)$(bindir)/$$program" \
	  "$(DESTDIR)$(mandir)/man1/$$program.1" "$(DESTDIR)$(completiondir)/$$program" || exit; done
	rm -f $(foreach file,libnqueens.a libnqueens.so $(SONAME) libnqueens.so.$(VERSION), \
	  "$(DESTDIR)$(libdir)/$(file)")
	rm -f "$(DESTDIR)$(includedir)/nqueens.h" "$(DESTDIR)$(pkgconfigdir)/nqueens.pc"
	rm -f "$(DESTDIR)$(datarootdir)/nq-count/slurm-array.sh"
	rm -rf "$(DESTDIR)$(CMAKE_DIRECTORY)"
	$(if $(pythondir),rm -rf "$(MODULE_DIRECTORY)")
	$(REFRESH_LOADER)

SOURCE_TREE = $(wildcard Makefile README.md .ci .clang-format .clang-tidy .flake8 .gitignore \
  CHANGELOG.md MANIFEST.in environment.yml pyproject.toml setup.py bench docs results scripts src tests)

dist:
	$(call say,Writing,$(BUILD)/nq-count-$(VERSION).tar.gz)
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/nq-count-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	  --exclude=__pycache__ --exclude='*.egg-info' --exclude='libnqueens.so*' \
	  --transform='s|^|nq-count-$(VERSION)/|S' $(SOURCE_TREE)

deb: $(PROGRAMS:%=$(BUILD)/%) $(LIBRARIES) $(MANUALS)
	rm -rf $(BUILD)/package
	$(MAKE) --no-print-directory install DESTDIR="$(abspath $(BUILD))/package/debian/nq-count" \
	  prefix=/usr libdir=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) \
	  pythondir=/usr/lib/python3/dist-packages
	scripts/package.sh $(BUILD)/package $(VERSION)
