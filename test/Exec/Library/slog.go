// Values and source positions of log/slog.
package main

import (
	"context"
	"log/slog"
	"os"
	"path"
)

func shorten(_ []string, a slog.Attr) slog.Attr {
	if source, ok := a.Value.Any().(*slog.Source); ok {
		return slog.Group("at", "function", source.Function, "file", path.Base(source.File), "line", source.Line)
	}
	if a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}

func main() {
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{AddSource: true, ReplaceAttr: shorten}))
	slog.SetDefault(logger)
	for i := range 2 {
		logger.Info("method", "i", i, "empty", "")
		slog.Warn("function", slog.Group("g", slog.Group("none"), "k", "v"))
		logger.Debug("dropped")
		func() { logger.LogAttrs(context.Background(), slog.LevelError, "literal", slog.String("s", "é")) }()
		indirect := logger.Error
		indirect("value", "equal", slog.StringValue("ab").Equal(slog.StringValue("ac")))
	}
}
