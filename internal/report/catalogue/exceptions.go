package catalogue

import (
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props"
)

// Exceptions returns the judge's table of them as a page of the docs.
func Exceptions() string {
	var page strings.Builder
	page.WriteString(`# Exceptions

<!-- Made by "make catalogue" from props/exceptions.go. -->

An exception is a difference between the tools that harms no user, and is not reported. Each name links to a case that would fail without it.
A step lists the exceptions that it met, and a search counts them. [Properties](properties.md#what-is-not-compared) says how.
`)
	for _, scope := range []props.Scope{props.OneViolation, props.OneStep, props.RestOfCase} {
		fmt.Fprintf(&page, "\n## For %s\n\n| name | difference | reason |\n| --- | --- | --- |\n", scope)
		for _, e := range props.Exceptions {
			if e.Scope == scope {
				fmt.Fprintf(&page, "| [`%[1]s`](../corpus/exceptions/%[1]s.json) | %s | %s |\n", e.Name, e.What, e.Reason)
			}
		}
	}
	return page.String()
}
