# The newest compiler and libraries, from conda-forge. packaging/check-conda.sh adds what it lacks.
name: vecscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - clang
  - clangxx
  - cmake
  - llvm-tools
  - ninja
  - pkg-config
  # Libraries
  - cairo
  - cli11
  - draco
  - eigen
  - expat
  - fast_float
  - fmt
  - fontconfig
  - freetype
  - fribidi
  - giflib
  - glad
  - glfw >=3.4
  - glm >=1.0
  - harfbuzz
  - imgui >=1.92
  - libpng
  - libboost-devel
  - libegl-devel
  - libgl-devel
  - libwebp
  - meshoptimizer
  - minizip
  - nlohmann_json
  - utfcpp
  - zlib
  # Named by the pkg-config and CMake files of those
  - glib
  - libvulkan-headers
  - xorg-xorgproto
  # Tests
  - gtest
  - librsvg
  - mkdocs
  - myst-parser
  - mpmath
  - numpy
  - pillow
  - poppler
  - pytest
