sp_add_drawing_test(language ../idioms/bench.c cases.c test_language.c)
southpaw_add_shaders(test_language ../idioms/idioms.hlsl ENTRY_POINTS Cover)
sp_add_drawing_test(entry_forms test_entry_forms.c)
