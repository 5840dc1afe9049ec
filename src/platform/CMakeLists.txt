if(TARGET fray_runtime)
  fray_layer(platform USES runtime)
else()
  fray_layer(platform USES media)
endif()

pkg_check_modules(SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2 SDL2_image SDL2_ttf)
target_link_libraries(fray_platform PUBLIC PkgConfig::SDL)
