# Reads CTest's LastTestsDisabled.log, LastTestsFailed.log and LastTest.log, in that order, and
# prints how many cases passed, failed and were skipped. A cmocka program counts once for each of
# its cases, and any other test counts once.

FILENAME ~ /Disabled\.log$/ { verdicts[$0 + 0] = "skipped"; next }
FILENAME ~ /Failed\.log$/ { verdicts[$0 + 0] = "failed"; next }

/^[0-9]+\/[0-9]+ Testing: / { verdict = verdicts[$1 + 0]; started = ok = left_out = 0 }
/^\[ RUN      \] / { started++; running = 1 }
/^\[       OK \] / { ok++; running = 0 }
/^\[  FAILED  \] / { running = 0 }
/^\[  SKIPPED \] / && running { left_out++; running = 0 }

/^".*" end time: / {
    broken = started - ok - left_out
    passed += (verdict || started) ? ok : 1
    failed += (verdict == "failed" && !broken) ? 1 : broken
    skipped += (verdict == "skipped" && !left_out) ? 1 : left_out
}

END { print passed + 0, failed + 0, skipped + 0 }
