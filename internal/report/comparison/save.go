package comparison

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// The reports' files.
const comment, wholeReport = "compare.md", "compare-all.md"

// Save writes the reports to a directory, and the case and the story of each cause that is not accepted. It returns the comment.
func (r Report) Save(dir string) (string, error) {
	r.files = map[*compare.Cause]string{}
	files := map[string][]byte{}
	for _, c := range r.Causes {
		if c.AcceptedBy != "" {
			continue
		}
		path, err := r.saveCase(filepath.Join(dir, string(c.Kind)), c)
		if err != nil {
			return "", err
		}
		r.files[c] = string(c.Kind) + "/" + filepath.Base(path)
		files[strings.TrimSuffix(path, ".json")+".txt"] = []byte(r.story(c))
	}
	text := r.markdown(rowsInComment)
	files[filepath.Join(dir, comment)], files[filepath.Join(dir, wholeReport)] = []byte(text), []byte(r.markdown(math.MaxInt))
	return text, store.ReplaceAll(files)
}

func (r Report) saveCase(dir string, c *compare.Cause) (string, error) {
	fails, passes := r.Head, r.Base
	if c.Kind == compare.Fixed {
		fails, passes = passes, fails
	}
	origin := "Bridge " + passes + " does not."
	if c.Kind == compare.BrokeUpgrade {
		origin += fmt.Sprintf(" That bridge stored the stack, up to step %d.", c.Handover)
	}
	name, labelled := store.Failure(c.Case, c.Violation, fails, origin+store.ResourceNote(c.Case))
	if stored := c.FromStoredState(); stored != nil {
		stored.Finding, stored.Accepted, stored.SavedFor = nil, "", ""
		stored.Title, stored.Note = c.Message, "It starts with the state that bridge "+r.Base+" stored in "+name+".json."
		if _, err := store.Save(dir, name+"-stored", stored); err != nil {
			return "", err
		}
	}
	return store.Save(dir, name, labelled)
}

// story says what is wrong, and what the tools do at each step with either bridge.
func (r Report) story(c *compare.Cause) string {
	text := report.Sentence(c.Violation) + "\n"
	if c.Base == nil || c.Base.Steps == nil { // the case cost its process
		return text
	}
	head := r.Head
	if c.Kind == compare.BrokeUpgrade {
		head += fmt.Sprintf(", which goes on from the stack that the base has after step %d", c.Handover)
	}
	result := *c.Head
	if props.QuietStack.Is(c.Violation) { // the judge sees one bridge, and so never finds that
		result.Violations = append(slices.Clip(result.Violations), c.Violation)
	}
	return fmt.Sprintf("%s\nWith bridge %s:\n\n%s\nWith the base %s:\n\n%s",
		text, head, report.Of(c.Case, &result).Story(), r.Base, report.Of(c.Case, c.Base).Story())
}
