// What the compiler calls in place of fmt's functions, when the format is a
// constant and the operands have basic types without methods.

package fmt

import (
	"errors"
	"internal/goscript"
	"io"
	"os"
	"strconv"
	"unicode/utf8"
)

func formatBool(b bool) string {
	if b {
		return "true"
	}
	return "false"
}

func formatInt(n int, base int) string       { return goscript.IntegerText(n, base) }
func formatInt64(n int64, base int) string   { return goscript.IntegerText(n, base) }
func formatUint64(n uint64, base int) string { return goscript.IntegerText(n, base) }

func formatFloat(f float64, verb byte, precision, bits int) string {
	return strconv.FormatFloat(f, verb, precision, bits)
}

func formatQuoted(s string) string { return strconv.Quote(s) }

func padding(fill byte, s string, width int) (result string) {
	if len(s) < width*utf8.UTFMax {
		for width -= utf8.RuneCountInString(s); width > 0; width -= 128 {
			result += goscript.RepeatByte(fill, min(width, 128))
		}
	}
	return result
}

func padLeft(s string, width int) string  { return padding(' ', s, width) + s }
func padRight(s string, width int) string { return s + padding(' ', s, width) }

// padZeros pads a number after its sign.
func padZeros(s string, width int) string {
	switch {
	case s == "NaN" || s == "+Inf" || s == "-Inf":
		return padLeft(s, width)
	case s[0] == '-':
		return "-" + padding('0', s, width) + s[1:]
	}
	return padding('0', s, width) + s
}

func newError(s string) error { return errors.New(s) }

func writeText(w io.Writer, s string) (int, error) { return w.Write([]byte(s)) }

func printText(s string) (int, error) { return os.Stdout.WriteString(s) }

// printTextDirectly is printText for a call whose results are not used, in a
// program that never mentions os.Stdout.
func printTextDirectly(s string) (int, error) {
	goscript.HostPrint(s)
	return 0, nil
}

// These stand for Print, Printf and Println in the same way.
func printDirectly(a ...any) (int, error)   { return printTextDirectly(Sprint(a...)) }
func printlnDirectly(a ...any) (int, error) { return printTextDirectly(Sprintln(a...)) }
func printfDirectly(format string, a ...any) (int, error) {
	return printTextDirectly(Sprintf(format, a...))
}
