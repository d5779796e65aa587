// Time zones: from the host's files if it has them, or else from its own rules.

//goscript:replace-file zoneinfo_js.go

package time

import (
	"errors"
	"internal/goscript"
	"internal/stringslite"
	"runtime"
	"syscall"
)

var platformZoneSources = []string{"/usr/share/zoneinfo/", "/usr/share/lib/zoneinfo/", "/usr/lib/locale/TZ/"}

// initLocal follows TZ as Go does on Unix.
func initLocal() {
	var found *Location
	title := "Local"
	name, isSet := syscall.Getenv("TZ")
	name = stringslite.TrimPrefix(name, ":")
	switch {
	case !isSet:
		if found, _ = readLocation("localtime", "/etc"); found == nil {
			found = hostLocation("")
		}
	case name == "" || name == "UTC":
	case name[0] == '/':
		found, _ = readLocation(name, "")
		if name != "/etc/localtime" {
			title = name
		}
	default:
		found, _ = loadLocation(name, platformZoneSources)
		title = name
	}
	if found == nil {
		localLoc.name = "UTC"
		return
	}
	localLoc = *found
	localLoc.name = title
}

func loadLocation(name string, sources []string) (*Location, error) {
	var problem error
	try := func(l *Location, err error) *Location {
		if problem == nil && err != syscall.ENOENT && err != syscall.ENOSYS {
			problem = err
		}
		return l
	}
	for _, source := range sources {
		if l := try(readLocation(name, source)); l != nil {
			return l, nil
		}
	}
	if loadFromEmbeddedTZData != nil {
		if l := try(embeddedLocation(name)); l != nil {
			return l, nil
		}
	}
	if source, ok := gorootZoneSource(runtime.GOROOT()); ok {
		if l := try(readLocation(name, source)); l != nil {
			return l, nil
		}
	}
	if problem != nil {
		return nil, problem
	}
	// The host also takes offsets such as "+01:00", which are no zone's name.
	if name != "" && 'A' <= name[0] && name[0] <= 'Z' {
		if l := hostLocation(name); l != nil {
			return l, nil
		}
	}
	return nil, errors.New("unknown time zone " + name)
}

func readLocation(name, source string) (*Location, error) {
	data, err := loadTzinfo(name, source)
	if err != nil {
		return nil, err
	}
	return LoadLocationFromTZData(name, data)
}

func embeddedLocation(name string) (*Location, error) {
	data, err := loadFromEmbeddedTZData(name)
	if err != nil {
		return nil, err
	}
	return LoadLocationFromTZData(name, []byte(data))
}

// hostLocation finds a zone's transitions from 1900 to 2100 by sampling the
// host's offsets. It returns nil if the host does not know the zone.
func hostLocation(name string) *Location {
	const (
		start = -2208988800
		end   = 4102444800
		step  = 3 * secondsPerWeek
	)
	offsetAt := func(seconds int) int {
		offset, _ := goscript.HostZoneOffset(name, seconds)
		return offset
	}
	offset, known := goscript.HostZoneOffset(name, start)
	if !known {
		return nil
	}
	l := &Location{name: name}
	l.addHostZone(alpha, offset, start, false)
	for low := start; low < end; {
		high := low + step
		if offsetAt(high) != offset {
			for high-low > 1 {
				if middle := low + (high-low)/2; offsetAt(middle) == offset {
					low = middle
				} else {
					high = middle
				}
			}
			// Summer time is a rise that is undone within the year.
			next := offsetAt(high)
			isDST := next > offset && offsetAt(high+40*secondsPerWeek) < next
			offset = next
			l.addHostZone(int64(high), offset, high, isDST)
		}
		low = high
	}
	return l
}

func (l *Location) addHostZone(when int64, offset, sample int, isDST bool) {
	z := zone{goscript.HostZoneAbbreviation(l.name, sample), offset, isDST}
	if z.name == "" {
		z.name = offsetName(offset)
	}
	index := 0
	for index < len(l.zone) && l.zone[index] != z {
		index++
	}
	if index == len(l.zone) {
		l.zone = append(l.zone, z)
	}
	l.tx = append(l.tx, zoneTrans{when: when, index: uint8(index)})
}

// offsetName spells a zone that has no abbreviation, as in "+03" or "+0545".
func offsetName(offset int) string {
	name := []byte{'+'}
	if offset < 0 {
		name[0], offset = '-', -offset
	}
	name = appendInt(name, offset/secondsPerHour, 2)
	if minutes := offset / secondsPerMinute % 60; minutes != 0 {
		name = appendInt(name, minutes, 2)
	}
	return string(name)
}
