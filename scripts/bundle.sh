#!/bin/sh
# Writes each problem as one file for the judge. Takes what `cargo judge bundle` takes.
manifest="$(dirname -- "$0")/../Cargo.toml"
exec cargo run --quiet --manifest-path "$manifest" --package judge -- \
    bundle --manifest-path "$manifest" "$@"
