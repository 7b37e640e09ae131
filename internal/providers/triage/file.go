package triage

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/asset"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
)

// A File holds the resources of a stack or a log.
type File struct {
	Entries []*Entry
	// Gaps says what is missing from it, or went wrong with no one resource.
	Gaps []string
	// Undiffed counts the resources that have no diff to judge, such as one that is only created.
	Undiffed int
	// Secrets holds all that it marks as one.
	Secrets secret.Index

	assets map[string]string
}

// An Entry is one state of a resource, or one question about it. It is converted only when it is asked for.
type Entry struct {
	// URN is as the file has it, which may be no URN at all.
	URN resource.URN

	file     *File
	valid    resource.URN
	line     int
	repeated bool
	troubles []string
	read     func() Record
}

// unknownType is that of an entry whose URN someone has redacted.
const unknownType = "(unknown)"

func (f *File) add(urn resource.URN, kind tokens.Type, line int, read func() Record) *Entry {
	f.Entries = append(f.Entries, &Entry{URN: urn, file: f, valid: validURN(urn, kind), line: line, read: read})
	return f.Entries[len(f.Entries)-1]
}

func validURN(urn resource.URN, kind tokens.Type) resource.URN {
	if urn.IsValid() {
		return urn
	}
	return resource.NewURN("stack", "project", "", cmp.Or(kind, unknownType), "name")
}

// Record returns the resource.
func (e *Entry) Record() Record {
	s := e.read()
	s.URN, s.assets, s.troubles = e.valid, e.file.assets, slices.Concat(s.troubles, e.troubles)
	if e.repeated && !s.refresh || e.URN != e.valid {
		s.guesses = append(s.guesses, fmt.Sprintf("The URN does not tell this entry from others. It is in what starts on line %d.", e.line))
	}
	return s
}

// open returns a file with no entry yet, and its documents.
func open(name string) (*File, []document, error) {
	all, gaps, err := documents(name)
	file := &File{Gaps: gaps, assets: map[string]string{}}
	for _, d := range all {
		var parsed any
		if bytes.Contains(d.RawMessage, []byte(resource.SigKey)) && json.Unmarshal(d.RawMessage, &parsed) == nil {
			file.index(parsed)
		}
	}
	return file, all, err
}

// index notes the secrets, and the assets that are text.
func (f *File) index(parsed any) {
	switch v := parsed.(type) {
	case []any:
		for _, e := range v {
			f.index(e)
		}
	case map[string]any:
		if v[resource.SigKey] == resource.SecretSig {
			marked, _ := valueOf(map[string]any{"": v}) // null if no case can hold it
			f.Secrets.AddValue(marked.Get(""))
			return
		}
		if text, ok := v["text"].(string); ok && v[resource.SigKey] == asset.AssetSig {
			f.assets[fmt.Sprint(assetPrefix, v["hash"])] = text
		}
		for _, e := range v {
			f.index(e)
		}
	}
}

// finish fails for a file that has no entry.
func (f *File) finish(name, wanted string) (*File, error) {
	if len(f.Entries) == 0 {
		return nil, errors.New(strings.Join(append(f.Gaps, fmt.Sprintf("%s holds no %s", name, wanted)), "; "))
	}
	first := map[resource.URN]*Entry{}
	for _, e := range f.Entries {
		if other := first[e.URN]; other != nil {
			e.repeated, other.repeated = true, true
		}
		first[e.URN] = e
	}
	return f, nil
}

// Only returns the entries of one resource. The error for one that the file lacks lists the nearest.
func (f *File) Only(urn resource.URN) ([]*Entry, error) {
	const most, longest = 5, 300
	if own := slices.DeleteFunc(slices.Clone(f.Entries), func(e *Entry) bool { return e.URN != urn }); len(own) > 0 {
		return own, nil
	}
	distance, near := map[string]int{}, []string(nil)
	for _, e := range f.Entries {
		other := string(e.URN)
		if near = append(near, other); !strings.Contains(other, string(urn)) {
			distance[other] = 1 + levenshtein.Distance(string(urn[max(len(urn)-longest, 0):]), other, nil)
		}
	}
	slices.SortFunc(near, func(a, b string) int { return cmp.Or(distance[a]-distance[b], cmp.Compare(a, b)) })
	near = slices.Compact(near)
	return nil, fmt.Errorf("no resource has the URN %s; the nearest are:\n  %s", urn, strings.Join(near[:min(len(near), most)], "\n  "))
}
