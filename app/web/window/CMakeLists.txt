# The whole window as one page, vecscope.html.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_web_program(window SOURCES ${sources} LIBRARIES vecscope_ui)
target_link_options(window PRIVATE -lembind -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=FS)

file(GLOB scripts CONFIGURE_DEPENDS script/*.js)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/page.js)
add_custom_command(OUTPUT ${bundle}
                   COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild ${CMAKE_CURRENT_SOURCE_DIR}/script/main.js
                           --bundle --minify --target=es2022 --log-level=warning --outfile=${bundle}
                   DEPENDS ${scripts} ../player/unpack.js VERBATIM)
fill_page(${PROJECT_BINARY_DIR}/vecscope.html page.html
          ICON ${PROJECT_SOURCE_DIR}/packaging/vecscope.svg
          PROGRAM ${PROJECT_BINARY_DIR}/window.js
          WASM ${PROJECT_BINARY_DIR}/window.wasm.gz
          SCRIPT ${bundle}
          DEPENDS window ${bundle})
