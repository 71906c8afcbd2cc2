file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(southpaw_core PRIVATE ${sources})
target_compile_definitions(southpaw_core PRIVATE SP_HAS_CPU)

# The stages are written once, and compiled for each instruction set.
file(GLOB stages CONFIGURE_DEPENDS stages/*.c)
sp_add_for_each_instruction_set(southpaw_cpu "southpaw;southpaw_core" ${stages})
