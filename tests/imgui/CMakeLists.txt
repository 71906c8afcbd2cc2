sp_add_test(imgui EACH_BACKEND test_drawing.cpp test_input.cpp session.cpp)
sp_configure_cxx_program(test_imgui)
target_link_libraries(test_imgui PRIVATE southpaw::imgui southpaw_test_app southpaw_test_harness)
