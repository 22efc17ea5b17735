# GCC 12 drops the stores that fill an AMX tile configuration, and llama.cpp's own CPU backend, which
# we compare with, then dies of an illegal instruction on quantized models.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  cmake_language(DEFER CALL set_source_files_properties ggml/src/ggml-cpu/amx/mmq.cpp
    TARGET_DIRECTORY ggml-cpu PROPERTIES COMPILE_OPTIONS "-fno-tree-dse;-fno-dse")
endif()
