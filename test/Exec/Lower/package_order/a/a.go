package a

import _ "order/z"

func init() { println("a") }
