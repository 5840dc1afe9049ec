fray_layer(sim USES world)

# Chipmunk has no pkg-config file.
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
target_include_directories(fray_sim SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
target_link_libraries(fray_sim PRIVATE ${CHIPMUNK_LIBRARY})
