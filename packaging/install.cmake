# What `cmake --install` puts in place, and how `cpack -G DEB` packs it.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS vecscope)
install(FILES src/client/vecscope.hpp TYPE INCLUDE)
install(FILES packaging/vecscope.desktop DESTINATION ${data}/applications)
install(FILES packaging/vecscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES packaging/vecscope.xml DESTINATION ${data}/mime/packages)
install(FILES README.md LICENSE TYPE DOC)
install(FILES third_party/NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
install(DIRECTORY docs TYPE DOC PATTERN render.sh EXCLUDE)

# These exist once the browser build has been run.
cmake_path(GET VECSCOPE_PLAYER PARENT_PATH web_build)
install(FILES ${web_build}/vecscope.html DESTINATION ${data}/vecscope OPTIONAL)
foreach(name emscripten libcxx musl)
    install(FILES ${web_build}/licenses/${name}.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses OPTIONAL)
endforeach()

# The program prints these while it is being installed, so that they cost an ordinary build nothing.
install(SCRIPT packaging/install_reference.cmake)
function(install_reference form path)
    install(CODE "install_reference([[$<TARGET_FILE:vecscope>]] ${form} [[${path}]])")
endfunction()
install_reference(man ${CMAKE_INSTALL_MANDIR}/man1/vecscope.1)
install_reference(bash ${data}/bash-completion/completions/vecscope)
install_reference(zsh ${data}/zsh/site-functions/_vecscope)
install_reference(fish ${data}/fish/vendor_completions.d/vecscope.fish)
install_reference(textmate ${data}/vecscope/vecscope.tmLanguage.json)

include(${CMAKE_CURRENT_LIST_DIR}/built_in.cmake)
set(CPACK_VECSCOPE_BUILT_IN ${built_in_packages})
foreach(package IN LISTS CPACK_VECSCOPE_BUILT_IN)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package}.txt
            OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The vecscope developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Type or drag vectors, rays, shapes and cameras, and see each result as a
picture and as a formula with your numbers in it. Use it to teach, to find out
why mouse picking misses, or to make figures for a document.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_policy.cmake)
set(CPACK_VECSCOPE_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is loaded at run time: EGL by the program, the X libraries and GL by GLFW, and the
# drivers by those.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri, libxcursor1, libxrandr2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xclip, zenity")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
