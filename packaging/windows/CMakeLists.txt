# What makes vecscope a Windows program, and the target `packages`: a zip and an installer.

set(icon ${CMAKE_CURRENT_BINARY_DIR}/vecscope.ico)
set(drawing ${PROJECT_SOURCE_DIR}/packaging/vecscope.svg)
foreach(side 16 20 24 32 40 48 64 256)
    list(APPEND drawing_commands COMMAND rsvg-convert --width ${side} --output ${side}.png ${drawing})
    list(APPEND pictures --raw=${side}.png)
endforeach()
add_custom_command(OUTPUT ${icon} ${drawing_commands} COMMAND icotool --create --output ${icon} ${pictures}
                   DEPENDS ${drawing} VERBATIM)
configure_file(vecscope.rc.in vecscope.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/vecscope.rc PROPERTIES
                            OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_SOURCE_DIR}/vecscope.manifest")
add_library(resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/vecscope.rc)
set_target_properties(resources PROPERTIES COMPILE_OPTIONS "")
target_link_libraries(vecscope PRIVATE resources)

# The stack is as large as on Linux, for the deepest input that the limits allow.
math(EXPR stack "8 << 20")
set_target_properties(vecscope PROPERTIES WIN32_EXECUTABLE ON)
target_link_options(vecscope PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:${stack};/ENTRY:mainCRTStartup,LINKER:--stack=${stack}>)

add_executable(console console.cpp)
set_target_properties(console PROPERTIES OUTPUT_NAME vecscope SUFFIX .com)

add_executable(edit_path WIN32 edit_path.cpp)
set_target_properties(edit_path PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_options(edit_path PRIVATE $<IF:$<BOOL:${MSVC}>,/ENTRY:wmainCRTStartup,-municode>)

cmake_path(GET VECSCOPE_PLAYER PARENT_PATH web_build)
add_custom_target(packages
                  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DWEB_BUILD=${web_build}
                          -DSOURCES=${VECSCOPE_SOURCES} -DVERSION=${PROJECT_VERSION} -DICON=${icon}
                          -DEDIT_PATH=$<TARGET_FILE:edit_path> -P ${CMAKE_CURRENT_SOURCE_DIR}/pack.cmake
                  DEPENDS vecscope console edit_path COMMENT "Making the zip and the installer" VERBATIM)
