cmake_minimum_required(VERSION 3.22)
project(vecscope VERSION 0.2.0 DESCRIPTION "3D geometry that shows its working" LANGUAGES C CXX)

option(VECSCOPE_WERROR "Treat warnings as errors" OFF)
set(VECSCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Only the loops over packed lists and pixels gain from -O3, which makes everything slower to compile.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set_source_files_properties(src/eval/builtins/vectors.cpp src/render/image.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(third_party/dependencies.cmake)
include(third_party/embed.cmake)

# Without fused multiply-add, every build and machine rounds alike.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${VECSCOPE_WERROR}>:-Werror>)
# GCC 12 reports these falsely inside std::string and std::variant (GCC bugs 105651 and 80635).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
if(VECSCOPE_SANITIZE)
    add_compile_options(-fsanitize=${VECSCOPE_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${VECSCOPE_SANITIZE})
endif()
if(VECSCOPE_SANITIZE MATCHES fuzzer)
    # Tracing comparisons would halve the speed of the tests, which share this build.
    add_compile_options(-fno-sanitize-coverage=trace-cmp)
endif()

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(precompiled PUBLIC fmt::fmt glm::glm)
target_precompile_headers(precompiled PRIVATE third_party/precompiled.hpp)

# A library from the sources of one folder, which can use only the libraries that it names.
function(add_layer folder)
    get_filename_component(name ${folder} NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(vecscope_${name} STATIC ${sources})
    target_include_directories(vecscope_${name} PUBLIC src app)
    target_link_libraries(vecscope_${name} PUBLIC fmt::fmt ${ARGN})
    target_precompile_headers(vecscope_${name} REUSE_FROM precompiled)
endfunction()

add_layer(src/base glm::glm utf8cpp_headers)
add_layer(src/system vecscope_base Threads::Threads)
add_layer(src/geometry vecscope_system)
target_link_libraries(vecscope_geometry PRIVATE Eigen3::Eigen Boost::headers)
# In an unoptimised build, a pragma of fmt's breaks the intrinsics that Eigen uses.
set_source_files_properties(src/geometry/algebra/decompositions.cpp src/geometry/algebra/eigenvalues.cpp
                            PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(src/picking vecscope_geometry)
add_layer(src/language vecscope_system FastFloat::fast_float)
add_layer(src/import vecscope_geometry vecscope_language csv nlohmann_json::nlohmann_json)
target_link_libraries(vecscope_import PRIVATE tinygltf draco meshoptimizer::meshoptimizer)
add_layer(src/value vecscope_picking)
add_layer(src/notation vecscope_value vecscope_language nlohmann_json::nlohmann_json)
add_layer(src/eval vecscope_notation vecscope_import)
add_layer(src/assist vecscope_eval)
add_layer(src/text vecscope_system PkgConfig::text)
embed_files(vecscope_text embeddedFonts ${FONT_SANS} ${FONT_BOLD} ${FONT_MONO} ${FONT_ROMAN} ${FONT_MATH})
add_layer(src/picture vecscope_text vecscope_picking)
add_layer(src/render vecscope_picture glad meshoptimizer::meshoptimizer PkgConfig::clipper ${CMAKE_DL_LIBS})
target_include_directories(vecscope_render SYSTEM PRIVATE ${egl_INCLUDE_DIRS})
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
embed_files(vecscope_render embeddedShaders ${shaders})
add_layer(src/figure vecscope_eval vecscope_picture)
add_layer(src/export vecscope_figure vecscope_render PkgConfig::cairo PkgConfig::png PkgConfig::webp PkgConfig::xml
          PkgConfig::subset GIF::GIF)
add_layer(src/markdown vecscope_import)
add_layer(src/document vecscope_import)
add_layer(src/workspace vecscope_figure vecscope_document vecscope_assist)
add_layer(app/ui vecscope_workspace vecscope_export PkgConfig::imgui)
file(GLOB scenes CONFIGURE_DEPENDS docs/examples/*.scene docs/lessons/*/*.scene)
embed_files(vecscope_ui embeddedScenes ${scenes})

file(GLOB cli_sources CONFIGURE_DEPENDS app/cli/*.cpp)
add_executable(vecscope ${cli_sources})
embed_files(vecscope embeddedClient ${PROJECT_SOURCE_DIR}/src/client/vecscope.hpp)
target_compile_definitions(vecscope PRIVATE VECSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(vecscope PRIVATE vecscope_ui vecscope_markdown CLI11::CLI11)
target_precompile_headers(vecscope REUSE_FROM precompiled)

include(packaging/install.cmake)

enable_testing()
add_subdirectory(tests)
