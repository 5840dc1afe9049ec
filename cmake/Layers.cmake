# fray_layer(NAME [USES layer...]) makes src/NAME the library fray_NAME.
# The build fails if one of its files includes a layer that it does not use, directly or through another.
function(fray_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;EXCLUDE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.[ch]")
  set(compiled ${sources})
  foreach(file IN LISTS layer_EXCLUDE)
    list(REMOVE_ITEM compiled "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  endforeach()
  add_library(fray_${name} STATIC ${compiled})
  target_include_directories(fray_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")

  set(visible ${name})
  foreach(used IN LISTS layer_USES)
    target_link_libraries(fray_${name} PUBLIC fray_${used})
    get_target_property(below fray_${used} FRAY_VISIBLE_LAYERS)
    list(APPEND visible ${below})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(fray_${name} PROPERTIES FRAY_VISIBLE_LAYERS "${visible}")

  list(JOIN visible "|" pattern)
  add_custom_command(
    OUTPUT includes.checked
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DVISIBLE=${pattern}" -P
            "${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake"
    COMMAND "${CMAKE_COMMAND}" -E touch includes.checked
    DEPENDS ${sources}
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
  target_sources(fray_${name} PRIVATE includes.checked)
endfunction()
