fray_layer(runtime USES sim rules map media)

pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
target_link_libraries(fray_runtime PRIVATE PkgConfig::ZSTD)
