# Each folder with .cpp files is one doctest program, test-<folder>.
# Each folder with an executable `run` is one test, given the path of codex-lsp; it exits 77 to skip.
find_package(doctest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC analysis doctest::doctest)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM folders support)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test-${folder} ${sources})
    target_link_libraries(test-${folder} PRIVATE test_support)
    add_test(NAME ${folder} COMMAND test-${folder} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endif()
  file(GLOB script CONFIGURE_DEPENDS ${folder}/run)
  if(script)
    add_test(NAME ${folder}-run COMMAND "${script}" $<TARGET_FILE:codex-lsp>
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${folder}-run PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
# A browser takes both cores.
set_tests_properties(vscode-run PROPERTIES RUN_SERIAL ON)
