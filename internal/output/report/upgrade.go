package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/output/markdown"
	"github.com/bridgefuzz/bridgefuzz/internal/search/upgrades"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Upgrade is what a provider's resources meet between two releases.
type Upgrade struct {
	upgrades.Check
	Outcomes []upgrades.Outcome
	// Files holds each resource's saved case.
	Files map[string]string
}

type jsonUpgrade struct {
	Resource  string          `json:"resource"`
	Terraform scenario.Action `json:"terraform,omitempty"`
	Pulumi    scenario.Action `json:"pulumi,omitempty"`
	Case      string          `json:"case,omitempty"`
	Why       string          `json:"why,omitempty"`
	Skipped   string          `json:"skipped,omitempty"`
	Unknown   string          `json:"unknown,omitempty"`
}

// WriteJSON writes a line for each resource.
func (u Upgrade) WriteJSON(w io.Writer) error {
	for _, o := range u.Outcomes {
		line := jsonUpgrade{o.Resource, o.Terraform, o.Pulumi, u.Files[o.Resource], o.Why, o.Skipped, ""}
		if u.Guesses() {
			line.Unknown = upgrades.Unknown
		}
		if err := writeLine(w, line); err != nil {
			return err
		}
	}
	return nil
}

// Split returns the resources that change, and those that were not judged.
func (u Upgrade) Split() (changed, skipped []upgrades.Outcome) {
	for _, o := range u.Outcomes {
		if o.Changes() {
			changed = append(changed, o)
		} else if o.Skipped != "" {
			skipped = append(skipped, o)
		}
	}
	return changed, skipped
}

func (u Upgrade) verdict() string {
	changed, skipped := u.Split()
	text := fmt.Sprintf("From %s to %s, of %s: %d update, are replaced or fail, %d stay as they are, and %d could not be judged.",
		u.Old.Name, u.New.Name, Count(len(u.Outcomes), "resource"), len(changed), len(u.Outcomes)-len(changed)-len(skipped), len(skipped))
	if u.Guesses() {
		text += " " + upgrades.Unknown
	}
	return text
}

// WriteText writes the list for a person.
func (u Upgrade) WriteText(w io.Writer) error {
	var p printout
	changed, skipped := u.Split()
	for _, o := range changed {
		p.add(0, "%s: Terraform %s, Pulumi %s", o.Resource, o.Terraform, o.Pulumi)
		p.add(2, "%s\n%s", o.Why, u.Files[o.Resource])
	}
	for _, o := range skipped {
		p.add(0, "%s: skipped: %s", o.Resource, o.Skipped)
	}
	p.add(0, "%s", u.verdict())
	return p.writeTo(w)
}

// WriteMarkdown writes it for a pull request.
func (u Upgrade) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "## What an unchanged program meets\n\n%s\n", markdown.Text(u.verdict()))
	changed, skipped := u.Split()
	if len(changed) > 0 {
		b.WriteString("\n| resource | Terraform | Pulumi | why | case |\n| --- | --- | --- | --- | --- |\n")
	}
	for _, o := range changed {
		fmt.Fprintf(&b, "| %s | %s | %s | %s | %s |\n", markdown.Text(o.Resource), o.Terraform, o.Pulumi, markdown.Text(o.Why), markdown.Text(u.Files[o.Resource]))
	}
	if len(skipped) > 0 {
		b.WriteString("\n### Not judged\n\n")
	}
	for _, o := range skipped {
		fmt.Fprintf(&b, "- %s: %s\n", markdown.Text(o.Resource), markdown.Text(o.Skipped))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
