// Package fakenet tells net/http when the in-process network, which is all that
// package net has on this target, comes into use.
package fakenet

// Listening is set once the program listens for connections.
var Listening bool
