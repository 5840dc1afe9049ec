fray_layer(media USES world)
