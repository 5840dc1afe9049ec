fray_layer(world USES base)
