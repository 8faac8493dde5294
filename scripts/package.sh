#!/usr/bin/env bash
# Usage: package.sh DIRECTORY VERSION
# Turns the tree installed in DIRECTORY/debian/nq-count into a Debian package beside DIRECTORY.
set -euo pipefail
umask 022
changes=$PWD/CHANGELOG.md
cd "$1"
version=$2
root=debian/nq-count
# Whoever builds the package answers for it, and is named as Debian's own tools would name them.
builder="${DEBFULLNAME:-$(id -un)} <${DEBEMAIL:-${EMAIL:-$(id -un)@$(uname -n)}}>"
maintainer=${DEB_MAINTAINER:-$builder}

strip --strip-unneeded "$root"/usr/bin/* "$root"/usr/lib/*/libnqueens.so."$version"
strip --strip-debug "$root"/usr/lib/*/libnqueens.a
gzip -9n "$root"/usr/share/man/man1/*

# Debian's tools read the changelog, which must have their form. It points to the project's own.
docs=$root/usr/share/doc/nq-count
mkdir -p $docs
gzip -9n <"$changes" >$docs/NEWS.gz
gzip -9n >$docs/changelog.gz <<EOF
nq-count ($version) unstable; urgency=medium

  * Version $version. NEWS.gz says what has changed, and how to upgrade.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
EOF

cat >debian/control <<EOF
Source: nq-count
Section: math
Priority: optional
Maintainer: $maintainer

Package: nq-count
Architecture: any
EOF

# Only nq-count-mpi needs MPI, and only nq-bench needs Google Benchmark, so the package merely
# recommends those.
binaries=("$root"/usr/bin/nq-{count,board} "$root"/usr/lib/*/libnqueens.so."$version")
for optional in "$root"/usr/bin/nq-{count-mpi,bench}; do
  if [ -e "$optional" ]; then binaries+=(-dRecommends "$optional"); fi
done
mkdir "$root/DEBIAN"
needs=$(dpkg-shlibdeps -O --warnings=0 "${binaries[@]}")
needed_as() { sed -n "s/^shlibs:$1=//p" <<<"$needs"; }
recommended=$(needed_as Recommends)
if [ -e "$root/usr/bin/nq-count-mpi" ]; then recommended="openmpi-bin, $recommended"; fi

# pkg-config answers for nqueens only where it also finds the libraries that nqueens.pc requires.
cat >"$root/DEBIAN/control" <<EOF
Package: nq-count
Version: $version
Architecture: $(dpkg --print-architecture)
$(grep -E '^(Section|Priority|Maintainer):' debian/control)
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $(needed_as Depends), libhwloc-dev, libjansson-dev, zlib1g-dev
Recommends: python3${recommended:+, $recommended}
Description: exact counter of N-Queens solutions
 nq-count counts the solutions of the N-Queens problem on all cores, with
 constraints, resumable records and shards. nq-board lists, shows and checks
 boards. libnqueens offers the same to C, C++ and Python programs.
EOF
echo "libnqueens ${version%%.*} nq-count (>= $version)" >"$root/DEBIAN/shlibs"
echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
cat >"$root/DEBIAN/prerm" <<EOF
#!/bin/sh
set -e
rm -rf /usr/lib/python3/dist-packages/nqueens/__pycache__
EOF
chmod 755 "$root/DEBIAN/prerm"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

dpkg-deb --root-owner-group --build "$root" ..
