# fray_embed(TARGET SYMBOL FOLDER PATTERN [EXCLUDE regex]) compiles the matching files under FOLDER into the target, as
# the array `const fray_embedded_file SYMBOL[]` of base/embedded.h. The build runs this same file to write the C.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(fray_embed target symbol folder pattern)
    cmake_parse_arguments(PARSE_ARGV 4 embed "" "EXCLUDE" "")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/${pattern}")
    if(embed_EXCLUDE)
      list(FILTER files EXCLUDE REGEX "${embed_EXCLUDE}")
    endif()
    list(TRANSFORM files PREPEND "${folder}/" OUTPUT_VARIABLE paths)
    add_custom_command(
      OUTPUT ${symbol}.c
      COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DFOLDER=${folder}" "-DFILES=${files}" -P
              "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${paths} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Embedding ${symbol}"
      VERBATIM)
    target_sources(${target} PRIVATE ${symbol}.c)
  endfunction()
  return()
endif()

set(index 0)
foreach(file IN LISTS FILES)
  file(READ "${FOLDER}/${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  math(EXPR index "${index} + 1")
  string(APPEND arrays "static const unsigned char file_${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${file}\", {(const char *)file_${index}, sizeof file_${index} - 1}},\n")
endforeach()
file(WRITE ${SYMBOL}.c "#include \"base/embedded.h\"\n${arrays}const fray_embedded_file ${SYMBOL}[] = {\n${rows}    {0}};\n")
