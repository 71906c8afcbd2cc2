sp_add_test(math_directxmath test_directxmath.c)
sp_add_test(math_geometry test_geometry.c)
sp_add_test(math_scalar test_scalar.c)
sp_add_test(math_transforms test_transforms.c)
