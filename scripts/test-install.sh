#!/bin/sh
# Installs the last commit from a git URL, packs the release archive, and uses both once their sources are gone.
# The two share one release build. Arguments, such as --debug, go to `cargo install`.
set -eux

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
clone=referee-install-test-$$
cargo_git=${CARGO_HOME:-$HOME/.cargo}/git
remove_sources() { rm -rf "${work:?}/$clone" "$cargo_git/db/$clone"-* "$cargo_git/checkouts/$clone"-*; }
trap 'remove_sources; rm -rf "$work"' EXIT
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"
# The tests' cache, where the SDK's dependencies may already be compiled.
export REFEREE_CACHE="$CARGO_TARGET_DIR/tmp/cache"

cd "$work"
git clone --quiet "$root" "$clone"
cargo install --locked --git "file://$work/$clone" referee --root installed "$@"
archive=$("$clone/scripts/release.sh" dist --git "file://$work/$clone" referee "$@")
remove_sources
mkdir unpacked
tar -C unpacked --strip-components=1 -xzf "$archive"

for referee in "$work/installed/bin/referee" "$work/unpacked/referee"; do
    cd "$(mktemp -d "$work/student.XXXXXX")"
    for language in rust c cpp python; do
        "$referee" new sushigo "$language" --lang "$language"
        "$referee" run "$language/match.toml" --games 8 --strict
    done
    "$referee" check rust c cpp python
done

cd "$work/unpacked"
./referee run configs/sushigo.toml --games 100 --strict
./referee grade configs/grade-highlow.toml players/highlow-random
