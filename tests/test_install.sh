#!/usr/bin/env bash
# Installs the build into a scratch directory, and uses it. The slow form does as a new user would:
# it builds from a git clone, the source archive, the Debian package and by pip, and deletes the
# sources.
set -Eeuo pipefail
trap 'echo "test_install: line $LINENO failed: $BASH_COMMAND" >&2' ERR
unset MAKEFLAGS MAKELEVEL PREFIX DESTDIR
slurm_script=$PWD/scripts/slurm-array.sh
manual_script=$PWD/scripts/manual.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

quick_make() { make -s -j"$(nproc)" CFLAGS=-O0 "$@"; }

cat >"$scratch/example.c" <<'EOF'
#include <nqueens.h>
#include <stdio.h>

int plan_init = 0; /* the library has an internal function of this name */

int main(void) {
  nq_uint128 count;
  char text[NQ_DECIMAL_SIZE];
  if (nq_count(8, NULL, &count) != NQ_OK) return 1;
  puts(nq_decimal(count, text));
  return plan_init;
}
EOF

example_counts() { # COMPILER ARGUMENT...
  "$@" -Wall -Wextra -Werror -o "$scratch/example"
  [ "$("$scratch/example")" = 92 ]
}

check_programs() { # PREFIX
  [ "$("$1/bin/nq-count" -n 15 -t 16)" = 2279184 ]
  [ "$("$1/bin/nq-board" list 4 2>/dev/null)" = $'1 3 0 2\n2 0 3 1' ]
  cmp "$slurm_script" "$1/share/nq-count/slurm-array.sh"
}

check_library() { # LIBDIR
  local flags flag
  read -ra flags < <(PKG_CONFIG_PATH=$1/pkgconfig pkg-config --cflags --libs nqueens)
  example_counts cc "$scratch/example.c" "${flags[@]}"
  grep -q 'NEEDED.*libnqueens\.so\.3\]' <(readelf -d "$scratch/example")
  example_counts c++ -x c++ "$scratch/example.c" "${flags[@]}"
  read -ra flags < <(PKG_CONFIG_PATH=$1/pkgconfig pkg-config --static --cflags --libs nqueens)
  for flag in $(pkg-config --static --libs-only-l hwloc); do [[ " ${flags[*]} " = *" $flag "* ]]; done
  read -ra flags < <(PKG_CONFIG_PATH=$1/pkgconfig pkg-config --cflags nqueens)
  example_counts cc "$scratch/example.c" "${flags[@]}" "$1/libnqueens.a" -fopenmp -lhwloc -ljansson -lz -lm
}

check_cmake() { # PREFIX VERSION
  local project=$scratch/project wanted
  rm -rf "$project" && mkdir "$project" && cp "$scratch/example.c" "$project"
  configure() { # PREFIX WANTED-VERSION
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(example C)' \
      "find_package(nqueens $2 REQUIRED)" 'add_executable(example example.c)' \
      'target_link_libraries(example nqueens::nqueens)' >"$project/CMakeLists.txt"
    cmake -S "$project" -B "$project/build" -DCMAKE_PREFIX_PATH="$1" -Unqueens_DIR >/dev/null
  }
  configure "$1" ""
  cmake --build "$project/build" >/dev/null
  [ "$("$project/build/example")" = 92 ]
  for wanted in "${2%%.*}" "$2 EXACT" "0...$2"; do configure "$1" "$wanted"; done
  for wanted in 0.1 "${2%%.*}.999" "0...<$2"; do
    if configure "$1" "$wanted" 2>"$scratch/log"; then exit 1; fi
    grep -q "version: $2" "$scratch/log"
  done
}

check_module() { # PREFIX
  local module
  module=$(find "$1" -type d -name nqueens -not -path "*/cmake/*")
  [ -e "$module/py.typed" ]
  [ "$(PYTHONPATH=${module%/*} python3 -c 'import nqueens; print(nqueens.count(8))')" = 92 ]
}

check_exports() { # PREFIX
  local declared
  declared=$(sed -n 's/^NQ_API [^(]*\(nq_[a-z_]*\)(.*/\1/p' "$1/include/nqueens.h" | sort)
  diff <(echo "$declared") <(nm -jD --defined-only "$1/lib/libnqueens.so" | sort)
  diff <(echo "$declared") <(nm -jg --defined-only "$1/lib/libnqueens.a" | grep -v ':\|^$' | sort)
}

check_manuals() { # PREFIX
  local program text option
  for program in "$1"/bin/*; do
    text=$(groff -man -ww -Tascii -P-cbou "$1/share/man/man1/${program##*/}.1" 2>"$scratch/warnings")
    diff /dev/null "$scratch/warnings"
    for option in $("$program" --help | grep -o -e '--[a-z][a-z-]*'); do
      grep -q -e "$option" <<<"$text"
    done
  done
  grep -q 'delay MS' "$1/share/man/man1/nq-board.1"
}

# Usage: check_refusal EXPECTED VARIABLE=VALUE...
check_refusal() {
  if make -s BUILD="$scratch/refused" "${@:2}" &>"$scratch/log"; then exit 1; fi
  [ "$(wc -l <"$scratch/log")" = 1 ]
  grep -q "$1.*environment.yml" "$scratch/log"
}

check_least_versions() {
  local old=$scratch/old
  mkdir -p "$old"/{hwloc,jansson,glibc}
  echo '#define HWLOC_API_VERSION 0x00010b00' >"$old/hwloc/hwloc.h"
  printf '#define JANSSON_%s_VERSION %s\n' MAJOR 2 MINOR 7 >"$old/jansson/jansson.h"
  printf '#define __GLIBC%s__ %s\n' '' 2 _MINOR 12 >"$old/glibc/stdio.h"
  check_refusal 'hwloc 1.11 is too old' CFLAGS="-I$old/hwloc"
  check_refusal 'jansson 2.7 is too old' CPPFLAGS="-I$old/jansson"
  check_refusal 'glibc 2.12 is too old' CPPFLAGS="-I$old/glibc"
  check_refusal 'gcc 4.8 is too old' CC=gcc CPPFLAGS='-D__GNUC__=4 -D__GNUC_MINOR__=8 -I'"$old/glibc"
  check_refusal 'clang 9.0 is too old' CPPFLAGS='-D__clang_major__=9 -D__clang_minor__=0'
}

check_what_make_prints() {
  local object=$scratch/printed/obj/src/base/wide.o
  compile() { make -B BUILD="$scratch/printed" "$object" "$@"; }
  level() { compile V=1 | grep -o ' -O.' | tail -n 1; }
  [ "$(compile)" = "Compiling src/base/wide.c" ]
  [ "$(CFLAGS=-I/usr/local/include level)" = " -O3" ]
  [ "$(CFLAGS=-O1 level)" = " -O1" ]
}

completes() { # EXPECTED WORD...
  COMP_WORDS=("${@:2}")
  COMP_CWORD=$(($# - 2))
  _nq_complete "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  diff <(echo "$1") <(echo "${COMPREPLY[*]}")
}

check_completion() { # PREFIX
  # shellcheck source=scripts/completion.bash
  source "$1/share/bash-completion/completions/nq-count"
  completes "verify" "$1/bin/nq-count" ve &&
    completes "--threads --time-limit --time" "$1/bin/nq-count" --t &&
    completes "half-turn quarter-turn" "$1/bin/nq-count" --symmetry "" &&
    completes "none cores threads" "$1/bin/nq-count" --bind "" &&
    completes "grid" "$1/bin/nq-board" list --format = g &&
    completes "" "$1/bin/nq-board" list -n "" &&
    completes "$scratch/example.c" "$1/bin/nq-board" draw -o "$scratch/example." &&
    completes "$scratch/example.c" "$1/bin/nq-board" check "$scratch/example." || exit
}

check_all() { # PREFIX
  check_programs "$1"
  check_library "$1/lib"
  check_exports "$1"
  cp -a "$1" "$1-copy" && rm "$1"/lib/libnqueens.so*
  check_module "$1-copy"
  check_manuals "$1"
  check_completion "$1"
}

if [ -z "${NQ_SLOW_TESTS:-}" ]; then
  echo "From the build"
  check_least_versions
  check_what_make_prints
  make -s install PREFIX="$scratch/built" >/dev/null
  check_all "$scratch/built"
  exit
fi

built=$(realpath "${BUILD:-build}")
unset BUILD CFLAGS WITHOUT
make -s dist BUILD="$built"
version=$("$built/nq-count" --version | cut -d' ' -f2)
tar -xzf "$built/nq-count-$version.tar.gz" -C "$scratch"
cd "$scratch"
sources=nq-count-$version

echo "From a git clone, without the optional parts and with link-time optimisation"
cp -r "$sources" origin
(cd origin && git init -q && git add . &&
  git -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Sources)
git clone -q "file://$scratch/origin" clone
# shellcheck disable=SC2088 # dash would leave the ~ as it is
HOME=$scratch quick_make -C clone install PREFIX='~/bare' WITHOUT="mpi ncurses libedit benchmark" \
  CFLAGS='-O0 -flto=auto -ffat-lto-objects' >log
grep -q "set PYTHONPATH=$scratch/bare/lib/python" log
[ "$(grep -c 'Left out .* needs lib.*-dev' log)" = 4 ]
[ -z "$(git -C clone status --porcelain)" ]

echo "A missing required package is named"
mkdir hidden && echo '#error absent' >hidden/hwloc.h
if quick_make -C clone CPPFLAGS="-I$scratch/hidden" 2>log; then exit 1; fi
grep -q 'Install libhwloc-dev,' log

echo "By pip, on Debian's setuptools, which needs no index"
/usr/bin/python3 -m venv --system-site-packages --without-pip venv
isolated_pip() { CFLAGS=-O0 venv/bin/python -m pip -q "$@" --no-index --no-cache-dir; }
pip() { isolated_pip "$@" --no-build-isolation; }
if CPPFLAGS=-I$scratch/hidden pip install "git+file://$scratch/origin" 2>log; then exit 1; fi
grep -q 'Install libhwloc-dev,' log
pip install "git+file://$scratch/origin"
check_module "$scratch/venv"
venv/bin/python -m pip -q uninstall -y nq-count
[ -z "$(find venv -name '*nqueens*')" ]
(cd clone && ../venv/bin/python -c 'from setuptools import build_meta; build_meta.build_sdist("../sdist")') &>log
[ -z "$(git -C clone status --porcelain)" ]
isolated_pip wheel sdist/*.tar.gz --find-links /usr/share/python-wheels
pip install "nq_count-$version-py3-none-linux_$(uname -m).whl"
[ "$(venv/bin/python -c 'import nqueens; print(nqueens.count(15))')" = 2279184 ]
check_module "$scratch/venv"
sed -i 's/libhwloc\.so\.[0-9][0-9]/libhwloc.so.99/' venv/lib/*/site-packages/nqueens/libnqueens.so.*
grep -q 'ImportError: .* libhwloc99' <(venv/bin/python -c 'import nqueens' 2>&1 || true)

rm -rf clone origin
check_programs "$scratch/bare"
check_exports "$scratch/bare"
check_module "$scratch/bare"
[ ! -e bare/bin/nq-count-mpi ]
[ "$(echo queens | bare/bin/nq-board play)" = 0 ]
grep -q libncurses-dev <(bare/bin/nq-board watch 2>&1 || true)

echo "From the source archive"
quick_make -C "$sources" install PREFIX="$scratch/full"
quick_make -C "$sources" install DESTDIR="$scratch/stage area"
[ -x "stage area/usr/local/bin/nq-count" ]
quick_make -C "$sources" uninstall DESTDIR="$scratch/stage area"
[ -z "$(find "stage area" ! -type d)" ]
if command -v dpkg-shlibdeps >/dev/null; then quick_make -C "$sources" deb && cp "$sources"/build/*.deb .; fi
rm -rf "$sources"
cp -a full moved
check_all "$scratch/full"
echo "The manual pages and the completion in Turkish, where [a-z] lacks the letter i"
mkdir locales && localedef -i tr_TR -f UTF-8 locales/tr_TR.UTF-8
in_turkish() { LOCPATH=$scratch/locales LC_ALL=tr_TR.UTF-8 "$@"; }
in_turkish "$manual_script" full/bin/nq-count | cmp - full/share/man/man1/nq-count.1
# shellcheck disable=SC2016 # the inner shell expands these
[ "$(in_turkish bash -c 'source full/share/bash-completion/completions/nq-count
  COMP_CWORD=1 _nq_complete full/bin/nq-count ve "" && echo "${COMPREPLY[*]}"')" = verify ]
check_cmake "$scratch/moved" "$version"

if command -v dpkg-shlibdeps >/dev/null; then
  echo "From the Debian package"
  grep -q libhwloc <(dpkg-deb --field ./*.deb Depends)
  grep -q libedit <(dpkg-deb --field ./*.deb Depends)
  grep -q '<.*@.*>' <(dpkg-deb --field ./*.deb Maintainer)
  dpkg-deb --extract ./*.deb root
  [ "$(zcat root/usr/share/doc/nq-count/changelog.gz | dpkg-parsechangelog -l- -SVersion)" = "$version" ]
  check_module "$scratch/root/usr/lib/python3/dist-packages"
  check_programs "$scratch/root/usr"
  ln -s usr/lib root/lib # as on Debian, where CMake may come upon either
  check_cmake "$scratch/root" "$version"
  libdir=$(dirname "$scratch"/root/usr/lib/*/pkgconfig)
  PKG_CONFIG_SYSROOT_DIR=$scratch/root PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 \
    PKG_CONFIG_ALLOW_SYSTEM_LIBS=1 LD_LIBRARY_PATH=$libdir check_library "$libdir"
fi
