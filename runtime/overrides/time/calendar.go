// The calendar, in small integers. Go counts from an epoch so early that every
// date would need 64 bits; days here count from 1 March of the year 0.

package time

import "internal/goscript"

const (
	unixEpochDay = 719468
	cycleDays    = 146097 // in 400 years
)

// With these three on values, most methods need no copy of their receiver.

func (t Time) nsec() int32    { return int32(t.wall) & nsecMask }
func (t Time) unixSec() int64 { return t.sec() + internalToUnix }

func (t Time) sec() int64 {
	if int64(t.wall) >= 0 {
		return t.ext
	}
	return int64(t.wall>>nsecShift&(1<<33-1)) + wallToInternal
}

// zoneAt is lookup, without the bounds of the zone.
func (l *Location) zoneAt(unix int64) (name string, offset int) {
	if l = l.get(); len(l.zone) == 0 {
		return "UTC", 0
	}
	if l.isFixed() {
		return l.zone[0].name, l.zone[0].offset
	}
	name, offset, _, _, _ = l.lookup(unix)
	return name, offset
}

func (l *Location) isFixed() bool { return len(l.zone) <= 1 && l.extend == "" }

// onWall returns the day, and the second in it, that a clock in t's zone shows.
func (t Time) onWall() (day int, second int32) {
	unix := t.unixSec()
	_, offset := t.loc.zoneAt(unix)
	return splitSeconds(unix + int64(offset))
}

func splitSeconds(unix int64) (day int, second int32) {
	if exact := float64(unix); goscript.Abs(exact) < 1<<45 {
		days := goscript.Floor(exact / secondsPerDay)
		return int(int32(days)) + unixEpochDay, int32(exact - days*secondsPerDay)
	}
	// The earliest times wrap around, as they do in Go.
	absolute := uint64(unix + unixToAbsolute)
	return int(absolute/secondsPerDay) - absoluteYears/400*cycleDays, int32(absolute % secondsPerDay)
}

// wrap divides n by a positive length, rounding down.
func wrap(n, length int) (rounds int, rest int32) {
	if n >= 0 && n < 1<<31 {
		return int(int32(n) / int32(length)), int32(n) % int32(length)
	}
	rounds = n / length
	if n%length < 0 {
		rounds--
	}
	return rounds, int32(n - rounds*length)
}

// dateOf relies on a year that starts in March: its leap day comes last, and
// each five months have 153 days.
func dateOf(dayNumber int) (year int, month Month, day int) {
	cycles, days := wrap(dayNumber, cycleDays)
	centuries := (4*days + 3) / cycleDays
	days -= centuries * 36524
	years := (4*days + 3) / 1461
	days -= years * 1461 / 4
	months := (5*days + 2) / 153
	days -= (153*months + 2) / 5
	if months >= 10 {
		years, months = years+1, months-12
	}
	return cycles*400 + int(centuries*100+years), Month(months + 3), int(days + 1)
}

// firstDay is the inverse of dateOf, for the first of a month.
func firstDay(year int, month Month) int {
	months := int32(month) - 3
	if months < 0 {
		year, months = year-1, months+12
	}
	cycles, years := wrap(year, 400)
	return cycles*cycleDays + int(years*365+years/4-years/100+(153*months+2)/5)
}

func weekdayOf(day int) Weekday {
	_, rest := wrap(day+int(Wednesday), 7)
	return Weekday(rest)
}

func yearDayOf(dayNumber int) (year, yearDay int) {
	year, _, _ = dateOf(dayNumber)
	return year, dayNumber - firstDay(year, January) + 1
}

func (t Time) dayNumber() int {
	day, _ := t.onWall()
	return day
}

func (t Time) secondOfDay() int32 {
	_, second := t.onWall()
	return second
}

func (t Time) Date() (year int, month Month, day int) { return dateOf(t.dayNumber()) }
func (t Time) Weekday() Weekday                       { return weekdayOf(t.dayNumber()) }
func (t Time) Hour() int                              { return int(t.secondOfDay() / 3600) }
func (t Time) Minute() int                            { return int(t.secondOfDay() / 60 % 60) }
func (t Time) Second() int                            { return int(t.secondOfDay() % 60) }

func (t Time) Year() int {
	year, _, _ := t.Date()
	return year
}

func (t Time) Month() Month {
	_, month, _ := t.Date()
	return month
}

func (t Time) Day() int {
	_, _, day := t.Date()
	return day
}

func (t Time) YearDay() int {
	_, day := yearDayOf(t.dayNumber())
	return day
}

// ISOWeek goes by the Thursday of t's week, which starts on Monday.
func (t Time) ISOWeek() (year, week int) {
	day := t.dayNumber()
	year, thursday := yearDayOf(day + 3 - int(weekdayOf(day-1)))
	return year, (thursday + 6) / 7
}

func (t Time) Clock() (hour, min, sec int) {
	second := t.secondOfDay()
	return int(second / 3600), int(second / 60 % 60), int(second % 60)
}

// Date returns the time at which a clock in loc shows these values. Each may be
// out of its range, and then carries into the next.
func Date(year int, month Month, day, hour, min, sec, nsec int, loc *Location) Time {
	if loc == nil {
		panic("time: missing Location in call to Date")
	}
	if month < January || month > December {
		var months int
		year, months = norm(year, int(month-1), 12)
		month = Month(months + 1)
	}
	if nsec < 0 || nsec >= 1e9 || sec < 0 || sec >= 60 || min < 0 || min >= 60 || hour < 0 || hour >= 24 {
		sec, nsec = norm(sec, nsec, 1e9)
		min, sec = norm(min, sec, 60)
		hour, min = norm(hour, min, 60)
		day, hour = norm(day, hour, 24)
	}
	shown := int64(int32(hour)*3600 + int32(min)*60 + int32(sec))
	if year > -1e6 && year < 1e6 {
		shown += (int64(firstDay(year, month)-unixEpochDay-1) + int64(day)) * secondsPerDay
	} else {
		shown += int64(dateToAbsDays(int64(year), month, day))*secondsPerDay + absoluteToUnix
	}
	return timeIn(shown-int64(loc.offsetWhenShowing(shown)), int32(nsec), loc)
}

// offsetWhenShowing guesses that the clock shows UTC, and looks again if that
// lands in another zone.
func (l *Location) offsetWhenShowing(shown int64) int {
	if l.get().isFixed() {
		_, offset := l.zoneAt(0)
		return offset
	}
	_, guess, start, end, _ := l.lookup(shown)
	if unix := shown - int64(guess); guess != 0 && !(start <= unix && unix < end) {
		_, guess = l.zoneAt(unix)
	}
	return guess
}

func timeIn(unix int64, nsec int32, loc *Location) Time {
	if loc == &utcLoc {
		loc = nil
	}
	return Time{uint64(nsec), unix + unixToInternal, loc}
}

// Sub returns t-u, or the nearest Duration to it.
func (t Time) Sub(u Time) Duration {
	if int64(t.wall) < 0 && int64(u.wall) < 0 {
		return subMono(t.ext, u.ext)
	}
	seconds := t.sec() - u.sec()
	d := Duration(seconds*1e9 + int64(t.nsec()-u.nsec()))
	// A Duration holds 292 years, so only long spans need to be checked.
	if goscript.Abs(float64(t.sec())) < 1<<50 && goscript.Abs(float64(seconds)) < 9e9 || u.Add(d).Equal(t) {
		return d
	}
	if t.Before(u) {
		return minDuration
	}
	return maxDuration
}
