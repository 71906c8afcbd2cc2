sp_add_test(diagnostics test_diagnostics.c)
