// Package export turns a case into what a bridge developer can use without this program: a Go test,
// the programs of each step, the fix of a known bug, and a bug report.
package export

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/report/export/gotest"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Format is one kind of output.
type Format string

// The formats.
const (
	Go       Format = "go"
	HCL      Format = "hcl"
	YAML     Format = "yaml"
	Markdown Format = "markdown"
	Patch    Format = "patch"
)

// Formats lists them all.
var Formats = []Format{Go, HCL, YAML, Markdown, Patch}

// A File is one output, with a path relative to the folder of the export.
type File struct {
	Format Format
	Path   string
	Data   []byte
}

// An Export is a case in every format.
type Export struct {
	Files []File
	// Test is nil where no test can show the case, and NoTest then says why.
	Test   *gotest.Test
	NoTest error
}

// Name returns what a case file's outputs are named after.
func Name(file string) string {
	base := filepath.Base(file)
	if name := strings.Trim(strings.TrimSuffix(base, filepath.Ext(base)), "."); name != "" {
		return name
	}
	return "case"
}

// New exports a case, given the result of checking it.
func New(ctx context.Context, name string, c *scenario.Case, result *props.Result) (*Export, error) {
	patcher, err := NewPatcher(ctx)
	if err != nil {
		return nil, err
	}
	var e Export
	switch test, err := patcher.writer.Write(ctx, name, c, result); {
	case errors.Is(err, gotest.ErrInexpressible):
		e.NoTest = err
	case err != nil:
		return nil, err
	default:
		e.Test, e.Files = test, []File{{Go, test.File, test.Source}}
	}
	programs, err := stepPrograms(c, result.Steps)
	if err != nil {
		return nil, err
	}
	e.Files = append(e.Files, programs...)
	var ids []string
	for _, v := range result.Violations {
		if patcher.writer.Fixes[v.Finding] != nil {
			ids = append(ids, v.Findings...)
		}
	}
	if mailbox, err := patcher.Mail(ctx, ids...); err != nil {
		return nil, err
	} else if mailbox != nil {
		e.Files = append(e.Files, File{Patch, "fix.patch", mailbox})
	}
	page, err := e.report(name, c, result)
	if err != nil {
		return nil, err
	}
	e.Files = append(e.Files, File{Markdown, "report.md", []byte(page)})
	return &e, nil
}
