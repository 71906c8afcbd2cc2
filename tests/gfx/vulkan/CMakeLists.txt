# These tests look inside the back end, and replace the driver's functions with ones that fail.
function(sp_add_vulkan_test name)
  add_executable(test_vulkan_${name} test_${name}.c)
  sp_configure_target(test_vulkan_${name})
  target_include_directories(test_vulkan_${name} SYSTEM PRIVATE ${SOUTHPAW_VULKAN_INCLUDES})
  target_link_libraries(test_vulkan_${name} PRIVATE southpaw_test_drawing ${ARGN})
  set_target_properties(test_vulkan_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  sp_register_test(vulkan_${name} test_vulkan_${name} vulkan)
endfunction()

sp_add_vulkan_test(adapters)
sp_add_vulkan_test(faults southpaw_test_stages)
sp_add_vulkan_test(linking)
southpaw_add_shaders(test_vulkan_linking linking.hlsl)
sp_add_vulkan_test(ordering)
southpaw_add_shaders(test_vulkan_ordering ordering.hlsl)
sp_add_vulkan_test(memory)
if(TARGET test_app_window)
  sp_add_vulkan_test(window southpaw_test_app)
endif()

# The other examples' own tests run on every back end.
if(TARGET sokoban)
  sp_register_test(vulkan_sokoban sokoban vulkan
    --headless --size 200x150 --replay ${sokoban_SOURCE_DIR}/replays/keyboard.input)
  set_tests_properties(vulkan_sokoban PROPERTIES PASS_REGULAR_EXPRESSION "Solved level 1")
endif()
