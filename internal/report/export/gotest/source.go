package gotest

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A source is the Go code of a test, without regard to indentation or the length of its lines.
type source struct {
	// Release is the provider that it declares.
	release.Release
	strings.Builder
	// environment holds the statements that set a variable.
	environment string
}

func (s *source) line(format string, args ...any) { fmt.Fprintf(&s.Builder, format+"\n", args...) }

func (s *source) once(declaration string) {
	if !strings.Contains(s.String(), "\n"+declaration+"\n") {
		s.line("%s", declaration)
	}
}

func (s *source) setenv(variable, value string) {
	s.environment += fmt.Sprintf("t.Setenv(%q, %s)\n", variable, quote(value))
}

// The dynamic bridge is built on the Framework's.
func (s *source) usesFrameworkBridge() bool { return s.SDK == scenario.Framework || s.Dynamic }

const frameworkModule = "github.com/hashicorp/terraform-plugin-framework"

// importable lists what a test may use, with the bridge's groups and aliases.
func importable() [][]string {
	below := func(module, packages string) []string {
		return each(strings.Fields(packages), func(name string) string { return module + "/" + name })
	}
	others := below("github.com", `hashicorp/terraform-plugin-go/tfprotov6 hashicorp/terraform-plugin-go/tftypes zclconf/go-cty/cty
		hashicorp/terraform-plugin-mux/tf5to6server stretchr/testify/assert stretchr/testify/require pulumi/providertest/replay
		pulumi/pulumi/sdk/v3/proto/go=pulumirpc`)
	for _, kind := range frameworkKinds { // formatting sorts them
		others = append(others, below(frameworkModule+"-validators", strings.ToLower(kind)+"validator")...)
		others = append(others, below(frameworkModule+"/resource/schema", fmt.Sprintf("%sdefault %[1]splanmodifier", strings.ToLower(kind)))...)
	}
	return [][]string{
		strings.Fields("bytes context encoding/json errors fmt maps math/big slices strings testing time"),
		slices.Concat(others, below("github.com/hashicorp/terraform-plugin-sdk/v2", "diag helper/schema helper/structure"),
			below("google.golang.org/protobuf", "encoding/protojson"),
			below(frameworkModule, `attr path=fwpath provider/schema=prschema resource=fwresource resource/schema=rschema
				resource/schema/planmodifier schema/validator types`)),
		below(gocmd.Bridge+"/pkg", `internal/tests/cross-tests=crosstests pf/internal/providerbuilder=pb pf/proto pf/tfbridge=pfbridge
			tfbridge tfbridge/info tfbridge/tokens tfshim/sdk-v2=shimv2`),
	}
}

// file returns a formatted file, in which the code is the body of a test function. It imports the packages that this uses.
func (s *source) file(header, doc, function string) ([]byte, error) {
	opening := cmp.Or(s.environment, "t.Parallel()\n") // a parallel test may set none
	text := fmt.Sprintf("%sfunc %s(t *testing.T) {\n%s\n%s\n}\n", doc, function, opening, strings.TrimSpace(s.String()))
	parsed, err := parser.ParseFile(token.NewFileSet(), "", header+text, parser.SkipObjectResolution)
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
	var imports strings.Builder
	for _, group := range importable() {
		for _, spec := range group {
			if pkg, alias, _ := strings.Cut(spec, "="); used[alias] || alias == "" && used[path.Base(pkg)] {
				fmt.Fprintf(&imports, "%s %q\n", alias, pkg)
			}
		}
		imports.WriteString("\n")
	}
	return wrapped([]byte(header + "import (\n" + imports.String() + ")\n\n" + text))
}

// wrapped formats code. In each line that is too long, it puts the items of the outermost list on lines of their own.
func wrapped(text []byte) ([]byte, error) {
	const columns, tabWidth = 120, 4
	text, err := format.Source(text)
	if err != nil {
		return nil, err
	}
	set := token.NewFileSet()
	parsed, _ := parser.ParseFile(set, "", text, parser.SkipObjectResolution) // it has been formatted
	lines, breaks := strings.Split(string(text), "\n"), map[int]string{}
	for node := range ast.Preorder(parsed) {
		items, closing := listIn(node)
		end := set.Position(closing)
		if len(items) == 0 || set.Position(items[0].Pos()-1).Line != end.Line {
			continue
		}
		if line := &lines[end.Line-1]; len(*line)+(tabWidth-1)*strings.Count(*line, "\t") > columns {
			for _, item := range items {
				breaks[set.Position(item.Pos()).Offset] = "\n"
			}
			*line, breaks[end.Offset] = "", ",\n"
		}
	}
	if len(breaks) == 0 {
		return text, nil
	}
	var broken []byte
	from := 0
	for _, offset := range slices.Sorted(maps.Keys(breaks)) {
		broken, from = append(append(broken, text[from:offset]...), breaks[offset]...), offset
	}
	return wrapped(append(broken, text[from:]...))
}

// listIn returns the items of a literal, a call or a signature, and the bracket after them. A call of one literal has none.
func listIn(node ast.Node) (items []ast.Node, closing token.Pos) {
	asNodes := func(parts []ast.Expr) []ast.Node { return each(parts, func(e ast.Expr) ast.Node { return e }) }
	isLiteral := func(e ast.Expr) bool { _, ok := e.(*ast.CompositeLit); return ok }
	switch n := node.(type) {
	case *ast.CompositeLit:
		return asNodes(n.Elts), n.Rbrace
	case *ast.CallExpr:
		if len(n.Args) != 1 || !isLiteral(n.Args[0]) {
			return asNodes(n.Args), n.Rparen
		}
	case *ast.FuncType:
		return each(n.Params.List, func(f *ast.Field) ast.Node { return f }), n.Params.Closing
	}
	return nil, token.NoPos
}
