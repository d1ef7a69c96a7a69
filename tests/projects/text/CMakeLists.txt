cmake_minimum_required(VERSION 3.16)
project(text C CXX)

add_library(text SHARED scan.c hash.c)
set_target_properties(text PROPERTIES VERSION 1.2.3 SOVERSION 1)
add_executable(tool tool.c throw.cc)
target_link_libraries(tool text)
set_target_properties(tool PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS tool text RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
