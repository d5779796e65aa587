package cfile

import "internal/coverage/rtcov"

// getCovCounterList finds no counters, as no program is built for coverage.
func getCovCounterList() []rtcov.CovCounterBlob { return nil }
