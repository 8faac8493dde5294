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

INSTALL ?= install
INSTALL_PROGRAM ?= $(INSTALL)
INSTALL_DATA ?= $(INSTALL) -m 644
LDCONFIG ?= ldconfig

# The loader finds libraries under /usr and /usr/local through its cache. Under any other prefix,
# nqueens.pc tells the programs that link the library where it is.
SYSTEM_PREFIX = $(filter /usr /usr/local,$(prefix))
RPATH = -Wl,-rpath,$${libdir}
REFRESH_LOADER = $(if $(DESTDIR),,$(if $(SYSTEM_PREFIX),-$(LDCONFIG)))

.PHONY: install uninstall dist deb

install: $(PROGRAMS:%=$(BUILD)/%) $(LIBRARIES) $(MANUALS) optional-dependencies
	for directory in "$(bindir)" "$(libdir)" "$(includedir)" "$(mandir)/man1" "$(pkgconfigdir)" \
	  "$(completiondir)"; do (umask 022 && mkdir -p "$(DESTDIR)$$directory") || exit; done
	$(INSTALL_PROGRAM) $(PROGRAMS:%=$(BUILD)/%) "$(DESTDIR)$(bindir)"
	$(INSTALL_DATA) $(MANUALS) "$(DESTDIR)$(mandir)/man1"
	$(INSTALL_DATA) src/nqueens.h "$(DESTDIR)$(includedir)"
	$(INSTALL_DATA) $(BUILD)/libnqueens.a "$(DESTDIR)$(libdir)"
	$(INSTALL_DATA) $(BUILD)/$(SONAME) "$(DESTDIR)$(libdir)/libnqueens.so.$(VERSION)"
	ln -sf libnqueens.so.$(VERSION) "$(DESTDIR)$(libdir)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(libdir)/libnqueens.so"
	sed -e 's|@prefix@|$(prefix)|; s|@libdir@|$(libdir)|; s|@includedir@|$(includedir)|' \
	  -e 's|@version@|$(VERSION)|; s|@rpath@|$(if $(SYSTEM_PREFIX),,$(RPATH))|; s|@libs@|$(LIBS)|' \
	  scripts/nqueens.pc.in > "$(DESTDIR)$(pkgconfigdir)/nqueens.pc"
	chmod 644 "$(DESTDIR)$(pkgconfigdir)/nqueens.pc"
	for program in $(PROGRAMS); do \
	  $(INSTALL_DATA) scripts/completion.bash "$(DESTDIR)$(completiondir)/$$program" || exit; done
	$(REFRESH_LOADER)

uninstall:
	for program in nq-count nq-board nq-count-mpi; do rm -f "$(DESTDIR)$(bindir)/$$program" \
	  "$(DESTDIR)$(mandir)/man1/$$program.1" "$(DESTDIR)$(completiondir)/$$program" || exit; done
	rm -f $(foreach file,libnqueens.a libnqueens.so $(SONAME) libnqueens.so.$(VERSION), \
	  "$(DESTDIR)$(libdir)/$(file)")
	rm -f "$(DESTDIR)$(includedir)/nqueens.h" "$(DESTDIR)$(pkgconfigdir)/nqueens.pc"
	$(REFRESH_LOADER)

SOURCE_TREE = $(wildcard Makefile README.md .ci .clang-format .clang-tidy .flake8 .gitignore \
  bench docs results scripts src tests)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/nq-count-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	  --exclude=__pycache__ --transform='s|^|nq-count-$(VERSION)/|S' $(SOURCE_TREE)

deb: $(PROGRAMS:%=$(BUILD)/%) $(LIBRARIES) $(MANUALS)
	rm -rf $(BUILD)/package
	$(MAKE) --no-print-directory install DESTDIR="$(abspath $(BUILD))/package/debian/nq-count" \
	  prefix=/usr libdir=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	scripts/package.sh $(BUILD)/package $(VERSION)
