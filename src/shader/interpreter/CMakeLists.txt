# Only the library interprets. The tool writes C, and programs for the library to interpret.
target_sources(southpaw PRIVATE prepare.c)
sp_add_for_each_instruction_set(southpaw_interpreter southpaw interpret.c)
