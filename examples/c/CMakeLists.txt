# cmake -B build -DCMAKE_PREFIX_PATH="$(aclnn config --prefix)" && cmake --build build
cmake_minimum_required(VERSION 3.14)
project(quantize C)

find_package(aclnn REQUIRED)

add_executable(quantize quantize.c)
target_link_libraries(quantize PRIVATE aclnn::aclnn)
