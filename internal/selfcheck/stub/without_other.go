//go:build !linux

package stub

func without() { panic("only Linux has anything to take away") }
