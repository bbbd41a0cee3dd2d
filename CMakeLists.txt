cmake_minimum_required(VERSION 3.25)
project(codex-lsp VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
# Fused multiply-add would make the interpreter's Reals differ from Roc's.
add_compile_options(-ffp-contract=off
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these inside std::string once it is inlined.
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread)
else()
  # libstdc++ 12 uses a function that it deprecates.
  add_compile_options(-Wno-deprecated-declarations)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

file(GLOB grammar_sources CONFIGURE_DEPENDS grammar/src/*.c)
file(GLOB_RECURSE analysis_sources CONFIGURE_DEPENDS analysis/*.cpp)
embed_files(embedded_source analysis analysis/*.codex analysis/*.roc)
add_library(analysis STATIC ${grammar_sources} ${analysis_sources} ${embedded_source})
target_include_directories(analysis PUBLIC analysis PRIVATE grammar/src)
target_link_libraries(analysis PUBLIC analysis_dependencies)
target_precompile_headers(analysis PRIVATE ${standard_headers})

file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS lsp/*.cpp)
add_executable(codex-lsp ${server_sources})
target_include_directories(codex-lsp PRIVATE .)
target_compile_definitions(codex-lsp PRIVATE CODEX_LSP_VERSION="${PROJECT_VERSION}")
target_link_libraries(codex-lsp PRIVATE analysis server_dependencies)
target_precompile_headers(codex-lsp PRIVATE ${standard_headers} <nlohmann/json.hpp>)

add_executable(bench-parse EXCLUDE_FROM_ALL bench/parse.cpp)
target_link_libraries(bench-parse PRIVATE analysis)

include(cmake/Packaging.cmake)

option(CODEX_LSP_FUZZ "Build the libFuzzer targets; see scripts/fuzz" OFF)
if(CODEX_LSP_FUZZ)
  add_subdirectory(fuzz)
endif()

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
