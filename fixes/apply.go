package fixes

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/imports"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

// SwitchPackage is the folder, in the mended bridge, of the package that the switched edits call.
const SwitchPackage = "fixswitch"

const originalWord = "original"

// Plain returns each file of the bridge that the series adds or changes, tests included.
func Plain(bridge fs.FS, series []*Fix) (map[string][]byte, error) {
	return plainFiles(bridge, series, func(string) bool { return true })
}

func plainFiles(bridge fs.FS, series []*Fix, wanted func(name string) bool) (map[string][]byte, error) {
	licence := Licence(bridge)
	return apply(bridge, series, span.plain, func(own file) file {
		own.edits = slices.DeleteFunc(slices.Clone(own.edits), func(e *edit) bool { return !wanted(e.target) })
		if !wanted(own.path) {
			own.added = nil
		} else if own.added != nil {
			own.added = slices.Concat(licence, own.added)
		}
		return own
	})
}

// Switched is Plain with each edit behind its fix's switch, with every flag on, and without tests.
func Switched(bridge fs.FS, series []*Fix) (map[string][]byte, error) {
	return apply(bridge, series, span.switched, func(own file) file {
		if own.isTest() {
			return file{}
		} else if own.switched != nil {
			own.added = own.switched
		}
		return own
	})
}

// Licence returns the comment that starts the bridge's files, and the empty line after it.
func Licence(bridge fs.FS) []byte {
	text, _ := fs.ReadFile(bridge, "pkg/tfbridge/rawstate.go") // a bridge without the file gets no comment
	comment, _, _ := bytes.Cut(text, []byte("package "))
	return comment
}

// A style gives the text for a span, from the text that is there.
type style func(span, string) string

func apply(bridge fs.FS, series []*Fix, write style, adapt func(file) file) (map[string][]byte, error) {
	files, edits := map[string][]byte{}, map[string][]*edit{}
	var errs []error
	for _, f := range series {
		for _, stored := range f.files {
			own := adapt(*stored)
			if _, err := fs.Stat(bridge, own.path); own.added != nil && (err == nil || files[own.path] != nil) {
				errs = append(errs, fmt.Errorf("the fix %s adds %s, which is there already", f.ID, own.path))
			} else if own.added != nil {
				files[own.path] = own.added
			}
			for _, e := range own.edits {
				edits[e.target] = append(edits[e.target], e)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		if files[name] == nil {
			var err error
			if files[name], err = fs.ReadFile(bridge, name); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", edits[name][0], err))
				delete(files, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		var err error
		files[name], err = editFile(name, files[name], edits[name], write)
		errs = append(errs, err)
	}
	return files, errors.Join(errs...)
}

func editFile(name string, text []byte, edits []*edit, write style) ([]byte, error) {
	s, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	var (
		spans   []span
		errs    []error
		offered []*ast.ImportSpec
	)
	for _, ofSwitches := range []string{path.Join(gocmd.Bridge, SwitchPackage), "maps"} {
		offered = append(offered, &ast.ImportSpec{Path: &ast.BasicLit{Value: strconv.Quote(ofSwitches)}})
	}
	for _, e := range edits {
		at, err := e.locate(s)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", e, err))
		}
		spans, offered = append(spans, at), append(offered, e.from.imports...)
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	// At one place, additions come first and in order. Of two replacements the later goes around the earlier.
	order := func(at span) int { return slices.Index(edits, at.edit) }
	slices.SortFunc(spans, func(a, b span) int {
		if a.start == a.end || b.start == b.end {
			return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end), cmp.Compare(order(a), order(b)))
		}
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end), cmp.Compare(order(b), order(a)))
	})
	return withImports(name, render(text, 0, len(text), spans, write), offered)
}

// render returns a part of the text with the spans, which are all inside it, written out.
func render(text []byte, start, end int, spans []span, write style) string {
	var out strings.Builder
	for len(spans) > 0 {
		outer, n := spans[0], 1
		for n < len(spans) && spans[n].start < outer.end {
			n++
		}
		out.Write(text[start:outer.start])
		out.WriteString(write(outer, render(text, outer.start, outer.end, spans[1:n], write)))
		start, spans = outer.end, spans[n:]
	}
	return out.String() + string(text[start:end])
}

func (at span) plain(old string) string {
	switch {
	case at.verb != value:
		return at.onItsLines(at.code)
	case at.original < 0:
		return asOperand(at.code, at.around)
	default:
		return asOperand(at.code[:at.original]+asOperand(old, at.binding)+at.code[at.original+len(originalWord):], at.around)
	}
}

// asOperand puts an expression in brackets if an operator of that precedence would otherwise take only a part of it.
func asOperand(text string, outer int) string {
	expression, _ := parser.ParseExpr(text) // nil for several results, which are no operand
	own := precedence(expression)
	associative := own <= token.LAND.Precedence() || own == token.UnaryPrec
	if own > 0 && (own < outer || own == outer && !associative) {
		return "(" + text + ")"
	}
	return text
}

// onItsLines sets statements apart from the text around the span.
func (at span) onItsLines(code string) string {
	switch {
	case at.verb == instead && at.mark != "":
		return code
	case at.verb == instead:
		return "\n" + code + "\n"
	case at.verb == fields, at.verb == before && at.mark != "":
		return code + "\n"
	default:
		return "\n" + code
	}
}

// switched also has the fix note that it ran or, where that is cheap to tell, that it changed something.
func (at span) switched(old string) string {
	on, note := fmt.Sprintf("%s.On(%q)", SwitchPackage, at.fix), fmt.Sprintf("\n%s.Note(%q)\n", SwitchPackage, at.fix)
	switch {
	case at.verb == fields || at.verb == declare:
		return at.plain(old)
	case at.verb == instead:
		return at.onItsLines(fmt.Sprintf("if %s {%s%s\n} else {\n%s\n}", on, note, at.code, old))
	case at.verb != value:
		return at.onItsLines(fmt.Sprintf("if %s {\n%s%s%s\n}", on, at.code[:at.guarded], note, at.code[at.guarded:]))
	case strings.HasPrefix(at.mark, "range:"):
		return fmt.Sprintf("func() %s {\nif !%s {\nreturn maps.All(%s)\n}%sreturn %s\n}()", at.results, on, old, note, at.plain(old))
	case at.original >= 0 && !strings.HasPrefix(at.results, "("):
		const compared = "func() %s {\nvar %s %[1]s = %[3]s\nif !%s {\nreturn %[2]s\n}\nreturn %[5]s.Changed[%[1]s](%[6]q, %[2]s, %[7]s)\n}()"
		return fmt.Sprintf(compared, at.results, originalWord, old, on, SwitchPackage, at.fix, at.code)
	default:
		return fmt.Sprintf("func() %s {\nif !%s {\nreturn %s\n}%sreturn %s\n}()", at.results, on, old, note, at.plain(old))
	}
}

// withImports formats a file, with those of the offered imports that it now uses and without those that it no longer does.
func withImports(name, text string, offered []*ast.ImportSpec) ([]byte, error) {
	s, err := parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	used := map[string]bool{}
	for node := range ast.Preorder(s.File) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if base, ok := selector.X.(*ast.Ident); ok {
				used[base.Name] = true
			}
		}
	}
	imported := map[string]bool{}
	for _, spec := range slices.Clone(s.Imports) {
		alias, pkg, local := importOf(spec)
		if imported[local] = true; !used[local] && local != "_" {
			astutil.DeleteNamedImport(s.set, s.File, alias, pkg)
		}
	}
	for _, spec := range offered {
		if alias, pkg, local := importOf(spec); used[local] && !imported[local] {
			imported[local] = astutil.AddNamedImport(s.set, s.File, alias, pkg)
		}
	}
	var out bytes.Buffer
	if err := format.Node(&out, s.set, s.File); err != nil {
		return nil, err
	}
	return imports.Process(name, out.Bytes(), &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
}

// The bridge's linter wants its own packages in a group of their own.
func init() { imports.LocalPrefix = gocmd.Bridge }

var usualName = regexp.MustCompile(`(?:go-)?(\w+)(?:-go|/v\d+)?$`)

func importOf(spec *ast.ImportSpec) (alias, pkg, local string) {
	pkg, _ = strconv.Unquote(spec.Path.Value) // it has been parsed
	if spec.Name != nil {
		return spec.Name.Name, pkg, spec.Name.Name
	}
	return "", pkg, usualName.FindStringSubmatch(pkg)[1]
}
