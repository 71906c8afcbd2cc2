sp_add_test(d3d11 test_d3d11.c)
target_link_libraries(test_d3d11 PRIVATE southpaw_test_harness southpaw_test_quad)
set_tests_properties(d3d11 PROPERTIES ENVIRONMENT SOUTHPAW_BACKEND=d3d11 LABELS d3d11)

sp_add_test(d3d11_adapters test_adapters.c)
target_link_libraries(test_d3d11_adapters PRIVATE southpaw_test_harness)
target_link_options(test_d3d11_adapters PRIVATE
  LINKER:--wrap=CreateDXGIFactory1,--wrap=D3D11CreateDevice,--wrap=sp_d3d11_load_compiler)
set_tests_properties(d3d11_adapters PROPERTIES ENVIRONMENT SOUTHPAW_BACKEND=d3d11 LABELS d3d11)
