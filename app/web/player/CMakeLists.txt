# The player of live figures: the engine, which runs in a worker, and the scripts round it.
file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
add_web_program(engine SOURCES ${sources} ${PROJECT_SOURCE_DIR}/src/export/page/page_text.cpp
                ${PROJECT_SOURCE_DIR}/src/export/formats/svg.cpp LIBRARIES vecscope_workspace vecscope_render Boost::headers)
target_link_options(engine PRIVATE -sENVIRONMENT=worker -sEXPORTED_FUNCTIONS=_free
                    -sEXPORTED_RUNTIME_METHODS=GL,FS,stringToNewUTF8,UTF8ToString)
# For engine/left_out.cpp. The first definition of a function is the one that counts.
target_link_options(engine PRIVATE -Wl,--allow-multiple-definition)

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.js *.css ${PROJECT_SOURCE_DIR}/src/export/page/*.css)
set(scripts element.js worker.js site_figure.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_command(OUTPUT ${scripts}
                   COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js $<TARGET_FILE:engine> ${CMAKE_CURRENT_BINARY_DIR}
                   DEPENDS engine ${inputs} VERBATIM)
carry_files(GZIP ${scripts} ${PROJECT_BINARY_DIR}/engine.wasm DEPENDS engine)
