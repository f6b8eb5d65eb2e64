# The programs of the browser build. options.cmake has the flags that they share.

# add_web_program(NAME [MAIN] SOURCES FILES... LIBRARIES TARGETS...) makes NAME.wasm, and NAME.js with the function
# vecscopeProgram, which starts it. Without MAIN it has no main(), and only waits to be called.
function(add_web_program name)
    cmake_parse_arguments(arg MAIN "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(${name} ${arg_SOURCES})
    target_compile_definitions(${name} PRIVATE VECSCOPE_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
    target_link_options(${name} PRIVATE -sMODULARIZE -sEXPORT_NAME=vecscopeProgram -sENVIRONMENT=web,worker
                        $<$<NOT:$<BOOL:${arg_MAIN}>>:--no-entry>)
    # A page travels without its manual, so the script carries the libraries' notices.
    target_link_options(${name} PRIVATE --extern-pre-js=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/notice.js)
    # The linker writes the .wasm file beside the script. This rule tells the build system so.
    add_custom_command(TARGET ${name} POST_BUILD BYPRODUCTS ${PROJECT_BINARY_DIR}/${name}.wasm COMMAND ${CMAKE_COMMAND} -E true)
endfunction()

# carry_files([GZIP FILES...] [PLAIN FILES...] DEPENDS TARGETS...) makes the target `player`, which puts the files in the
# folder `carried`. A program that writes web pages has that folder built into it, as embeddedPlayer().
function(carry_files)
    cmake_parse_arguments(arg "" "" "GZIP;PLAIN;DEPENDS" ${ARGN})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/carried)
    # Zopfli writes a smaller gzip file than gzip does, and takes much longer over it.
    find_program(ZOPFLI zopfli)
    set(compress gzip -9 -n -c)
    if(ZOPFLI AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
        set(compress ${ZOPFLI} --i5 -c)
    endif()
    foreach(file IN LISTS arg_GZIP arg_PLAIN)
        get_filename_component(name ${file} NAME)
        set(output ${PROJECT_BINARY_DIR}/carried/${name})
        set(command ${CMAKE_COMMAND} -E cat)
        if(file IN_LIST arg_GZIP)
            set(output ${output}.gz)
            set(command ${compress})
        endif()
        add_custom_command(OUTPUT ${output} COMMAND ${command} ${file} > ${output} DEPENDS ${file} ${arg_DEPENDS} VERBATIM)
        list(APPEND outputs ${output})
    endforeach()
    add_custom_target(player ALL DEPENDS ${outputs})
    set_property(GLOBAL PROPERTY CARRIED_FILES ${outputs})
endfunction()

# fill_page(OUTPUT TEMPLATE [NAME FILE]... DEPENDS TARGETS...) writes the template with each @NAME@ replaced by its file.
# A FILE that ends in .gz stands for the file without that ending, compressed and in base64.
function(fill_page output template)
    cmake_parse_arguments(arg "" "" DEPENDS ${ARGN})
    file(GLOB beside CONFIGURE_DEPENDS *)
    add_custom_command(OUTPUT ${output}
                       COMMAND node ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fill_page.mjs ${output} ${template}
                               ${arg_UNPARSED_ARGUMENTS}
                       DEPENDS ${arg_DEPENDS} ${beside} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fill_page.mjs
                       WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
    get_filename_component(name ${output} NAME_WE)
    add_custom_target(${name}_page ALL DEPENDS ${output})
endfunction()

# The player defines readGltf() itself. The linker leaves the real one out only if it is not joined to other sources.
file(GLOB gltf_sources ${PROJECT_SOURCE_DIR}/src/import/meshes/gltf*.cpp)
set_source_files_properties(${gltf_sources} TARGET_DIRECTORY vecscope_import PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(folder player window)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()

# These licences are for code that Emscripten adds. They are installed with the others.
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${PROJECT_BINARY_DIR}/licenses/emscripten.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${PROJECT_BINARY_DIR}/licenses/musl.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT ${PROJECT_BINARY_DIR}/licenses/libcxx.txt COPYONLY)

# The command line, for Node.js. It exists so that the tests can put the same questions to both builds.
set_target_properties(vecscope PROPERTIES SUFFIX .cjs EXCLUDE_FROM_ALL ON)
target_link_options(vecscope PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
# Calls take the engine's own stack too, of which a worker in Chromium has only 500 KB. The tests get no more than that.
# The other flags shorten the start, by reading only the functions that are called.
set(node "node --stack-size=500 --wasm-lazy-compilation --wasm-lazy-validation")
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/vecscope.sh
     CONTENT "#!/bin/sh\nexec ${node} '$<TARGET_FILE:vecscope>' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
