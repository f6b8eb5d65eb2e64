# The Debian packages whose code or fonts end up inside the program. Their licences must go wherever it goes.
set(built_in_packages
    fonts-inter fonts-jetbrains-mono fonts-lmodern libboost-dev libcli11-dev libdraco-dev libegl-dev libeigen3-dev
    libfast-float-dev libfmt-dev libglm-dev libimgui-dev libtinygltf-dev libutfcpp-dev musl-dev nlohmann-json3-dev
    python3-glad)
# The browser build has these inside it too.
list(APPEND built_in_packages
     libcsv-dev libexpat1-dev libfreetype-dev libfribidi-dev libharfbuzz-dev libmeshoptimizer-dev libpng-dev
     libminizip-dev libpolyclipping-dev zlib1g-dev)
