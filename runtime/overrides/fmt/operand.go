// What the compiler calls for one operand that is not basic, among others that are.

package fmt

import "reflect"

// formatOperand formats arg by a format that has only its verb.
func formatOperand(arg any, format string) string { return Sprintf(format, arg) }

// formatByMethod is formatOperand for %s or %v, where arg is likely to have an
// Error or a String method. A negative width pads on the right.
func formatByMethod(arg any, format string, width int) string {
	switch arg.(type) {
	case Formatter, reflect.Value:
	case error, Stringer:
		text, ok := callMethod(arg, rune(format[len(format)-1]))
		switch {
		case !ok || width == 0:
			return text
		case width < 0:
			return padRight(text, -width)
		}
		return padLeft(text, width)
	}
	return formatOperand(arg, format)
}

func callMethod(arg any, verb rune) (text string, ok bool) {
	method := "String"
	defer func() {
		if !ok {
			text = describeFailure(recover(), arg, verb, method)
		}
	}()
	if err, isError := arg.(error); isError {
		method = "Error"
		return err.Error(), true
	}
	return arg.(Stringer).String(), true
}

// describeFailure returns what Printf shows for a method that panicked.
func describeFailure(cause, arg any, verb rune, method string) (text string) {
	if cause == nil {
		return ""
	}
	p := newPrinter()
	func() {
		defer p.catchPanic(arg, verb, method)
		panic(cause)
	}()
	text = string(p.buf)
	p.free()
	return text
}

func formatWrapped(err error) string {
	if err == nil {
		return "%!w(<nil>)"
	}
	return formatByMethod(err, "%v", 0)
}

func newWrapError(text string, err error) error { return &wrapError{text, err} }
