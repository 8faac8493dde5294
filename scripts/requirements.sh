#!/usr/bin/env bash
# Usage: requirements.sh COMPILER FLAG...
# Prints one line if something that the build needs is too old or missing, and else nothing.
# docs/install.md states the same versions.
set -o pipefail
compile=("$@" -w)
without_root="without root, use the conda environment in environment.yml (see docs/install.md)"

# Usage: expand HEADER MACRO...
# Prints the macros' values, and fails if the header cannot be included.
expand() { "${compile[@]}" -E -P -include "$1" - <<<"${*:2}" 2>/dev/null | grep . | tail -n 1; }

# Usage: need_version NAME FOUND LEAST
need_version() {
  if printf '%s\n' "$3" "$2" | sort -cV 2>/dev/null; then return; fi
  echo "$1 $2 is too old: nq-count needs $1 $3 or later. Install that or, $without_root"
  exit
}

# Usage: need_packages PACKAGE...
need_packages() {
  if (($# == 0)); then return; fi
  echo "Install $*, or run 'make deps' on Debian or Ubuntu; or, $without_root"
  exit
}

# A macro that is not defined stays as its name, and is not a number.
is_number() { [[ $1 =~ ^[0-9]+$ ]]; }

versions=$(expand stdio.h __clang_major__ __clang_minor__ __GNUC__ __GNUC_MINOR__ \
  __GLIBC__ __GLIBC_MINOR__) || need_packages build-essential
read -r clang clang_minor gcc gcc_minor glibc glibc_minor <<<"$versions"
if is_number "$clang"; then
  need_version clang "$clang.$clang_minor" 10
elif is_number "$gcc"; then
  need_version gcc "$gcc.$gcc_minor" 8
fi
if is_number "$glibc"; then need_version glibc "$glibc.$glibc_minor" 2.17; fi

missing=()
expand omp.h >/dev/null || missing+=(libomp-dev)
hwloc=$(expand hwloc.h HWLOC_API_VERSION) || missing+=(libhwloc-dev)
expand zlib.h >/dev/null || missing+=(zlib1g-dev)
jansson=$(expand jansson.h JANSSON_MAJOR_VERSION JANSSON_MINOR_VERSION) || missing+=(libjansson-dev)
need_packages "${missing[@]}"

need_version hwloc $((hwloc >> 16)).$((hwloc >> 8 & 255)) 2.0
need_version jansson "${jansson/ /.}" 2.11
