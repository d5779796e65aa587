// Reading the host's stack takes far longer than writing a record, so it
// happens once for each place that logs.

package slog

import (
	"context"
	"log/slog/internal"
	"runtime"
	"sync"
	"time"
)

//goscript:callsite
func (l *Logger) log(ctx context.Context, level Level, msg string, args ...any) {
	if ctx = l.contextIfEnabled(ctx, level); ctx != nil {
		record := NewRecord(time.Now(), level, msg, loggedAt())
		record.Add(args...)
		l.Handler().Handle(ctx, record)
	}
}

//goscript:callsite
func (l *Logger) logAttrs(ctx context.Context, level Level, msg string, attrs ...Attr) {
	if ctx = l.contextIfEnabled(ctx, level); ctx != nil {
		record := NewRecord(time.Now(), level, msg, loggedAt())
		record.AddAttrs(attrs...)
		l.Handler().Handle(ctx, record)
	}
}

// contextIfEnabled returns nil if records of this level are dropped.
func (l *Logger) contextIfEnabled(ctx context.Context, level Level) context.Context {
	if ctx == nil {
		ctx = context.Background()
	}
	if l.Enabled(ctx, level) {
		return ctx
	}
	return nil
}

// counters has the program counter from the stack for that of each call site.
var (
	counters     = map[uintptr]uintptr{}
	countersLock sync.Mutex
)

// loggedAt returns the program counter of the call of Info or the like.
//
//goscript:callsite
func loggedAt() uintptr {
	if internal.IgnorePC {
		return 0
	}
	site, _, _, _ := runtime.Caller(3)
	countersLock.Lock()
	pc, ok := counters[site]
	if !ok {
		var pcs [1]uintptr
		runtime.Callers(4, pcs[:])
		pc, counters[site] = pcs[0], pcs[0]
	}
	countersLock.Unlock()
	return pc
}
