// Each side waits to hear from the other before it speaks. Run
// this on the VM to see where both are stuck.
package main

import "fmt"

func partner(questions <-chan string, answers chan<- string) {
	question := <-questions
	answers <- "you asked: " + question
}

func main() {
	questions := make(chan string)
	answers := make(chan string)
	go partner(questions, answers)

	fmt.Println("waiting for an answer")
	answer := <-answers
	questions <- "anyone there?"
	fmt.Println(answer)
}
