// Package loop executes the register form. It is one function that makes no calls and touches nothing
// but the arena, in the small subset of Go that tools/gowasm translates for the browser.
// For anything slow or rare it returns, with the machine's registers at the instruction concerned.
package loop

// Exit says why the loop has returned.
type Exit uint32

// Except for Spent, the instruction at PC has had no effect yet.
const (
	Slow      Exit = iota // the instruction needs Go
	Null                  // it met a null reference
	StackFull             // the method that it enters needs more stack
	Spent                 // the budget is used up
)
