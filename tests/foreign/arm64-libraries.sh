#!/usr/bin/env bash
# Usage: arm64-libraries.sh DIRECTORY
# Unpacks Debian's arm64 builds of the libraries that nq-count links. Installing them would add an
# architecture to the system, and tie its own libraries to their versions.
set -euo pipefail
packages=(libhwloc-dev libhwloc15 libudev1 libcap2 libjansson-dev libjansson4 zlib1g-dev zlib1g)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/lists/partial"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64
  -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$scratch" -o Dir::State::lists="$scratch/lists"
  -o Dir::State::status=/dev/null)
"${apt[@]}" update || echo "$0: some package lists are missing; trying with the rest" >&2
(cd "$scratch" && "${apt[@]}" download "${packages[@]}")
for package in "$scratch"/*.deb; do dpkg-deb --extract "$package" "$scratch/root"; done
mkdir -p "$(dirname "$1")"
mv "$scratch/root" "$1"
