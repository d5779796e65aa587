// RUN: goscript check --dump-tokens %s | FileCheck %s

x &^= 0x1p-2i<-'a' // comment
// CHECK:      3:1 Ident x
// CHECK-NEXT: 3:3 AndNotAssign &^=
// CHECK-NEXT: 3:7 Imag 0x1p-2i
// CHECK-NEXT: 3:14 Arrow <-
// CHECK-NEXT: 3:16 Char 'a'
// CHECK-NEXT: 3:20 Semicolon (inserted)

return /* no newline */ go +
// CHECK-NEXT: Return
// CHECK-NEXT: Go
// CHECK-NEXT: Add

i++ /* a newline
*/ a...
// CHECK-NEXT: Ident i
// CHECK-NEXT: Inc
// CHECK-NEXT: Semicolon (inserted)
// CHECK-NEXT: Ident a
// CHECK-NEXT: Ellipsis
// CHECK-NEXT: Eof
