# Run by CPack on the installed files, to arrange them as Debian expects.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/vecscope)

foreach(package IN LISTS CPACK_VECSCOPE_BUILT_IN)
    if(NOT EXISTS ${doc}/licenses/${package}.txt)
        message(FATAL_ERROR "The package must hold /usr/share/doc/${package}/copyright, which this system lacks.")
    endif()
endforeach()
if(NOT EXISTS ${share}/vecscope/vecscope.html)
    message(FATAL_ERROR "The package must hold the browser build. ./run package makes both.")
endif()
file(RENAME ${doc}/LICENSE ${doc}/copyright)
file(APPEND ${doc}/copyright "
The program has fonts and parts of libraries built into it. third_party/NOTICES.md in this
folder lists them, and the folder licenses has their copyrights and terms.
")

file(COPY_FILE ${CPACK_VECSCOPE_SOURCE}/CHANGELOG.md ${doc}/changelog)
execute_process(COMMAND gzip -9n ${doc}/changelog ${share}/man/man1/vecscope.1 COMMAND_ERROR_IS_FATAL ANY)

# Debian's zsh looks in site-functions only under /usr/local.
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

# Whatever the builder's umask was.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}/usr COMMAND_ERROR_IS_FATAL ANY)
