#!/usr/bin/env bash
# Makes everything in docs/ that the program makes. With --check it only says what is stale.
#   docs/render.sh [--check] PROGRAM
set -euo pipefail
program=$(realpath "${!#}")
cd "$(dirname "$0")"
if [[ $1 == --check ]]; then
    copy=$(mktemp -d)
    trap 'rm -r "$copy"' EXIT
    cp -R . "$copy/docs"
    cp ../README.md "$copy"
    "$copy/docs/render.sh" "$program"
    diff -rq . "$copy/docs"
    diff -q ../README.md "$copy/README.md"
    exit
fi

"$program" reference >reference.md
"$program" docs ../README.md .
# A lesson's last step is its task, and the one before it shows what the lesson is about.
for lesson in lessons/*/*.scene; do
    last=$(grep -oE 'step: \(?[0-9]+' "$lesson" | grep -oE '[0-9]+' | sort -n | tail -n 1)
    "$program" render "$lesson" --step $((last - 1)) -o "${lesson%.scene}.svg"
done
for scene in gallery/*.scene; do
    for theme in light dark print; do
        "$program" render "$scene" --theme "$theme" -o "${scene%.scene}.$theme.svg"
    done
done
