#!/usr/bin/env bash
# Installs those of the Debian or Ubuntu packages that are missing for these make goals.
# With no goal, it installs what building and testing need. "ci" stands for .ci/run.
set -euo pipefail

required=(build-essential pkg-config libhwloc-dev libjansson-dev zlib1g-dev)
optional=(libncurses-dev libedit-dev libopenmpi-dev openmpi-bin libbenchmark-dev)
testing=(libcmocka-dev strace libomp5 python3 python3-matplotlib tmux ncurses-term git groff-base dpkg-dev
  locales)
linting=(clang clang-format clang-tidy libomp-dev libsimde-dev shellcheck flake8 mypy
  python3-matplotlib)
foreign=(libsimde-dev qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
packaging=(cmake locales python3-pip python3-setuptools python3-wheel python3-setuptools-whl
  python3-wheel-whl)
daemons=(munge slurmctld slurmd)
cluster=("${daemons[@]}" slurm-client iproute2)

# Ubuntu has Chromium only as a snap. Without a browser, the page's test says so and is skipped.
if grep -qsx 'ID=debian' /etc/os-release; then testing+=(chromium); fi

# Before Debian 12 and Ubuntu 24.04, the sanitizers' libraries came with clang.
sanitizing=(llvm)
if ! grep -qsE 'CODENAME=(bullseye|focal|jammy)' /etc/os-release; then
  sanitizing+=(libclang-rt-dev)
fi

if [ -n "${NQ_SLOW_TESTS:-}" ]; then testing+=("${packaging[@]}" "${cluster[@]}"); fi

packages_for() {
  case $1 in
    run) ;;
    test-foreign-*) echo "${foreign[@]}" ;;
    test-slurm) echo "${optional[@]}" "${cluster[@]}" python3 ;;
    test | check | test-*) echo "${optional[@]}" "${testing[@]}" ;;
    lint) echo "${optional[@]}" "${linting[@]}" libcmocka-dev ;;
    bench) echo libbenchmark-dev python3-matplotlib ;;
    ci) echo "${optional[@]}" "${testing[@]}" "${linting[@]}" "${foreign[@]}" "${sanitizing[@]}" \
      "${packaging[@]}" "${cluster[@]}" mpich libmpich-dev musl-tools ;;
    all | install) echo "${optional[@]}" python3 ;;
    *) echo "${optional[@]}" ;;
  esac
}

# shellcheck disable=SC2016 # the format is dpkg-query's
is_installed() { dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

mapfile -t wanted < <(
  { echo "${required[@]}" && for goal in "${@:-test}"; do packages_for "$goal"; done; } |
    tr ' ' '\n' | sort -u
)

if ! command -v apt-get >/dev/null; then
  echo "deps: this system has no apt-get; install its equivalents of: ${wanted[*]}" >&2
  exit 1
fi

missing=()
for package in "${wanted[@]}"; do is_installed "$package" || missing+=("$package"); done
if [ ${#missing[@]} -eq 0 ]; then exit 0; fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
if [ "$(id -u)" -ne 0 ]; then
  if ! command -v sudo >/dev/null; then
    echo "deps: there is no sudo; as root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo "${as_root[@]}")
fi

# The test starts daemons of its own, so systemd is to start these neither now nor at boot.
mapfile -t new_daemons < <(printf '%s\n' "${missing[@]}" | grep -Fx "${daemons[@]/#/-e}")
if [ ${#new_daemons[@]} -gt 0 ]; then as_root+=(SYSTEMD_OFFLINE=1); fi

apt=("${as_root[@]}" apt-get -q -o DPkg::Lock::Timeout=300)
echo "Installing ${missing[*]}"
"${apt[@]}" update || echo "deps: some package lists are out of date; trying with those" >&2
"${apt[@]}" install -y --no-install-recommends "${missing[@]}"
if [ ${#new_daemons[@]} -gt 0 ] && command -v systemctl >/dev/null; then
  "${as_root[@]}" systemctl disable "${new_daemons[@]}"
fi
