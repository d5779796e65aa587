// RUN: goscript check --syntax-only --dump-ast %s | FileCheck %s

package p

// CHECK-LABEL: > Array{{$}}
// CHECK-NEXT:  Type: ArrayType
// CHECK-NEXT:    Len: BinaryExpr {{.*}} *
type Array [P * C]int

// CHECK-LABEL: > Pointer{{$}}
// CHECK-NEXT:  TypeParams: Field
// CHECK-NEXT:    Names: Ident {{.*}} P
// CHECK-NEXT:    Type: StarExpr
type Pointer[P *C,] int

// CHECK-LABEL: > Union{{$}}
// CHECK-NEXT:  TypeParams: Field
// CHECK-NEXT:    Names: Ident {{.*}} P
// CHECK-NEXT:    Type: BinaryExpr {{.*}} |
// CHECK-NEXT:      X: StarExpr
type Union[P *C | ~int] int

// CHECK-LABEL: > Fields{{$}}
// CHECK:       Fields: Field
// CHECK-NEXT:    Type: IndexExpr
// CHECK:       Fields: Field
// CHECK-NEXT:    Names: Ident {{.*}} a
// CHECK-NEXT:    Type: ArrayType
type Fields struct {
	List[N]
	a [N]int
}

// CHECK-LABEL: > Channels{{$}}
// CHECK-NEXT:  Values: CallExpr
// CHECK-NEXT:    Fun: ParenExpr
// CHECK-NEXT:      X: ChanType {{.*}} recv
// CHECK-NEXT:        Elt: ChanType {{.*}} recv
var Channels = (<-chan <-chan int)(nil)

// CHECK-LABEL: > Receive{{$}}
// CHECK-NEXT:  Values: UnaryExpr {{.*}} <-
// CHECK-NEXT:    X: CallExpr
var Receive = <-chan int(c)

// CHECK-LABEL: > Headers{{$}}
// CHECK:       Cond: BinaryExpr {{.*}} ==
// CHECK-NEXT:    X: Ident
// CHECK-NEXT:    Y: Ident
// CHECK:       RangeStmt
// CHECK-NEXT:    X: CompositeLit
func Headers() {
	if a == T {
	}
	for range []int{1} {
	}
}
