// RUN: goscript check --syntax-only -verify %s

package p

var (
	_ = 1__0    // expected-error {{'_' in a number must be between two digits}}
	_ = 1_      // expected-error {{'_' in a number}}
	_ = 1._5    // expected-error {{'_' in a number}}
	_ = 0b1.0   // expected-error {{binary literal cannot have a fraction}}
	_ = 0x      // expected-error {{hexadecimal literal has no digits}}
	_ = 0o8     // expected-error {{invalid digit '8' in octal literal}}
	_ = 09      // expected-error {{invalid digit '9' in octal literal}}
	_ = 0b12    // expected-error {{invalid digit '2' in binary literal}}
	_ = 0o1e3   // expected-error {{an 'e' exponent needs a decimal number}}
	_ = 1p3     // expected-error {{a 'p' exponent needs a hexadecimal number}}
	_ = 1e+     // expected-error {{exponent has no digits}}
	_ = 0x1.8   // expected-error {{a hexadecimal fraction needs a 'p' exponent}}
	_ = "\q"    // expected-error {{unknown escape sequence}}
	_ = "\'"    // expected-error {{unknown escape sequence}}
	_ = '\"'    // expected-error {{unknown escape sequence}}
	_ = "\x4"   // expected-error {{expected a hexadecimal digit}}
	_ = "\08"   // expected-error {{expected an octal digit}}
	_ = '\400'  // expected-error {{octal escape has the value 256}}
	_ = '\ud800' // expected-error {{U+D800 is not a valid Unicode code point}}
	_ = ''      // expected-error {{rune literal is empty}}
	_ = 'ab'    // expected-error {{more than one character}}
	_ = "open   // expected-error {{string literal has no closing quote}}
	_ = 1 ? 2   // expected-error {{invalid character U+003F '?'}}
	a×b = 1     // expected-error {{invalid character U+00D7 '×'}}
	٣x  = 1     // expected-error {{a name cannot start with the digit U+0663}}
)

var _ = []any{0_7, 0x_f, 09.5, 089i, 0X1P-2, .5e1_0, 1., 'é', '\377', x٣}

/*line f.go:0*/   // expected-error {{invalid line number '0' in line directive}}
/*line f.go:1:0*/ // expected-error {{invalid column number '0'}}

// expected-error@+1 {{comment has no closing '*/'}}
/* open
