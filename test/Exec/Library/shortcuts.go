// The overrides that are only there for speed give Go's results on random input.
package main

import (
	"bytes"
	"compress/flate"
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

var state uint32 = 1

func below(n int) int {
	state = state*1664525 + 1013904223
	return int(state>>8) % n
}

func pick[T any](from ...T) T { return from[below(len(from))] }

var digest = fnv.New32a()

func note(values ...any) { fmt.Fprintln(digest, values...) }

func section(name string, rounds int, round func()) {
	digest.Reset()
	for range rounds {
		round()
	}
	fmt.Println(name, digest.Sum32())
}

func text(most int, pieces ...string) (s string) {
	for range below(most + 1) {
		s += pick(pieces...)
	}
	return s
}

func words(most int) string {
	return text(most, "a", "b", "K", "ab", " ", " ", "\t", "\n", ",", "7", "\"", pick("a", "b", "é", "\u212a", "\u2003", "\xff", "\xe2\x80", "名"))
}

func texts() {
	s, part := words(pick(4, 30)), words(1)
	fields := strings.Fields(s)
	note(fmt.Sprintf("%q %q %q", strings.Split(s, part), fields, strings.FieldsFunc(s, unicode.IsLetter)), cap(fields), fields == nil)
	note(strings.Count(s, part), strings.ReplaceAll(s, part, "$&"), strings.ToLower(s), strings.ToUpper(s), strings.TrimSpace(s))
	note(strings.Repeat(part, below(140)), strconv.Quote(s), fmt.Sprintf("%9s|%-140s|", s, part))
	note(utf8.ValidString(s), utf8.Valid([]byte(s)), utf8.RuneCountInString(s), []rune(s), string([]rune(strings.Repeat(s, pick(1, 70)))))
	note(string([]byte(s)[below(len(s)+1):]), unicode.IsLetter(rune(below(3)<<10+below(9)*100-100)))
	for i, c := range []byte(s) {
		s = ""
		note(i, c)
	}
	digits := text(11, "0", "1", "9", "5", pick("3", "-", "+", "_", "/", ":"))
	note(strconv.Atoi(digits))
	note(strconv.ParseInt(digits, pick(10, 10, 0), pick(0, 8, 32, 64)))
}

var buffer bytes.Buffer

func buffers() {
	switch below(5) {
	case 0:
		note(buffer.WriteString(words(40)))
	case 1:
		note(buffer.Write([]byte(words(9))))
	case 2:
		note(buffer.WriteByte('x'))
	case 3:
		buffer.Grow(below(200))
	default:
		note(buffer.Next(below(99)), buffer.UnreadByte())
	}
	if note(buffer.Len(), buffer.Cap()); below(40) == 0 {
		buffer = bytes.Buffer{}
	}
}

var source = rand.New(rand.NewSource(7))

func numbers() {
	x := (source.Float64() - 0.5) * math.Pow(10, float64(below(24)-11))
	sin, cos := math.Sincos(x)
	note(math.Sin(x), math.Cos(x), sin, cos, math.Pow(x, float64(below(70)-35)), math.Ldexp(x, below(2200)-1100))
	note(math.Frexp(x * pick(1, 1e-310)))
	note(source.Intn(pick(1, 8, 1000, 1<<30+1, 1<<31-1)), source.Uint32(), source.Int63())
}

func expression(depth int) string {
	if depth == 0 {
		return pick("a", "b", "ab", ".", "[^a]", `\w`, `\s`, "(?i:k)", "é", `\pL`, "", "^", "$", `\b`, `\B`, "(?m:^)", "(?m:$)", "(?s:.)")
	}
	inner := expression(depth - 1)
	return pick(inner+expression(depth-1), inner+"|"+expression(depth-1), "("+inner+")"+pick("", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,3}"))
}

func expressions() {
	re := regexp.MustCompile(pick("", "", "^") + expression(1+below(4)))
	if below(4) == 0 {
		re.Longest()
	}
	for range 3 {
		s := words(12)
		note(re.MatchString(s), re.FindAllStringSubmatchIndex(s, -1), re.FindAllIndex([]byte(s), -1), re.ReplaceAllString(s, "<$1>"))
	}
}

func moment() time.Time {
	zone := pick(time.UTC, time.FixedZone(pick("", "IST"), pick(0, -30, 3600, 19800, -12345, 400000)))
	seconds := int64(below(1<<24)-1<<23) << pick(0, 8, 8, 8, 12, 20, 30, 40)
	return time.Unix(seconds+int64(below(99999)), int64(pick(0, 5000, 120e6, below(1<<24)*59))).In(zone)
}

func calendar() {
	t := moment()
	year, week := t.ISOWeek()
	note(t, t.Year(), t.Month(), t.Day(), t.YearDay(), t.Weekday(), year, week, t.Hour(), t.Minute(), t.Second(), t.Sub(moment()))
	any := func() int { return pick(below(12), below(70)-5, below(9999), (below(999)-500)<<pick(10, 30, 55)) }
	note(time.Date(any(), time.Month(any()), any(), any(), any(), any(), any(), t.Location()).Unix())
}

func layouts() {
	layout := pick(time.RFC3339, time.RFC3339Nano, time.RFC1123Z, time.ANSIC, time.Kitchen, time.StampMicro, "", "", "", "")
	for n := below(6); layout == "" || n > 0 && below(2) == 0; n-- {
		layout += pick(strings.Fields("2006 06 January Jan 1 01 Monday Mon 2 _2 02 __2 002 15 3 03 4 04 5 05 PM pm MST Z07 Z0700 Z07:00 "+
			"Z070000 Z07:00:00 -07 -0700 -07:00 -070000 -07:00:00 .000 ,999 .999999999 .0000000000 05.99")...) + pick("", " ", "  ", ":", "x")
	}
	value := moment().Format(layout)
	note(value)
	if at := below(len(value) + 1); below(2) == 0 {
		value = value[:at] + pick("", " ", "0", "3", "6", ".5", "Z", "+", "j") + value[min(at+below(2), len(value)):]
	}
	local := time.FixedZone("IST", 19800)
	t, err := time.ParseInLocation(layout, value, local)
	note(t, t.Location() == local, t.Location() == time.UTC, err)
}

func binaries() {
	data := []byte(words(pick(60, 60, 2000)))
	hash := sha256.New()
	hash.Write(data[:len(data)/3])
	hash.Write(data[len(data)/3:])
	note(sha256.Sum256(data), hash.Sum(nil), md5.Sum(data), crc32.ChecksumIEEE(data))
	if len(data) > 1000 {
		w, _ := flate.NewWriter(digest, 2+below(8))
		w.Write(data)
		w.Close()
	}
	canvas := image.NewRGBA(image.Rect(-1, 1, 3, 4))
	source.Read(canvas.Pix)
	shade := color.RGBA64{uint16(below(1 << 16)), 0, 900, uint16(below(1 << 16))}
	draw.Draw(canvas, image.Rect(below(3)-1, 0, 5, below(5)), image.NewUniform(shade), image.Point{}, draw.Over)
	note(canvas.Pix)
}

func main() {
	section("texts", 300, texts)
	section("buffers", 300, buffers)
	section("numbers", 300, numbers)
	section("expressions", 200, expressions)
	section("calendar", 300, calendar)
	section("layouts", 1000, layouts)
	section("binaries", 60, binaries)
}
