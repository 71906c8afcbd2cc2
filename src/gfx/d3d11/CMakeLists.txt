target_sources(southpaw PRIVATE
  buffer.c debug.c device.c draw.c formats.c linkage.c pass.c pipeline.c sampler.c shaders.c
  swap_chain.c texture.c texture_transfer.c)
target_compile_definitions(southpaw PRIVATE SP_HAS_D3D11)
target_link_libraries(southpaw PRIVATE d3d11 d3dcompiler dxguid)
