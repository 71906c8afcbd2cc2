# What is particular to WebAssembly, and to running it under Node.
sp_add_test(node test_node.c)
set_property(TEST node APPEND PROPERTY ENVIRONMENT SOUTHPAW_WORKERS=3)

# The build that has the shader compiler also has the examples to compare with.
get_filename_component(native ${SOUTHPAW_SHADERC} DIRECTORY)
if(TARGET room AND TARGET sokoban)
  add_test(NAME node_examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples
    ${native} $<TARGET_FILE_DIR:room> ${PROJECT_BINARY_DIR}/scratch/node_examples)
  set_tests_properties(node_examples PROPERTIES TIMEOUT 600)
  add_custom_target(compared ALL)
  add_dependencies(compared room sokoban)
endif()
