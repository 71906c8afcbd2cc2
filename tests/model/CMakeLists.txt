if(NOT SOUTHPAW_MODEL)
  return()
endif()

sp_add_test(model_files test_files.c samples.c)
sp_add_drawing_test(model_drawing test_drawing.c samples.c)
sp_add_drawing_test(model_copies test_copies.c samples.c)
if(TARGET PkgConfig::ASSIMP)
  sp_add_test(model_assimp test_assimp.c samples.c)
  set_property(TEST model_assimp APPEND PROPERTY ENVIRONMENT
    ASAN_OPTIONS=fast_unwind_on_malloc=0:malloc_context_size=6
    "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/assimp.supp':print_suppressions=0")
endif()
sp_add_test(model_obj test_obj.c)
sp_add_drawing_test(model_obj_drawing test_obj_drawing.c samples.c)

foreach(part meshes materials scenes)
  sp_add_test(model_gltf_${part} test_gltf_${part}.c gltf_reading.c gltf_writer.c)
endforeach()
target_compile_definitions(test_model_gltf_meshes PRIVATE ${SOUTHPAW_GLTF_DEFINITIONS})
if(TARGET meshoptimizer::meshoptimizer)
  target_link_libraries(test_model_gltf_meshes PRIVATE meshoptimizer::meshoptimizer)
endif()
sp_add_drawing_test(model_gltf_drawing test_gltf_drawing.c gltf_writer.c)
