# cmake -B build -DCMAKE_PREFIX_PATH="$(aclnn config --prefix)" && cmake --build build
cmake_minimum_required(VERSION 3.14)
project(w8a8_layer CXX)

find_package(aclnn REQUIRED)

add_executable(w8a8_layer w8a8_layer.cpp)
target_compile_features(w8a8_layer PRIVATE cxx_std_11)
target_link_libraries(w8a8_layer PRIVATE aclnn::aclnn)
