package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/triage"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/upgrades"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Upgrade writes what a provider's resources meet between two releases: as JSON for each as it comes, or else by cause.
type Upgrade struct {
	upgrades.Check
	// Mapping has the tokens by which Pulumi knows the resources, if it was given.
	Mapping        triage.Mapping
	To             io.Writer
	JSON, Markdown bool
	// These count the resources so far.
	Changed, Steady, Skipped int

	causes  []*upgradeCause
	untried int
	remarks []*upgradeRemark
}

// An upgradeRemark says what was not judged of some resources.
type upgradeRemark struct {
	text      string
	resources []string
}

// An upgradeCause has the change as the first of its resources meets it, and the file of that case.
type upgradeCause struct {
	upgrades.Change
	file      string
	resources []string
}

type jsonChange struct {
	Terraform scenario.Action  `json:"terraform,omitempty"`
	Pulumi    scenario.Action  `json:"pulumi,omitempty"`
	Case      string           `json:"case,omitempty"`
	Why       string           `json:"why,omitempty"`
	Values    string           `json:"values,omitempty"`
	Refresh   upgrades.Refresh `json:"refresh,omitempty"`
}

type jsonUpgrade struct {
	Resource string `json:"resource"`
	Token    string `json:"token,omitempty"`
	jsonChange
	Others  []jsonChange `json:"others,omitempty"`
	Skipped string       `json:"skipped,omitempty"`
	Untried []string     `json:"untried,omitempty"`
	Unknown string       `json:"unknown,omitempty"`
}

// Add takes the outcome of a resource, and the file of each of its changes.
func (u *Upgrade) Add(o upgrades.Outcome, files []string) error {
	line := jsonUpgrade{Resource: o.Resource, Token: u.Mapping.Token(o.Resource), Skipped: o.Skipped, Untried: o.Untried, Unknown: u.unknown()}
	name := cmp.Or(line.Token, o.Resource)
	for i, change := range o.Changes {
		u.group(name, change, files[i])
		line.Others = append(line.Others, jsonChange{change.Terraform, change.Pulumi, files[i], change.Why, change.Values, change.Refresh})
	}
	switch {
	case o.Changes != nil:
		u.Changed++
		line.jsonChange, line.Others = line.Others[0], line.Others[1:]
		for _, other := range line.Others {
			line.Terraform, line.Pulumi = upgrades.Worse(line.Terraform, other.Terraform), upgrades.Worse(line.Pulumi, other.Pulumi)
		}
	case o.Skipped != "":
		u.Skipped++
		u.remark("skipped: "+o.Skipped, name)
	default:
		u.Steady, u.untried = u.Steady+1, u.untried+len(o.Untried)
		if line.Terraform, line.Pulumi = scenario.NoOp, scenario.NoOp; o.Untried != nil {
			u.remark("not tried: "+strings.Join(o.Untried, ", "), name)
		}
	}
	if !u.JSON {
		return nil
	}
	return writeLine(u.To, line)
}

func (u *Upgrade) group(resource string, change upgrades.Change, file string) {
	i := slices.IndexFunc(u.causes, func(c *upgradeCause) bool { return c.Cause == change.Cause && c.Refresh == change.Refresh })
	if i < 0 {
		i, u.causes = len(u.causes), append(u.causes, &upgradeCause{Change: change, file: file})
	}
	u.causes[i].resources = append(u.causes[i].resources, resource)
}

func (u *Upgrade) remark(text, resource string) {
	i := slices.IndexFunc(u.remarks, func(r *upgradeRemark) bool { return r.text == text })
	if i < 0 {
		i, u.remarks = len(u.remarks), append(u.remarks, &upgradeRemark{text: text})
	}
	u.remarks[i].resources = append(u.remarks[i].resources, resource)
}

// Finish writes the causes, the worst and then the commonest first.
func (u *Upgrade) Finish() (err error) {
	slices.SortStableFunc(u.causes, func(a, b *upgradeCause) int { return cmp.Or(b.Harm()-a.Harm(), len(b.resources)-len(a.resources)) })
	slices.SortFunc(u.remarks, func(a, b *upgradeRemark) int { return cmp.Compare(b.text, a.text) }) // "skipped" before "not tried"
	if u.Markdown {
		_, err = io.WriteString(u.To, u.comment())
	} else if !u.JSON {
		_, err = io.WriteString(Printable(u.To), u.text())
	}
	return err
}

var refreshes = map[upgrades.Refresh]string{
	upgrades.Clears: "clears it", upgrades.ClearsIfRead: "clears it, if the provider's read stores the value",
	upgrades.Stays: "does not clear it", upgrades.NotKnown: "could not be tried",
}

func (u *Upgrade) text() string {
	var b strings.Builder
	for _, c := range u.causes {
		fmt.Fprintf(&b, "Terraform %s, Pulumi %s: %s\n", c.Terraform, c.Pulumi, c.why())
		fmt.Fprintf(&b, "    A refresh %s.\n    %s\n", refreshes[c.Refresh], c.file)
		fmt.Fprintf(&b, "    %s: %s\n\n", Count(len(c.resources), "resource"), strings.Join(c.resources, ", "))
	}
	for _, r := range u.remarks {
		fmt.Fprintf(&b, "%s: %s\n", strings.Join(r.resources, ", "), r.text)
	}
	return b.String() + u.totals() + "\n"
}

func (c *upgradeCause) why() string {
	if c.Values == "" {
		return c.Why
	}
	return c.Why + ", as in " + c.Values
}

// comment fits GitHub's limit of 65,536 characters, and has no path of this machine.
func (u *Upgrade) comment() string {
	const room = 60_000
	var lines []string
	if u.causes != nil {
		lines = append(lines, "", "| cause | Terraform | Pulumi | a refresh | resources | inputs of the first, and its case |",
			"| --- | --- | --- | --- | --- | --- |")
	}
	for _, c := range u.causes {
		inputs := release.First(c.Case).Shape().ToPulumi(c.Case.Steps[0].Config)
		lines = append(lines, fmt.Sprintf("| %s | %s | %s | %s | %s | %s in %s |", cell(c.why()), c.Terraform, c.Pulumi,
			refreshes[c.Refresh], cell(firstFew(c.resources)), cell(inputs.String()), cell(filepath.Base(c.file))))
	}
	if u.remarks != nil {
		lines = append(lines, "", "### Not judged", "")
	}
	for _, r := range u.remarks {
		lines = append(lines, "- "+cell(firstFew(r.resources)+": "+r.text))
	}
	text := "## What an unchanged program meets\n\n" + markdown.Text(u.totals()) + "\n"
	for i, line := range lines {
		if len(text)+len(line) > room {
			return text + fmt.Sprintf("\nA comment has no room for %s. Run it without `--markdown` to see all.\n", Count(len(lines)-i, "more line"))
		}
		text += line + "\n"
	}
	return text
}

func cell(text string) string {
	const longest = 400
	if letters := []rune(text); len(letters) > longest {
		text = string(letters[:longest]) + "…"
	}
	return markdown.Text(text)
}

func firstFew(resources []string) string {
	const most = 3
	if len(resources) <= most {
		return strings.Join(resources, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(resources[:most], ", "), len(resources)-most)
}

func (u *Upgrade) totals() string {
	text := fmt.Sprintf("From %s to %s, of %s: %d update, are replaced or fail, for %s; %d stay as they are; and %d could not be judged. ",
		u.Old.Name, u.New.Name, Count(u.Changed+u.Steady+u.Skipped, "resource"), u.Changed, Count(len(u.causes), "cause"), u.Steady, u.Skipped)
	if u.untried > 0 {
		text += Count(u.untried, "field") + " could not be tried, since no program with one was found that the old release leaves alone. "
	}
	clears := func(c *upgradeCause) bool { return c.Refresh == upgrades.Clears || c.Refresh == upgrades.ClearsIfRead }
	if slices.ContainsFunc(u.causes, clears) {
		text += "Terraform refreshes before each plan and Pulumi does not, so only Pulumi's users see what a refresh clears. "
	}
	return strings.TrimSpace(text + u.unknown())
}

func (u *Upgrade) unknown() string {
	if !u.Guesses() {
		return ""
	}
	return "A dump holds no code, so defaults, force_new, validators, plan hooks and state upgraders are unknown. " +
		"A resource that is a no-op here may still change, and an upgrader may spare one that fails."
}
