package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/upgrades"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Upgrade writes what a provider's resources meet between two releases, each as it comes.
type Upgrade struct {
	upgrades.Check
	To             io.Writer
	JSON, Markdown bool
	// These count the resources so far.
	Changed, Steady, Skipped int

	untried int
	// footnotes follow the table in Markdown.
	footnotes []string
}

type jsonUpgrade struct {
	Resource  string          `json:"resource"`
	Terraform scenario.Action `json:"terraform,omitempty"`
	Pulumi    scenario.Action `json:"pulumi,omitempty"`
	Case      string          `json:"case,omitempty"`
	Why       string          `json:"why,omitempty"`
	Skipped   string          `json:"skipped,omitempty"`
	Untried   []string        `json:"untried,omitempty"`
	Unknown   string          `json:"unknown,omitempty"`
}

const upgradeHeading = "## What an unchanged program meets\n"

// Add writes the outcome of a resource, whose case is in the file, if it has one.
func (u *Upgrade) Add(o upgrades.Outcome, file string) error {
	var text string
	switch {
	case o.Changes():
		u.Changed++
		text = fmt.Sprintf("%s: Terraform %s, Pulumi %s\n    %s\n    %s", o.Resource, o.Terraform, o.Pulumi, o.Why, file)
	case o.Skipped != "":
		u.Skipped++
		text = o.Resource + ": skipped: " + o.Skipped
	default:
		if u.Steady, u.untried = u.Steady+1, u.untried+len(o.Untried); o.Untried != nil {
			text = o.Resource + ": not tried: " + strings.Join(o.Untried, ", ")
		}
	}
	switch {
	case u.JSON:
		return writeLine(u.To, jsonUpgrade{o.Resource, o.Terraform, o.Pulumi, file, o.Why, o.Skipped, o.Untried, u.unknown()})
	case text == "":
		return nil
	case !u.Markdown:
		return u.print("%s\n", text)
	case !o.Changes():
		u.footnotes = append(u.footnotes, text)
		return nil
	}
	head := ""
	if u.Changed == 1 {
		head = upgradeHeading + "\n| resource | Terraform | Pulumi | why | case |\n| --- | --- | --- | --- | --- |\n"
	}
	return u.print("%s| %s | %s | %s | %s | %s |\n", head, markdown.Text(o.Resource), o.Terraform, o.Pulumi, markdown.Text(o.Why), markdown.Text(file))
}

// Finish writes the totals.
func (u *Upgrade) Finish() error {
	totals := fmt.Sprintf("From %s to %s, of %s: %d update, are replaced or fail, %d stay as they are, and %d could not be judged. ",
		u.Old.Name, u.New.Name, Count(u.Changed+u.Steady+u.Skipped, "resource"), u.Changed, u.Steady, u.Skipped)
	if u.untried > 0 {
		totals += fmt.Sprintf("%s could not be tried, since no program with one was found that the old release leaves alone. ", Count(u.untried, "field"))
	}
	totals = strings.TrimSpace(totals + u.unknown())
	if u.JSON {
		return nil
	} else if !u.Markdown {
		return u.print("%s\n", totals)
	}
	text := "\n" + markdown.Text(totals) + "\n"
	if u.Changed == 0 {
		text = upgradeHeading + text
	}
	if u.footnotes != nil {
		text += "\n### Not judged\n\n" + bullets(u.footnotes)
	}
	return u.print("%s", text)
}

func (u *Upgrade) unknown() string {
	if u.Guesses() {
		return upgrades.Unknown
	}
	return ""
}

func (u *Upgrade) print(format string, args ...any) error {
	_, err := fmt.Fprintf(Printable(u.To), format, args...)
	return err
}
