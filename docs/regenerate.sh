#!/bin/sh
# Writes the pages and the pictures that come from the program: docs/regenerate.sh [PUZ]
set -eu
docs=$(dirname "$0")
puz=${1:-"cargo run --quiet --manifest-path $docs/../Cargo.toml --"}

$puz doc --page reference > "$docs/reference.md"
$puz doc --page genres > "$docs/genres.md"

mkdir -p "$docs/gallery"
for genre in killer-sudoku kakuro masyu slitherlink nonogram akari hex-slitherlink hexiamonds; do
    $puz "$genre" --output "$docs/gallery/$genre.svg"
done
