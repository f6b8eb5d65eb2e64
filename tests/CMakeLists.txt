if(VECSCOPE_SANITIZE MATCHES fuzzer-no-link)
    add_executable(vecscope_fuzz fuzz/main.cpp fuzz/targets.cpp)
    target_link_libraries(vecscope_fuzz PRIVATE vecscope_export vecscope_markdown vecscope_assist)
    target_link_options(vecscope_fuzz PRIVATE -fsanitize=fuzzer)
endif()

# The program itself builds without what only the tests need.
find_package(GTest CONFIG QUIET)
find_program(PYTEST NAMES pytest-3 pytest)
if(NOT GTest_FOUND OR NOT PYTEST)
    message(STATUS "The tests are left out: they need GoogleTest and pytest")
    return()
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(vecscope_tests ${unit_sources} fuzz/targets.cpp)
target_compile_definitions(vecscope_tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(vecscope_tests PRIVATE vecscope_ui vecscope_markdown GTest::gtest_main)
target_precompile_headers(vecscope_tests PRIVATE ${PROJECT_SOURCE_DIR}/third_party/precompiled.hpp <gtest/gtest.h>)
add_test(NAME unit COMMAND vecscope_tests --gtest_brief=1)

foreach(folder cli client figures lessons window)
    add_test(NAME ${folder} COMMAND ${PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT "VECSCOPE=$<TARGET_FILE:vecscope>;PYTHONDONTWRITEBYTECODE=1")
endforeach()
# LLVM 14's leak checker guesses where Mesa's thread-local storage lies, and crashes when it guesses wrong.
set_property(TEST cli client figures lessons APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
# The longest starts first, so that the others run beside it.
set_property(TEST window PROPERTY COST 100)
# Mesa's GLX driver is unloaded at exit without freeing its memory, so its leaks have no name to be suppressed by.
set_property(TEST window APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

if(VECSCOPE_SANITIZE STREQUAL thread)
    add_test(NAME threads COMMAND ${PYTEST} -q -p no:cacheprovider window/test_random_user.py window/test_following.py
                                  window/test_threads.py WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    # Mesa is not built for the sanitizer, which would take its own threads' locks for races.
    set_tests_properties(threads PROPERTIES ENVIRONMENT
        "VECSCOPE=$<TARGET_FILE:vecscope>;PYTHONDONTWRITEBYTECODE=1;LP_NUM_THREADS=0;MESA_SHADER_CACHE_DISABLE=true")
endif()
