// Package quietterm keeps a program that links Pulumi from questioning its terminal as it starts.
//
// Pulumi imports bubbletea, whose init asks the terminal for its background colour. That swallows
// what the user has typed ahead, and takes five seconds where no answer comes. Go initialises the
// packages that are ready in order of their paths, so this one runs first, as long as it imports
// nothing but lipgloss.
package quietterm

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
