find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter REQUIRED)
find_path(TREE_SITTER_INCLUDE tree_sitter/api.h REQUIRED)
find_path(UTFCPP_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_library(analysis_dependencies INTERFACE)
target_include_directories(analysis_dependencies SYSTEM INTERFACE ${TREE_SITTER_INCLUDE} ${UTFCPP_INCLUDE})
target_link_libraries(analysis_dependencies INTERFACE ${TREE_SITTER_LIBRARY} fmt::fmt Threads::Threads)

add_library(server_dependencies INTERFACE)
target_link_libraries(server_dependencies INTERFACE nlohmann_json::nlohmann_json)

foreach(header algorithm array functional map memory optional set span string string_view
        unordered_map unordered_set variant vector)
  list(APPEND standard_headers "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
endforeach()
