# All that the build needs, for a machine where you are not root. See docs/install.md.
name: nq-count
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - make
  - pkg-config
  - libhwloc >=2.0
  - jansson >=2.11
  - zlib
  - ncurses
  - libedit
  - python >=3.8
