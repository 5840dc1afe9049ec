# Each LAYER/NAME_fuzz.c is a libFuzzer target that links that layer. Its seeds, if any, are in LAYER/NAME/.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/*_fuzz.c")
foreach(target IN LISTS targets)
  get_filename_component(layer "${target}" DIRECTORY)
  get_filename_component(name "${target}" NAME_WE)
  if(FRAY_FUZZ)
    add_executable(${name} "${target}")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Other builds still compile it, so that it is linted and keeps up with the code.
    add_library(${name} OBJECT "${target}")
  endif()
  target_link_libraries(${name} PRIVATE fray_${layer})
endforeach()
