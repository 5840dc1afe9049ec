fray_layer(rules USES world)
