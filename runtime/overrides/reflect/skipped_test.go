// The tests of gc's type tables, frames and maps.

//goscript:skip-tests map_test.go TestFuncLayout TestGCBits TestInternalIsZero TestIsRegularMemory
//goscript:skip-tests TestMethodCallValueCodePtr TestOffsetLock TestTypelinksSorted

package reflect_test
