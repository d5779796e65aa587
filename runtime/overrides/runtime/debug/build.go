package debug

import (
	"internal/goscript"
	"runtime"
)

// ReadBuildInfo describes the build of the running program. A library has none.
func ReadBuildInfo() (info *BuildInfo, ok bool) {
	info, err := ParseBuildInfo(goscript.BuildInfo)
	if err != nil || info.Path == "" {
		return nil, false
	}
	info.GoVersion = runtime.Version()
	info.Settings = []BuildSetting{{"GOARCH", runtime.GOARCH}, {"GOOS", runtime.GOOS}}
	return info, true
}
