# A project of kernels alone, from the folder KERNELS. The gate builds each revision with the copy
# of this in its kit, which holds the compilers and levels that the program was built with.
cmake_minimum_required(VERSION 3.21)
project(boardbench_kernels LANGUAGES NONE)

include(../../../matrix.cmake)
include(../builds.cmake)
include(../modules.cmake)

boardbench_add_modules(all_modules
  OUTPUT "${PROJECT_BINARY_DIR}/modules"
  KERNELS "${KERNELS}"
  BUILDS ${BOARDBENCH_BUILDS})
