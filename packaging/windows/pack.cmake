# Gathers all that is handed out in one folder, and makes the zip and the installer from it. CMakeLists.txt defines the
# names in capitals.
cmake_minimum_required(VERSION 3.22)
include(${ROOT}/packaging/built_in.cmake)
set(work ${BUILD}/packing)
set(files ${work}/vecscope)
file(REMOVE_RECURSE ${work})

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(COPY ${BUILD}/vecscope.exe ${BUILD}/vecscope.com ${WEB_BUILD}/vecscope.html ${ROOT}/src/client/vecscope.hpp
          ${ROOT}/README.md ${ROOT}/LICENSE DESTINATION ${files})
file(COPY ${ROOT}/docs DESTINATION ${files} PATTERN render.sh EXCLUDE)
file(COPY ${ROOT}/third_party/NOTICES.md DESTINATION ${files}/third_party)

file(COPY ${WEB_BUILD}/licenses DESTINATION ${files})
list(REMOVE_ITEM built_in_packages libegl-dev)
foreach(package IN LISTS built_in_packages ITEMS libcairo2-dev libgif-dev libglfw3-dev libpixman-1-dev libstb-dev
                                                 libwebp-dev gcc-mingw-w64-base mingw-w64-common nsis)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${files}/licenses/${package}.txt)
endforeach()
# Debian's notices refer to these for their full texts.
foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-2.1 MPL-1.1 MPL-2.0)
    file(COPY_FILE /usr/share/common-licenses/${name} ${files}/licenses/${name}.txt)
endforeach()

# The LGPL lets a library be linked into a program if the user gets all that is needed to link another version of it.
file(MAKE_DIRECTORY ${files}/source)
run(tar --create --gzip --file ${files}/source/vecscope.tar.gz --directory ${ROOT}
    CMakeLists.txt CMakePresets.json LICENSE README.md package.json package-lock.json run app docs packaging shaders src
    tests/windows third_party)
run(tar --create --gzip --file ${files}/source/libraries.tar.gz --directory ${SOURCES}
    cairo/COPYING cairo/COPYING-LGPL-2.1 cairo/cairo-version.h cairo/src fribidi/COPYING fribidi/lib libcsv)

run(${CMAKE_COMMAND} -E tar cf ${BUILD}/vecscope-${VERSION}-windows.zip --format=zip vecscope)

# In reverse order, a folder comes after all that is in it.
file(GLOB_RECURSE entries LIST_DIRECTORIES ON RELATIVE ${files} ${files}/*)
list(SORT entries ORDER DESCENDING)
foreach(entry IN LISTS entries)
    set(command Delete)
    if(IS_DIRECTORY ${files}/${entry})
        set(command RMDir)
    endif()
    string(REPLACE / \\ entry ${entry})
    file(APPEND ${work}/removals.nsh "${command} \"$INSTDIR\\${entry}\"\n")
endforeach()
run(makensis -V2 -WX -DOUTPUT=${BUILD}/vecscope-setup.exe -DFILES=${files} -DREMOVALS=${work}/removals.nsh -DICON=${ICON}
    -DEDIT_PATH=${EDIT_PATH} -DVERSION=${VERSION} ${CMAKE_CURRENT_LIST_DIR}/installer.nsi)
