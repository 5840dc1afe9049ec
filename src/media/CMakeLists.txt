fray_layer(media USES base)
