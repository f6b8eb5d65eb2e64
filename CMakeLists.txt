cmake_minimum_required(VERSION 3.22)
project(vecscope VERSION 0.2.0 DESCRIPTION "3D geometry that shows its working" LANGUAGES C CXX)

option(VECSCOPE_WERROR "Treat warnings as errors" OFF)
set(VECSCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(VECSCOPE_PLAYER ${PROJECT_BINARY_DIR}/web/carried CACHE PATH
    "The folder in which the browser build puts the player for web pages, for the program to carry")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Only the loops over packed lists and pixels gain from -O3, which makes everything slower to compile.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set_source_files_properties(src/eval/builtins/vectors.cpp src/render/image.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O3> SKIP_PRECOMPILE_HEADERS ON)
# Most of a file's time goes into the templates that it shares with its neighbours, so they are compiled together.
option(CMAKE_UNITY_BUILD "Compile the sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "The number of sources in a batch")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(EMSCRIPTEN)
    include(app/web/options.cmake)
    include(third_party/from_sources.cmake)
    include(third_party/web.cmake)
elseif(WIN32 AND CMAKE_CROSSCOMPILING)
    # When MinGW's GCC 12 allocates registers across calls, some of its code gives wrong numbers.
    add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-ipa-ra> $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-ipa-ra>)
    include(third_party/from_sources.cmake)
    include(third_party/windows.cmake)
else()
    include(third_party/dependencies.cmake)
endif()
include(third_party/elementary.cmake)
include(third_party/embed.cmake)
include(third_party/fonts.cmake)
include(third_party/gltf.cmake)

# Without fused multiply-add, every build and machine rounds alike.
if(MSVC)
    add_compile_options(/fp:precise /utf-8 /permissive- /bigobj /Zc:__cplusplus /W3)
else()
    add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                        -Wno-missing-field-initializers $<$<BOOL:${VECSCOPE_WERROR}>:-Werror>)
endif()
# Apple's library keeps std::jthread in its experimental part.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,AppleClang>:-fexperimental-library>)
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

# The sources under a folder that this build compiles. In a browser, NAME_web.cpp takes the place of NAME.cpp, and
# web.cpp that of posix.cpp, and app/web/window that of app/ui/desktop. On Windows, the files in src/system/windows take
# the place of their namesakes and of posix.cpp.
function(find_sources variable folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set(for_web ${sources})
    list(FILTER for_web INCLUDE REGEX "[/_]web\\.cpp$")
    list(TRANSFORM for_web REPLACE "/web\\.cpp$" /posix.cpp OUTPUT_VARIABLE replaced)
    list(TRANSFORM replaced REPLACE "_web\\.cpp$" .cpp)
    if(EMSCRIPTEN)
        list(REMOVE_ITEM sources ${replaced})
        list(FILTER sources EXCLUDE REGEX /app/ui/desktop/)
    else()
        list(REMOVE_ITEM sources ${for_web})
    endif()
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/src/system/(file_access|paths|posix|process)\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX /src/system/windows/)
    endif()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# A library from the sources of one folder, which can use only the libraries that it names.
function(add_layer folder)
    get_filename_component(name ${folder} NAME)
    find_sources(sources ${folder})
    add_library(vecscope_${name} STATIC ${sources})
    target_include_directories(vecscope_${name} PUBLIC src app)
    target_link_libraries(vecscope_${name} PUBLIC fmt::fmt ${ARGN})
    target_precompile_headers(vecscope_${name} REUSE_FROM precompiled)
endfunction()

add_layer(src/base glm::glm library::utf8cpp)
add_layer(src/system vecscope_base)
add_layer(src/geometry vecscope_system)
target_link_libraries(vecscope_geometry PRIVATE Eigen3::Eigen Boost::headers)
# With vector instructions, Eigen would add up in another order than it does in a browser.
target_compile_definitions(vecscope_geometry PRIVATE EIGEN_DONT_VECTORIZE)
# In an unoptimised build, a pragma of fmt's breaks the intrinsics that Eigen uses.
set_source_files_properties(src/geometry/algebra/decompositions.cpp src/geometry/algebra/eigenvalues.cpp
                            PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(src/picking vecscope_geometry)
add_layer(src/language vecscope_system FastFloat::fast_float)
add_layer(src/import vecscope_geometry vecscope_language library::csv nlohmann_json::nlohmann_json)
target_link_libraries(vecscope_import PRIVATE tinygltf library::draco meshoptimizer::meshoptimizer)
add_layer(src/value vecscope_picking)
add_layer(src/notation vecscope_value vecscope_language nlohmann_json::nlohmann_json)
add_layer(src/eval vecscope_notation vecscope_import)
add_layer(src/assist vecscope_eval)
add_layer(src/text vecscope_system library::freetype library::harfbuzz library::fribidi)
embed_files(vecscope_text embeddedFonts ${FONT_SANS} ${FONT_BOLD} ${FONT_MONO} ${FONT_ROMAN} ${FONT_MATH})
add_layer(src/picture vecscope_text vecscope_picking)
add_layer(src/render vecscope_picture glad meshoptimizer::meshoptimizer library::clipper)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
embed_files(vecscope_render embeddedShaders ${shaders})
add_layer(src/figure vecscope_eval vecscope_picture)
add_layer(src/export vecscope_figure vecscope_render library::expat library::harfbuzz_subset library::png library::zlib)
target_link_libraries(vecscope_export PRIVATE Boost::headers library::minizip)
embed_files(vecscope_export embeddedPageStyles ${PROJECT_SOURCE_DIR}/src/export/page/figure.css
            ${PROJECT_SOURCE_DIR}/src/export/page/page.css)
embed_files(vecscope_export embeddedSiteStyles ${PROJECT_SOURCE_DIR}/src/export/site/index.css)
add_layer(src/markdown vecscope_import)
add_layer(src/document vecscope_import)
add_layer(src/workspace vecscope_figure vecscope_document vecscope_assist)
add_layer(app/ui vecscope_workspace vecscope_export vecscope_markdown library::imgui)
file(GLOB scenes CONFIGURE_DEPENDS docs/examples/*.scene docs/lessons/*/*.scene)
embed_files(vecscope_ui embeddedScenes ${scenes})
# Help has the manual, without the pages that are about the program's insides.
file(GLOB manual CONFIGURE_DEPENDS docs/*.md docs/tutorials/*.md)
list(FILTER manual EXCLUDE REGEX "/(architecture|performance|gallery)\\.md$")
embed_files(vecscope_ui embeddedManual ${manual})

find_sources(cli_sources app/cli)
add_executable(vecscope ${cli_sources})
embed_files(vecscope embeddedClient ${PROJECT_SOURCE_DIR}/src/client/vecscope.hpp)
target_compile_definitions(vecscope PRIVATE VECSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(vecscope PRIVATE vecscope_export vecscope_markdown vecscope_assist CLI11::CLI11)
target_precompile_headers(vecscope REUSE_FROM precompiled)

if(EMSCRIPTEN)
    add_subdirectory(app/web)
    get_property(player GLOBAL PROPERTY CARRIED_FILES)
    embed_files(vecscope_export embeddedPlayer ${player})
    if(TARGET player)
        add_dependencies(vecscope_export player)
    endif()
    return()
endif()

# What a browser does without.
target_link_libraries(vecscope_system PUBLIC Threads::Threads)
target_link_libraries(vecscope_export PUBLIC library::cairo library::webp GIF::GIF)
target_link_libraries(vecscope PRIVATE vecscope_ui)

# The list is empty until the browser build has been run.
file(GLOB player CONFIGURE_DEPENDS ${VECSCOPE_PLAYER}/*)
embed_files(vecscope_export embeddedPlayer ${player})

if(WIN32)
    target_link_libraries(vecscope_system PUBLIC dwrite gdi32 ole32 opengl32 shell32 uuid)
    # windows.h defines common words as macros, so what includes it is never joined with other sources.
    file(GLOB windows_sources src/system/windows/*.cpp)
    set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    add_subdirectory(packaging/windows)
    add_subdirectory(tests/windows)
    return()
endif()

target_link_libraries(vecscope_system PUBLIC library::fontconfig ${CMAKE_DL_LIBS})
target_include_directories(vecscope_system SYSTEM PRIVATE ${egl_INCLUDE_DIRS})
include(packaging/install.cmake)

enable_testing()
add_subdirectory(tests)
