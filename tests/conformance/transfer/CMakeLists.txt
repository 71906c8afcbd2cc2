sp_add_drawing_test(transfer buffers.c main.c queries.c readbacks.c textures.c)
target_link_libraries(test_transfer PRIVATE southpaw_test_drawing)
