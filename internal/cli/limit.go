package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
)

// A CaseLimit is the value of --case-timeout. One that is set before AddTo is the default.
type CaseLimit struct{ time.Duration }

// AddTo gives a command the flag.
func (l *CaseLimit) AddTo(cmd *cobra.Command) {
	l.Duration = cmp.Or(l.Duration, play.CaseLimit)
	cmd.Flags().Var(l, "case-timeout", "give up on a case that has used the CPU, or made no progress, for the time `D`; 0 is never")
}

// Set implements pflag.Value.
func (l *CaseLimit) Set(text string) (err error) {
	if l.Duration, err = time.ParseDuration(text); err == nil && l.Duration < 0 {
		return errors.New("it cannot be negative")
	}
	return err
}

// Type implements pflag.Value.
func (*CaseLimit) Type() string { return "duration" }
