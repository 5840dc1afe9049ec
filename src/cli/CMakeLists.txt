foreach(layer IN ITEMS base api platform)
  if(TARGET fray_${layer})
    list(APPEND layers ${layer})
  endif()
endforeach()
fray_layer(cli USES ${layers} EXCLUDE main.c)
target_compile_definitions(fray_cli PRIVATE _XOPEN_SOURCE=700)

add_executable(fray main.c)
target_link_libraries(fray PRIVATE fray_cli)
set_target_properties(fray PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_custom_target(fray_programs DEPENDS fray)
