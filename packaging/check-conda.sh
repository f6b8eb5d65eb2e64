#!/usr/bin/env bash
# Builds and tests vecscope with conda-forge's clang and libraries, on a Debian machine that has micromamba.
#   check-conda.sh [FOLDER]   FOLDER keeps the environment and the build; by default build/conda
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(realpath -m "${1:-$checkout/build/conda}")
# shellcheck source=third_party/packages.sh
source "$checkout/third_party/packages.sh"
need libcsv-dev libpolyclipping-dev libtinygltf-dev fonts-inter fonts-lmodern fonts-jetbrains-mono libegl-mesa0 \
    libglx-mesa0 libgl1-mesa-dri "${test_packages[@]}"
[[ -d $work/env ]] || micromamba create --yes --quiet --prefix "$work/env" --file "$checkout/environment.yml"

# conda-forge has no libcsv, Clipper or TinyGLTF, so Debian's join the environment.
libraries=/usr/lib/$(uname -m)-linux-gnu
ln -sf /usr/include/{csv.h,polyclipping,tiny_gltf.h} "$work/env/include/"
ln -sf "$libraries"/lib{csv,polyclipping}.so* "$work/env/lib/"
printf '%s\n' 'Name: polyclipping' 'Description: Clipper' 'Version: 6' "Cflags: -I$work/env/include/polyclipping" \
    "Libs: -L$work/env/lib -lpolyclipping" >"$work/env/lib/pkgconfig/polyclipping.pc"

inside() { micromamba run --prefix "$work/env" env CC=clang CXX=clang++ LIBRARY_PATH="$work/env/lib" "$@"; }
inside cmake -S "$checkout" -B "$work/build" -G Ninja -DVECSCOPE_WERROR=ON
inside cmake --build "$work/build" --parallel "$(nproc)"
inside ctest --test-dir "$work/build" --output-on-failure --parallel "$(nproc)"
