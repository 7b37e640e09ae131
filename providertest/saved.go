package providertest

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// folder returns where a test's cases are kept. A subtest's name can be any text, so it is escaped.
func folder(test string) string {
	path := []string{"testdata", "bridgefuzz"}
	for name := range strings.SplitSeq(test, "/") {
		path = append(path, strings.ReplaceAll(url.QueryEscape(name), ".", "%2E"))
	}
	return filepath.Join(path...)
}

// loadSaved passes over the folders inside dir, which belong to other tests.
func loadSaved(dir string) ([]corpus.Entry, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var files []string
	for _, e := range entries {
		if !e.IsDir() && filepath.Ext(e.Name()) == ".json" && !strings.HasPrefix(e.Name(), ".") {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	all, err := corpus.Load(files...)
	return slices.DeleteFunc(all.Entries(), func(e corpus.Entry) bool { return !slices.Contains(files, e.Name) }), err
}

func subtestName(file string) string { return strings.TrimSuffix(filepath.Base(file), ".json") }

func (s *subject) replayCommand(file string) string {
	names := append(strings.Split(s.test, "/"), subtestName(file))
	for i, name := range names {
		names[i] = "^" + regexp.QuoteMeta(name) + "$"
	}
	return "go test -run '" + strings.ReplaceAll(strings.Join(names, "/"), "'", `'\''`) + "'"
}

// replay runs a saved case's steps on the resource as it is now.
func (s *subject) replay(t testing.TB, saved corpus.Entry) {
	c := saved.Case.Clone()
	switch upgrade := slices.IndexFunc(c.Steps, func(step scenario.Step) bool { return step.Op == scenario.Upgrade }); {
	case upgrade < 0:
		c.Schema, c.SchemaVersion = s.schema, s.version
	case s.earlier[c.SchemaVersion] == nil:
		t.Fatalf("%s has an upgrade step, and the resource has no state upgrader for its version.", saved.Name)
	default:
		c.Schema, c.Steps[upgrade].Schema = s.earlier[c.SchemaVersion], s.schema
	}
	result, err := s.check(t.Context(), c)
	switch {
	case err != nil:
		t.Errorf("%s no longer fits the resource; edit or delete it: %v", saved.Name, err)
	case saved.Retired() != nil && len(result.New()) > 0:
		t.Errorf("%s covers nothing, since its \"when\" names a retired fact (%s). To renew it, write there some of the tags %s.",
			saved.Name, strings.Join(saved.Retired(), ", "), strings.Join(props.Worst(result.New()).Tags, " && "))
	case len(result.New()) > 0:
		t.Errorf("%s fails:\n\n%s", saved.Name, story(c, result))
	case c.Finding != nil && !slices.ContainsFunc(result.Violations, saved.Covers):
		t.Errorf("%s no longer shows its finding, which could now hide only other bugs. Remove its \"finding\" key.", saved.Name)
	case !slices.ContainsFunc(result.Steps, func(step trace.Step) bool { return !step.Terraform.Failed() }):
		t.Errorf("%s no longer tests anything; edit or delete it. Terraform fails: %s", saved.Name, result.Steps[0].Terraform.Error)
	}
}

func (s *subject) save(f campaign.Failure) (string, error) {
	origin := fmt.Sprintf("Found by %s in case %d of seed %d. The schema is only an outline of the resource.", s.test, f.Index, s.seed)
	if !f.Shrunk {
		origin += " Not fully shrunk."
	}
	name, c := store.Failure(outline(f.Case), f.Violation, bridge.TestedVersion(), origin)
	return store.Save(folder(s.test), name, c)
}

// withoutOwnCode returns the case without the resource's own functions, for which a file has no names.
func withoutOwnCode(whole *scenario.Case) *scenario.Case {
	c := whole.Clone()
	for _, schema := range edit.Schemas(c) {
		for _, f := range edit.Fields(schema) {
			f.Suppress = ""
		}
	}
	return c
}

// outline returns the case with only the fields that its steps name.
func outline(whole *scenario.Case) *scenario.Case {
	c, named := withoutOwnCode(whole), map[*scenario.Field]bool{}
	for i, step := range c.Steps {
		values.Walk(c.SchemaAt(i).Object(), edit.Data(step), func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
			named[f] = named[f] || !v.IsNull()
		})
		for name := range step.Remote {
			named[c.SchemaAt(i)[name]] = true
		}
		for _, path := range step.IgnoreChanges {
			f := c.SchemaAt(i).Object()
			for _, next := range path {
				f = f.Child(next)
				named[f] = true
			}
		}
	}
	for _, schema := range edit.Schemas(c) {
		for _, at := range slices.Backward(edit.Addresses(schema)) {
			if !named[at.Field(schema)] {
				delete(at.Parent().Block(schema), at.Name())
			}
		}
	}
	edit.Refit(c)
	return c
}
