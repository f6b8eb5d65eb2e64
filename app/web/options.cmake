# How everything in the browser build is compiled and linked, the libraries included.

# A page is fetched far more often than a scene in it is slow, so size comes before speed. A debug build is for a
# quick turn: it is not optimised, and has no names either, which would be 50 MB. -DCMAKE_EXE_LINKER_FLAGS=-g2 keeps them.
foreach(language C CXX)
    set(CMAKE_${language}_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
    set(CMAKE_${language}_FLAGS_DEBUG "")
endforeach()
set(CMAKE_EXE_LINKER_FLAGS_MINSIZEREL -Oz)
set(CMAKE_EXE_LINKER_FLAGS_DEBUG "")

# The C libraries' longjmp() must work the same way as exceptions.
add_compile_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
# The experimental part of libc++ 19 has std::jthread and std::stop_token. No thread is ever started.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)

# The stack is as large as a native one, for the deepest input that the limits allow. Memory stays under 2 GB, where an
# address is positive in JavaScript too.
add_link_options(-fwasm-exceptions -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sDYNAMIC_EXECUTION=0)

# What counts is the size after gzip, which gains where like functions are whole and stand side by side. So Binaryen
# neither inlines nor merges them, and sorts them by name. Asking for a symbol map keeps the names until then.
set(passes --skip-pass=inlining-optimizing,--skip-pass=merge-similar-functions,--reorder-functions-by-name)
string(APPEND CMAKE_EXE_LINKER_FLAGS_MINSIZEREL " --emit-symbol-map -sBINARYEN_EXTRA_PASSES=${passes}")
