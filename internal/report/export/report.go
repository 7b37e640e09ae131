package export

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// caseFile is the name that the report gives the case. Its real path means nothing to a reader.
const caseFile = "case.json"

// report returns the bug report, which holds the other files too.
func (e *Export) report(name string, c *scenario.Case, result *props.Result) (string, error) {
	var story strings.Builder
	told := report.Of(c, result)
	told.File, told.Bridge, told.Command = caseFile, bridge.Version(), "bridgefuzz replay "+caseFile
	if err := told.WriteFull(&story); err != nil {
		return "", err
	}
	bare := *c
	bare.Finding = nil // a condition for the search, and no part of the bug
	return strings.Join(slices.Concat(
		[]string{"# " + markdown.Text(cmp.Or(strings.TrimSpace(c.Title), name)) + "\n"},
		findings(c, result),
		[]string{"## What each tool does\n", markdown.Block("text", strings.TrimSpace(story.String())), "## To reproduce it\n"},
		e.test(),
		[]string{
			folded("The Terraform configuration of each step", e.blocks(HCL)),
			folded("The Pulumi program of each step", e.blocks(YAML)),
			folded("The case, for bridgefuzz replay and confirm", markdown.Block("json", string(bare.Encode()))),
		},
		e.fix(),
	), "\n"), nil
}

// findings returns the paragraphs that say what is wrong.
func findings(c *scenario.Case, result *props.Result) (paragraphs []string) {
	opening := "Run by bridgefuzz against pulumi-terraform-bridge " + markdown.Code(bridge.Version()) + ", with " + subject(c) + "."
	if len(result.Violations) == 0 {
		opening += " It finds no disagreement with Terraform."
	}
	paragraphs = []string{opening + "\n"}
	var list strings.Builder
	for _, v := range result.Violations {
		fmt.Fprintf(&list, "- Step %d: %s\n", v.Step, markdown.Text(report.Sentence(v)))
	}
	if list.Len() > 0 {
		paragraphs = append(paragraphs, list.String())
	}
	if f := c.Finding; f != nil && f.Cause != "" {
		paragraphs = append(paragraphs, "Likely cause: "+markdown.Prose(f.Cause)+"\n")
	}
	for _, advice := range (report.Report{Case: c, Result: result}).Advice() {
		paragraphs = append(paragraphs, advice.Markdown())
	}
	if c.Note != "" {
		paragraphs = append(paragraphs, "Note: "+markdown.Text(c.Note)+"\n")
	}
	if c.Source != "" {
		paragraphs = append(paragraphs, "Source: "+markdown.Text(c.Source)+"\n")
	}
	return paragraphs
}

// subject names the case's SDK, and its preview mode where the bridge has a choice.
func subject(c *scenario.Case) string {
	resource := "an SDKv2 resource"
	if c.SDK == scenario.Framework {
		resource = "a Plugin Framework resource"
	}
	if c.Binary != "" {
		resource = markdown.Code(c.Resource) + " of " + markdown.Code(c.Binary) + ", " + resource
	}
	if c.DynamicBridge {
		resource += " through the dynamic bridge"
	} else if c.Tfgen {
		resource += " and tfgen, behind the muxer"
	}
	if c.Language != scenario.Go {
		resource = "a " + c.Language.Title() + " program, " + resource
	}
	switch on := c.AccuratePreviews; {
	case on != nil && *on:
		return resource + " and accurate previews on"
	case on != nil || c.SDK == scenario.Framework || c.DynamicBridge:
		return resource + " and accurate previews off"
	default:
		return resource
	}
}

func (e *Export) test() []string {
	if e.Test == nil {
		return []string{"There is no Go test: " + markdown.Text(e.NoTest.Error()) + ".\n"}
	}
	outcome := "passes"
	if e.Test.Goal != nil {
		outcome = "fails until the bug is fixed"
	}
	return []string{
		fmt.Sprintf("Saved as %s, this test %s. Run it with %s.\n",
			markdown.Code(e.Test.Dir+"/"+e.Test.File), outcome, markdown.Code(e.Test.Command())),
		markdown.Block("go", string(e.Test.Source)),
	}
}

func (e *Export) fix() []string {
	if patch := e.blocks(Patch); patch != "" {
		return []string{"## The fix\n", folded("The commits, for git am", patch)}
	}
	return nil
}

// languages names those of the files that are not in their format's.
var languages = map[string]string{".ts": "typescript"}

func (e *Export) blocks(format Format) string {
	var blocks []string
	for _, file := range e.Files {
		if file.Format == format {
			blocks = append(blocks, markdown.Block(cmp.Or(languages[path.Ext(file.Path)], string(format)), string(file.Data)))
		}
	}
	return strings.Join(blocks, "\n")
}

func folded(summary, content string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + content + "\n</details>\n"
}
