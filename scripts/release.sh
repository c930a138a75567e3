#!/bin/sh
# Builds dist/referee-VERSION-PLATFORM.tar.gz, or the same in the folder given, and prints its path.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/dist}"
out=$(cd "${1:-$root/dist}" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$root"
cargo install --locked --path referee --bin referee --root "$work" --no-track --quiet
name="referee-$("$work/bin/referee" --version | cut -d' ' -f2)-$(rustc --print host-tuple)"
mkdir "$work/$name"
cp -R "$work/bin/referee" README.md configs docs players "$work/$name"
tar -C "$work" --exclude=target --exclude=baselines --exclude='*.db' -czf "$out/$name.tar.gz" "$name"
echo "$out/$name.tar.gz"
