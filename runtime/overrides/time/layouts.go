// Formatting by a layout that is cut into its elements only once.

package time

// An element is literal text and then a field. The last has no field, and std 0.
type element struct {
	text string
	std  int
}

var knownLayouts map[string][]element

const mostKnownLayouts = 64

func elementsOf(layout string) []element {
	elements := knownLayouts[layout]
	if elements != nil {
		return elements
	}
	for rest, std := layout, -1; std != 0; {
		var text string
		text, std, rest = nextStdChunk(rest)
		elements = append(elements, element{text, std})
	}
	if knownLayouts == nil || len(knownLayouts) >= mostKnownLayouts {
		knownLayouts = map[string][]element{}
	}
	knownLayouts[layout] = elements
	return elements
}

// offsetForm says how many of hours, minutes and seconds a field for a zone's
// offset has, whether colons part them, and whether UTC is written as Z.
func offsetForm(std int) (parts int, colons, zulu bool) {
	if zulu = std < stdNumTZ; zulu {
		std += stdNumTZ - stdISO8601TZ
	}
	switch std {
	case stdNumShortTZ:
		parts = 1
	case stdNumTZ, stdNumColonTZ:
		parts = 2
	default:
		parts = 3
	}
	return parts, std >= stdNumColonTZ, zulu
}

type layoutWriter struct{ out []byte }

// number pads n with zeros to a width of up to two.
func (w *layoutWriter) number(n, width int) {
	if n < 0 || n > 99 {
		w.text(string(appendInt(nil, n, width)))
		return
	}
	if n > 9 || width == 2 {
		w.out = append(w.out, '0'+byte(n/10))
	}
	w.out = append(w.out, '0'+byte(n%10))
}

func (w *layoutWriter) text(s string) { w.out = append(w.out, s...) }

func (w *layoutWriter) offset(seconds, std int) {
	parts, colons, zulu := offsetForm(std)
	switch {
	case zulu && seconds == 0:
		w.text("Z")
		return
	case seconds <= -60:
		w.text("-")
	default:
		w.text("+")
	}
	minutes := seconds / 60
	if minutes < 0 {
		minutes, seconds = -minutes, -seconds
	}
	w.number(minutes/60, 2)
	for part, n := 1, minutes; part < parts; part, n = part+1, seconds {
		if colons {
			w.text(":")
		}
		w.number(n%60, 2)
	}
}

// widthIf is the width of a field that may be padded with a zero.
func widthIf(padded bool) int {
	if padded {
		return 2
	}
	return 0
}

func (t Time) appendFormatRFC3339(b []byte, nanos bool) []byte {
	if nanos {
		return t.appendFormat(b, RFC3339Nano)
	}
	return t.appendFormat(b, RFC3339)
}

func (t Time) appendFormat(b []byte, layout string) []byte {
	unix := t.unixSec()
	zoneName, offset := t.loc.zoneAt(unix)
	dayNumber, second := splitSeconds(unix + int64(offset))
	year, month, day := dateOf(dayNumber)
	hour := int(second / 3600)
	w := &layoutWriter{b}
	for _, e := range elementsOf(layout) {
		if e.text != "" {
			w.text(e.text)
		}
		switch std := e.std & stdMask; std {
		case stdLongYear:
			if year >= 0 && year <= 9999 {
				w.number(year/100, 2)
				w.number(year%100, 2)
			} else {
				w.text(string(appendInt(nil, year, 4)))
			}
		case stdYear:
			w.number(max(year, -year)%100, 2)
		case stdLongMonth:
			w.text(longMonthNames[month-1])
		case stdMonth:
			w.text(shortMonthNames[month-1])
		case stdNumMonth, stdZeroMonth:
			w.number(int(month), widthIf(std == stdZeroMonth))
		case stdLongWeekDay:
			w.text(longDayNames[weekdayOf(dayNumber)])
		case stdWeekDay:
			w.text(shortDayNames[weekdayOf(dayNumber)])
		case stdDay, stdUnderDay, stdZeroDay:
			if std == stdUnderDay && day < 10 {
				w.text(" ")
			}
			w.number(day, widthIf(std == stdZeroDay))
		case stdUnderYearDay, stdZeroYearDay:
			_, yearDay := yearDayOf(dayNumber)
			padding := "00"
			if std == stdUnderYearDay {
				padding = "  "
			}
			for rest := yearDay; rest > 9; rest /= 10 {
				padding = padding[1:]
			}
			w.text(padding)
			w.number(yearDay, 0)
		case stdHour:
			w.number(hour, 2)
		case stdHour12, stdZeroHour12:
			w.number((hour+11)%12+1, widthIf(std == stdZeroHour12))
		case stdMinute, stdZeroMinute:
			w.number(int(second/60%60), widthIf(std == stdZeroMinute))
		case stdSecond, stdZeroSecond:
			w.number(int(second%60), widthIf(std == stdZeroSecond))
		case stdPM:
			w.text("AMPM"[hour/12*2:][:2])
		case stdpm:
			w.text("ampm"[hour/12*2:][:2])
		case stdFracSecond0, stdFracSecond9:
			w.out = append(w.out, appendNano(make([]byte, 0, 10), int(t.nsec()), e.std)...)
		case stdTZ:
			if w.text(zoneName); zoneName == "" {
				w.offset(offset, stdNumTZ)
			}
		case 0:
		default:
			w.offset(offset, std)
		}
	}
	return w.out
}
