# All that the build needs, for a machine where you are not root. See docs/install.md.
name: nq-count
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc >=8
  - conda-gcc-specs # It has gcc look in the environment for headers and libraries.
  - binutils
  - make
  - pkg-config
  - libhwloc >=2.0
  - libxml2-devel # Without it, pkg-config cannot answer for hwloc, nor so for nqueens.
  - jansson >=2.11
  - zlib
  - ncurses
  - libedit
  - python >=3.8
