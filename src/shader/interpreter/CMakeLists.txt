# Only the library interprets. The tool writes C.
target_sources(southpaw PRIVATE assemble.c prepare.c temporaries.c)
sp_add_for_each_instruction_set(southpaw_interpreter southpaw interpret.c)
