target_sources(southpaw_core PRIVATE
  adapter.c bindings.c buffer.c debug.c device.c dispatch.c draw.c formats.c linkage.c pass.c
  pipeline.c query.c readback.c sampler.c shaders.c stream_output.c swap_chain.c targets.c texture.c
  texture_transfer.c texture_views.c twin.c writables.c)
target_compile_definitions(southpaw_core PRIVATE SP_HAS_D3D11)
sp_link_core(PRIVATE d3d11 dxgi dxguid uuid)
