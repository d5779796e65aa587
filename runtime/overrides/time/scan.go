// A short cut for parsing, which makes no substrings. It gives up on errors and
// on rare fields, and leaves them to Go's own parser.

package time

// Parse reads a time by a layout. Without a zone, the time is in UTC.
func Parse(layout, value string) (Time, error) { return scanOrParse(layout, value, UTC, Local) }

// ParseInLocation is Parse, with loc in the place of both UTC and Local.
func ParseInLocation(layout, value string, loc *Location) (Time, error) {
	return scanOrParse(layout, value, loc, loc)
}

type layoutScanner struct {
	text   string
	at     int
	failed bool
}

// peek returns a byte ahead, or 0 beyond the end.
func (s *layoutScanner) peek(ahead int) byte {
	if i := s.at + ahead; i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *layoutScanner) take(word string) bool {
	if len(word) > len(s.text)-s.at {
		return false
	}
	for i := range len(word) {
		if s.text[s.at+i] != word[i] {
			return false
		}
	}
	s.at += len(word)
	return true
}

func (s *layoutScanner) expect(word string) {
	if !s.take(word) {
		s.failed = true
	}
}

func (s *layoutScanner) oneOf(words []string) int {
	for i, word := range words {
		if s.take(word) {
			return i
		}
	}
	s.failed = true
	return 0
}

// number reads from fewest to most digits, whose value must be below limit.
func (s *layoutScanner) number(fewest, most int, limit int32) int {
	var n int32
	count := 0
	for ; count < most; count++ {
		digit := s.peek(count) - '0'
		if digit > 9 {
			break
		}
		n = n*10 + int32(digit)
	}
	s.at += count
	if count < fewest || n >= limit {
		s.failed = true
	}
	return int(n)
}

// pair reads one or two digits.
func (s *layoutScanner) pair(padded bool, limit int32) int {
	return s.number(max(widthIf(padded), 1), 2, limit)
}

func (s *layoutScanner) atFraction() bool { return commaOrPeriod(s.peek(0)) && s.peek(1)-'0' <= 9 }

// fraction reads a separator and digits, as nanoseconds.
func (s *layoutScanner) fraction(fewest, most int) int {
	s.at++
	start := s.at
	nsec := s.number(fewest, most, 1e9)
	for range 9 - (s.at - start) {
		nsec *= 10
	}
	return nsec
}

// offset reads a sign, hours and perhaps minutes, as seconds.
func (s *layoutScanner) offset(parts int, colons bool) int {
	sign := -1
	if !s.take("-") {
		sign = 1
		s.expect("+")
	}
	minutes := s.pair(true, 24) * 60
	if parts > 1 {
		if colons {
			s.expect(":")
		}
		minutes += s.pair(true, 60)
	}
	s.failed = s.failed || parts > 2
	return sign * minutes * 60
}

var halfDays = []string{"AM", "PM", "am", "pm"}

func scanOrParse(layout, value string, plain, local *Location) (Time, error) {
	var year, hour, minute, second, nsec, offset int
	var isUTC, hasOffset, isAM, isPM bool
	month, day := 1, 1
	s := &layoutScanner{text: value}
	elements := elementsOf(layout)
	for i, e := range elements {
		if e.text != "" {
			s.expect(e.text)
			for e.text[len(e.text)-1] == ' ' && s.take(" ") {
			}
		}
		switch std := e.std & stdMask; std {
		case stdLongYear:
			year = s.number(4, 4, 1e4)
		case stdYear:
			year = (s.pair(true, 100)+31)%100 + 1969
		case stdLongMonth:
			month = s.oneOf(longMonthNames) + 1
		case stdMonth:
			month = s.oneOf(shortMonthNames) + 1
		case stdNumMonth, stdZeroMonth:
			month = s.pair(std == stdZeroMonth, 13)
			s.failed = s.failed || month == 0
		case stdLongWeekDay:
			s.oneOf(longDayNames)
		case stdWeekDay:
			s.oneOf(shortDayNames)
		case stdDay, stdUnderDay, stdZeroDay:
			if std == stdUnderDay {
				s.take(" ")
			}
			day = s.pair(std == stdZeroDay, 32)
		case stdHour:
			hour = s.pair(false, 24)
		case stdHour12, stdZeroHour12:
			hour = s.pair(std == stdZeroHour12, 13)
		case stdMinute, stdZeroMinute:
			minute = s.pair(std == stdZeroMinute, 60)
		case stdSecond, stdZeroSecond:
			second = s.pair(std == stdZeroSecond, 60)
			// A fraction may follow even if the layout has none.
			if next := elements[i+1].std & stdMask; s.atFraction() && next != stdFracSecond0 && next != stdFracSecond9 {
				nsec = s.fraction(1, 9)
				s.failed = s.failed || s.peek(0)-'0' <= 9
			}
		case stdFracSecond9:
			if s.atFraction() {
				nsec = s.fraction(1, 9)
				s.failed = s.failed || s.peek(0)-'0' <= 9
			}
		case stdFracSecond0:
			if count := digitsLen(e.std); s.atFraction() && count > 0 && count <= 9 {
				nsec = s.fraction(count, count)
			} else {
				s.failed = true
			}
		case stdPM, stdpm:
			which := s.oneOf(halfDays)
			s.failed = s.failed || which < 2 != (std == stdPM)
			isAM, isPM = isAM || which%2 == 0, isPM || which%2 == 1
		case stdTZ:
			s.expect("UTC")
			isUTC = true
		case stdUnderYearDay, stdZeroYearDay:
			s.failed = true
		case 0:
		default:
			if parts, colons, zulu := offsetForm(std); zulu && s.take("Z") {
				isUTC = true
			} else {
				offset, hasOffset = s.offset(parts, colons), true
			}
		}
	}
	if s.failed || s.at < len(value) || day < 1 || day > daysIn(Month(month), year) {
		return parse(layout, value, plain, local)
	}
	if isPM && hour < 12 {
		hour += 12
	} else if isAM && hour == 12 {
		hour = 0
	}
	if isUTC {
		plain = UTC
	}
	if isUTC || !hasOffset {
		return Date(year, Month(month), day, hour, minute, second, nsec, plain), nil
	}
	unix := Date(year, Month(month), day, hour, minute, second, 0, UTC).unixSec() - int64(offset)
	if _, usual := local.zoneAt(unix); usual != offset {
		local = FixedZone("", offset)
	}
	return timeIn(unix, int32(nsec), local), nil
}
