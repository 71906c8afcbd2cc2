sp_add_test(diagnostics diagnostics.c test_diagnostics.c)
sp_add_test(stage_diagnostics diagnostics.c test_stage_diagnostics.c)
sp_add_test(memory_diagnostics diagnostics.c test_memory_diagnostics.c)
