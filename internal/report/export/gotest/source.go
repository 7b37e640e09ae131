package gotest

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A source is Go code being put together, without regard to indentation.
type source struct {
	strings.Builder
	declared map[string]bool
	// release is the one that the code has come to, and configured what its stack holds for the provider.
	release    release.Release
	configured map[string]scenario.Value
}

func (s *source) line(format string, args ...any) { fmt.Fprintf(&s.Builder, format+"\n", args...) }

// first reports whether the name is new to the function, and declares it.
func (s *source) first(name string) bool {
	if s.declared == nil {
		s.declared = map[string]bool{}
	}
	defer func() { s.declared[name] = true }()
	return !s.declared[name]
}

// assign returns the operator that gives the variables their values.
func (s *source) assign(names ...string) string {
	operator := "="
	for _, name := range names {
		if s.first(name) {
			operator = ":="
		}
	}
	return operator
}

// comment writes the paragraphs that are not empty.
func (s *source) comment(paragraphs ...string) {
	const width = 110
	var wrapped []string
	for _, paragraph := range paragraphs {
		text, column := "", width
		for word := range strings.FieldsSeq(paragraph) {
			// gofmt takes a comment that starts with +build for a constraint, wherever it is.
			if !isLegible(word) || strings.HasPrefix(word, "+build") {
				word = quote(word)
			}
			if column+len(word) >= width {
				text, column = text+"\n//", 0
			}
			text, column = text+" "+word, column+1+len(word)
		}
		if text != "" {
			wrapped = append(wrapped, text[1:]+"\n")
		}
	}
	s.WriteString(strings.Join(wrapped, "//\n"))
}

// isLegible reports whether a reader can see all of the text. A combining mark does not count, since
// it looks like the composed letter, and some bugs are about the difference.
func isLegible(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r != '\n' && !unicode.IsPrint(r) || unicode.IsMark(r) || r == unicode.ReplacementChar
	})
}

func quote(text string) string {
	switch {
	case !isLegible(text):
		return strconv.QuoteToASCII(text)
	case strings.Contains(text, `"`) && strconv.CanBackquote(text):
		return "`" + text + "`"
	default:
		return strconv.Quote(text)
	}
}

// quoteLines returns an expression for a text that is best read line by line, as it is.
func quoteLines(text string) string {
	if isLegible(text) && !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	lines := []string{`""`}
	for line := range strings.Lines(text) {
		lines = append(lines, quote(line))
	}
	return strings.Join(lines, " +\n")
}

// composite returns a composite literal, on one line if that is short.
func composite(typ string, items []string) string {
	const short = 72
	if flat := strings.Join(items, ", "); len(flat) <= short && !strings.Contains(flat, "\n") {
		return typ + "{" + flat + "}"
	}
	return typ + "{\n" + strings.Join(items, ",\n") + ",\n}"
}

func stringsLiteral(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = quote(text)
	}
	return composite("[]string", items)
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

const bridgeModule = "github.com/pulumi/pulumi-terraform-bridge/v3"

// importable lists what a test may use, grouped as the bridge groups its imports.
func importable(h home) [][]string {
	return [][]string{
		{`"bytes"`, `"context"`, `"encoding/json"`, `"fmt"`, `"maps"`, `"math/big"`, `"os"`, `"slices"`, `"strings"`, `"testing"`, `"time"`},
		append([]string{
			`"github.com/pulumi/providertest/pulumitest/optnewstack"`,
			`"github.com/pulumi/providertest/pulumitest/opttest"`,
			`"github.com/pulumi/pulumi/sdk/v3/go/auto/optpreview"`,
			`"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"`,
			`"github.com/pulumi/pulumi/sdk/v3/go/common/resource"`,
			`"github.com/stretchr/testify/assert"`,
			`"github.com/stretchr/testify/require"`,
			`"github.com/zclconf/go-cty/cty"`,
		}, h.sdkImports...),
		append([]string{
			`crosstestsimpl "` + bridgeModule + `/pkg/internal/tests/cross-tests/impl"`,
			`"` + bridgeModule + `/pkg/tests/tfcheck"`,
			`"` + bridgeModule + `/pkg/tfbridge"`,
			`"` + bridgeModule + `/pkg/tfbridge/info"`,
			`"` + bridgeModule + `/pkg/tfbridge/tokens"`,
		}, h.bridgeImports...),
	}
}

// file returns the code as a formatted file, which imports the packages that it uses.
func (s *source) file(h home) ([]byte, error) {
	header := "package " + h.name + "\n\n"
	parsed, err := parser.ParseFile(token.NewFileSet(), "", header+s.String(), parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("the test that was written is not Go: %w", err)
	}
	used := map[string]bool{}
	for node := range ast.Preorder(parsed) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if root, ok := selector.X.(*ast.Ident); ok {
				used[root.Name] = true
			}
		}
	}
	var groups []string
	for _, group := range importable(h) {
		specs := slices.DeleteFunc(group, func(spec string) bool { return !used[importedName(spec)] })
		groups = append(groups, strings.Join(specs, "\n"))
	}
	return format.Source([]byte(header + "import (\n" + strings.Join(groups, "\n\n") + "\n)\n\n" + s.String()))
}

func importedName(spec string) string {
	if alias, _, ok := strings.Cut(spec, " "); ok {
		return alias
	}
	return strings.Trim(spec[strings.LastIndex(spec, "/")+1:], `"`)
}
