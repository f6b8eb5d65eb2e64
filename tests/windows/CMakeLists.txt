add_executable(probe EXCLUDE_FROM_ALL probe.cpp)
target_link_options(probe PRIVATE -municode)
