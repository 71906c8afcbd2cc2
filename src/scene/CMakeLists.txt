target_sources(southpaw PRIVATE
  backdrop.c camera.c collision.c controller.c draw.c geometry.c hierarchy.c light.c lines.c
  material.c mesh.c object.c pick.c pipelines.c queue.c renderer.c scene.c shadow.c shapes.c
  submit.c tree.c)
southpaw_add_shaders(southpaw PREFIX sp_ backdrop.hlsl lines.hlsl surface.hlsl)
