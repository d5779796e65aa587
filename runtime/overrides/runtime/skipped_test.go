// The tests of the allocator, collector, scheduler and stacks of Go's own runtime.

//goscript:skip-tests align_test.go arena_test.go bitcursor_test.go debuglog_test.go decoratemappings_test.go
//goscript:skip-tests env_test.go fastlog2_test.go gcinfo_test.go hash_test.go heap_test.go hexdump_test.go
//goscript:skip-tests histogram_test.go import_test.go lfstack_test.go list_manual_test.go list_test.go
//goscript:skip-tests mgclimit_test.go mgcpacer_test.go mgcscavenge_test.go mpagealloc_test.go mpagecache_test.go
//goscript:skip-tests mpallocbits_test.go mranges_test.go netpoll_os_test.go norace_test.go pinner_test.go
//goscript:skip-tests print_quoted_test.go print_test.go profbuf_test.go rwmutex_test.go sema_test.go sizeof_test.go
//goscript:skip-tests softfloat64_test.go start_line_test.go trace2map_test.go tracestack_test.go unsafepoint_test.go
//goscript:skip-tests BenchmarkFPCallers BenchmarkMSpanCountAlloc BenchmarkMemclrRange BenchmarkMutexCapture
//goscript:skip-tests BenchmarkMutexContention BenchmarkMutexHandoff BenchmarkOSYield BenchmarkProcYield
//goscript:skip-tests TestAppendPtrInLoop TestArenaCollision TestCPUStats TestCleanupLost TestFPUnwindAfterRecovery
//goscript:skip-tests TestFreegc TestG0StackOverflow TestGCTestIsReachable TestGCTestMoveStackOnNextCall
//goscript:skip-tests TestGCTestMoveStackRepeatedly TestGCTestPointerClass TestGetgThreadSwitch TestGroupSizeZero
//goscript:skip-tests TestLockOSThreadNesting TestMapNanGrowIterator TestMemHashGlobalSeed TestMemmoveAtomicity
//goscript:skip-tests TestMutexWaitTimeMetric TestMyGenericFunc TestNetpollBreak TestPageAccounting TestPageCacheLeak
//goscript:skip-tests TestParseByteCount TestPeriodicGC TestPreemptionAfterSyscall TestReadMemStats TestReadMetrics
//goscript:skip-tests TestReadMetricsCleanups TestReadMetricsFinalizers TestReadRandom
//goscript:skip-tests TestRuntimeLockMetricsAndProfile TestScavengedBitsCleared TestSchedLocalQueue
//goscript:skip-tests TestSchedLocalQueueEmpty TestSchedLocalQueueSteal TestStackCache TestStealOrder TestStringW
//goscript:skip-tests TestSynctestAssocConsts TestSystemstackFramePointerAdjust TestTimeTimerType
//goscript:skip-tests TestTinyAllocIssue37262 TestTracebackElision TestTracebackSystemstack
//goscript:skip-tests TestWeakToStrongMarkTermination

// These would wait forever for a finalizer.

//goscript:skip-tests mfinal_test.go TestCleanupAfterFinalizer TestStackGrowth

package runtime_test

// The original init functions prepare those tests.
func init() {}
