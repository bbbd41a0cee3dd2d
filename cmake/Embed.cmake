# embed_files(OUT BASE GLOB...) generates the definition of base/embedded.h's table and
# sets OUT to its path. The same file, run as a script, is the generator.
if(CMAKE_SCRIPT_MODE_FILE)
  set(rows "")
  foreach(path IN LISTS FILES)
    file(READ "${BASE}/${path}" text)
    string(APPEND rows "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "#include <vector>\n\n#include \"base/embedded.h\"\n
std::span<const codex::EmbeddedFile> codex::embedded_files() {
  static const std::vector<EmbeddedFile> files = {\n${rows}  };\n  return files;\n}\n")
  return()
endif()

function(embed_files out base)
  set(base "${CMAKE_CURRENT_SOURCE_DIR}/${base}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${base}" ${ARGN})
  list(TRANSFORM files PREPEND "${base}/" OUTPUT_VARIABLE inputs)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DBASE=${base}" "-DFILES=${files}" "-DOUTPUT=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${inputs} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM)
  set(${out} "${output}" PARENT_SCOPE)
endfunction()
