// RUN: goscript check -verify %s

package _ // expected-error {{a package cannot be called '_'}}
