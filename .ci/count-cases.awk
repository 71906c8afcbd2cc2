# Reads CTest's LastTest.log, and prints how many cases passed, failed and were skipped. A cmocka
# program counts once for each of its cases, and any other test counts once.

/^[0-9]+\/[0-9]+ Testing: / { started = ok = left_out = was_skipped = 0; verdict = "" }
/^\[ RUN      \] / { started++; running = 1 }
/^\[       OK \] / { ok++; running = 0 }
/^\[  SKIPPED \] / && running { left_out++; running = 0 }
/^\[  FAILED  \] / { running = 0 }
/^SKIP_RETURN_CODE=|^Skip regular expression found/ { was_skipped = 1 }
/^Test Passed\.|^Test Pass Reason:/ { verdict = "passed" }

/^".*" end time: / {
    broken = started - ok - left_out
    if (was_skipped) {
        left_out++
    } else if (verdict != "passed") {
        broken = broken ? broken : 1
    } else if (!started) {
        ok = 1
    }
    passed += ok
    failed += broken
    skipped += left_out
}

END { print passed + 0, failed + 0, skipped + 0 }
