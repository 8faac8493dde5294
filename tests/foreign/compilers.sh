#!/usr/bin/env bash
# Usage: compilers.sh [old_gcc | new_gcc | old_clang | new_clang | musl]...
# Builds with the oldest and with new compilers, by default all of them, with warnings as errors.
# Each has a conda environment in build/compilers, which is kept for the next run.
set -eo pipefail
cd "$(dirname "$0")/../.."
root=$PWD/build/compilers

if ! command -v micromamba >/dev/null; then
  echo "$0 needs micromamba on the PATH. To get it, see the chapter Installation of the Mamba" \
    "manual, or run 'conda install -c conda-forge micromamba'" >&2
  exit 1
fi

# Usage: enter NAME PACKAGE...
# Makes the environment if need be, and activates it as a user would.
enter() {
  local place=$root/$1/environment
  if [ "$(cat "$place/packages" 2>/dev/null)" != "${*:2}" ]; then
    rm -rf "${root:?}/$1"
    micromamba create -q -y -p "$place" --override-channels -c conda-forge "${@:2}"
    echo "${*:2}" >"$place/packages"
  fi
  eval "$(micromamba shell activate -s bash -p "$place")"
}

build() { make -s --no-print-directory BUILD="$out" "$@"; }
compile_only() { build objects CFLAGS='-fsyntax-only -Werror' "$@"; }
verify() { "$@" verify 13 | grep 'All agree'; }

# It has the oldest glibc and hwloc too, and runs on those.
check_old_gcc() {
  enter old_gcc gcc_linux-64=8.5.0 sysroot_linux-64=2.17 libhwloc=2.0.2 jansson zlib ncurses libedit
  build CFLAGS="$CFLAGS -O1 -Werror"
  local glibc=$CONDA_BUILD_SYSROOT/lib64
  verify "$glibc/ld-linux-x86-64.so.2" --library-path "$glibc" "$out/nq-count"
}

# This is the way that the manual gives for users who are not root.
check_new_gcc() {
  enter new_gcc --file environment.yml gcc=16.2.0
  build install CFLAGS='-O1 -Werror' PREFIX="$CONDA_PREFIX"
  verify "$CONDA_PREFIX/bin/nq-count"
  "$CONDA_PREFIX/bin/pkg-config" --cflags --libs nqueens >/dev/null
  "$CONDA_PREFIX/bin/python" -I -c 'import nqueens; assert nqueens.count(12) == 14200'
}

check_old_clang() {
  enter old_clang clang=10.0.0 llvm-openmp=10.0.0
  compile_only CC=clang
}

# It takes the system's libraries, so that every optional part is built. It is the one optimised
# build on LLVM's OpenMP runtime, and so runs some tests as well.
check_new_clang() {
  enter new_clang clang=23.1.3 llvm-openmp=23.1.3
  build all test-count CC="clang --no-default-config --sysroot=/ --target=$(gcc -dumpmachine)" \
    CFLAGS=-Werror LDFLAGS="-Wl,-rpath,$CONDA_PREFIX/lib"
  verify "$out/nq-count"
}

# Debian has none of the other libraries for musl. Their headers are linked into a folder apart, so
# that none of glibc's can stand in for one that musl lacks.
check_musl() {
  local headers=$out/include arch
  arch=/usr/include/$(gcc -print-multiarch)
  mkdir -p "$headers/arch"
  ln -sf /usr/include/{hwloc*,jansson*,zlib.h,zconf.h} "$headers"
  ln -sf "$arch/hwloc" "$headers/arch"
  compile_only CC=musl-gcc CPPFLAGS="-isystem $headers -isystem $headers/arch"
}

if [ $# -eq 0 ]; then set -- musl old_clang old_gcc new_gcc new_clang; fi
for name; do
  out=build/compilers/$name
  TIMEFORMAT="$name took %0U + %0S s of CPU time"
  time ("check_$name")
done
