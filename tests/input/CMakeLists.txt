sp_add_test(input_state test_state.c)
sp_add_test(input_script test_script.c)
target_compile_definitions(test_input_script PRIVATE
  VERSION_1_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/version-1.input")
