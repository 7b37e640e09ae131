package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/pgavlin/goldmark"
	mdast "github.com/pgavlin/goldmark/ast"
	mdtext "github.com/pgavlin/goldmark/text"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/support/must"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var hostile = rapid.Custom(func(t *rapid.T) string {
	return "x" + strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
		"${a}", "$", "%{ if }", "%s", `"`, "'", "`", "```", "\n", "\r", "\t", "*/", "// ", "\n+build x ", "\n//go:build x", `\`, "<b>",
		"</details>", "<!--", "\n# ", ": ", "fn::join", "\x00", "\x1b", "\ufeff", "\u202e", "\u2028", "é", "*",
		strings.Repeat("é-", 70),
	}), 1, 5).Draw(t, "pieces"), "")
})

func TestAnyTextStaysTextInEveryFormat(t *testing.T) {
	testflag.Long(t)
	testflag.Repeatable(t)
	testflag.Default(t, "rapid.checks", "50")
	ctx, patcher := t.Context(), must.Get(NewPatcher(t.Context()))(t)
	rapid.Check(t, func(t *rapid.T) {
		key, value, prose := hostile.Draw(t, "key"), hostile.Draw(t, "value"), hostile.Draw(t, "prose")
		tags := func(v string) scenario.Value {
			return scenario.Object(map[string]scenario.Value{"tags": scenario.Map(map[string]scenario.Value{key: scenario.String(v)})})
		}
		c := &scenario.Case{
			SDK:   rapid.SampledFrom([]scenario.SDK{scenario.SDKv2, scenario.Framework}).Draw(t, "sdk"),
			Title: prose, Source: prose, Note: prose,
			Schema: scenario.Schema{
				"tags": {Type: scenario.TypeMap, Optional: true, Elem: &scenario.Field{Type: scenario.TypeString}},
				"zone": {Type: scenario.TypeString, Computed: true, Fill: scenario.String(prose)},
			},
			Steps: []scenario.Step{{Op: scenario.Apply, Config: tags("old")}, {Op: scenario.Plan, Config: tags(value)}},
		}
		if c.SDK == scenario.Framework && rapid.Bool().Draw(t, "dynamic") {
			c.Schema["tags"] = &scenario.Field{Type: scenario.TypeDynamic, Optional: true}
		}
		result, err := check.Checker{}.Check(ctx, c)
		if err != nil {
			t.Fatal(err)
		}
		e, err := New(ctx, prose, c, result)
		if err != nil || e.NoTest != nil {
			t.Fatalf("got %v and %+v", err, e)
		}
		files := map[string]string{}
		for _, file := range e.Files {
			files[file.Path] = string(file.Data)
		}
		checkStyle(t, patcher, e.Test.Source)
		want := fmt.Sprintf("%q: %q", key, value)
		for where, got := range map[string]string{
			"main.tf": hclTag(t, files["step-1/main.tf"]), "Pulumi.yaml": yamlTag(t, files["step-1/Pulumi.yaml"]),
			"the test's request": requestTag(t, goStrings(t, e.Test.Source)),
		} {
			if got != want {
				t.Fatalf("%s has %s, want %s", where, got, want)
			}
		}
		if !regexp.MustCompile(`^[a-z0-9_]+_cross_test\.go$`).MatchString(e.Test.File) {
			t.Fatalf("the test's file is %q", e.Test.File)
		}

		blocks := codeBlocks(t, []byte(files["report.md"]))
		for path, text := range files {
			if path != "report.md" && !slices.Contains(blocks, text) {
				t.Fatalf("no block of the report is %s:\n%s", path, files["report.md"])
			}
		}
		if pasted, err := scenario.Decode([]byte(blocks[len(blocks)-1])); err != nil || !bytes.Equal(pasted.Encode(), c.Encode()) {
			t.Fatalf("the report's case is another (%v):\n%s", err, blocks[len(blocks)-1])
		}
	})
}

// goStrings returns the value of each string expression in a file, which must hold one test and no directive.
func goStrings(t *rapid.T, source []byte) (strs []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil || len(file.Decls) != 2 || regexp.MustCompile(`(?m)^//(go:| \+build)`).Match(source) {
		t.Fatalf("got %v for\n%s", err, source)
	}
	ast.Inspect(file.Decls[1], func(node ast.Node) bool {
		switch node.(type) {
		case *ast.BasicLit, *ast.BinaryExpr:
			evaluated, err := types.Eval(token.NewFileSet(), nil, token.NoPos, string(source[node.Pos()-1:node.End()-1]))
			if err == nil && evaluated.Value != nil && evaluated.Value.Kind() == constant.String {
				strs = append(strs, constant.StringVal(evaluated.Value))
			}
			return false
		}
		return true
	})
	return strs
}

func requestTag(t *rapid.T, strs []string) (tag string) {
	var call struct {
		Request struct{ News struct{ Tags map[string]any } }
	}
	if err := json.Unmarshal([]byte(strs[len(strs)-1]), &call); err != nil {
		t.Fatalf("%v in\n%s", err, strs[len(strs)-1])
	}
	delete(call.Request.News.Tags, "__defaults")
	for key, value := range call.Request.News.Tags {
		tag += fmt.Sprintf("%q: %q", key, value)
	}
	return tag
}

func hclTag(t *rapid.T, module string) (tag string) {
	file, problems := hclsyntax.ParseConfig([]byte(module), "main.tf", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatalf("%v in\n%s", problems, module)
	}
	tags, problems := file.Body.(*hclsyntax.Body).Blocks[0].Body.Attributes["tags"].Expr.Value(nil)
	if problems.HasErrors() {
		t.Fatalf("%v in\n%s", problems, module)
	}
	for key, value := range tags.AsValueMap() {
		tag += fmt.Sprintf("%q: %q", key, value.AsString())
	}
	return tag
}

func yamlTag(t *rapid.T, project string) (tag string) {
	var parsed struct {
		Resources map[string]struct{ Properties map[string]map[string]string }
	}
	if err := yaml.Unmarshal([]byte(project), &parsed); err != nil {
		t.Fatalf("%v in\n%s", err, project)
	}
	interpolate := strings.NewReplacer("$$", "$", "${empty}", "", "${", "[evaluated]").Replace
	for key, value := range parsed.Resources["example"].Properties["tags"] {
		tag += fmt.Sprintf("%q: %q", interpolate(key), interpolate(value))
	}
	return tag
}

// codeBlocks returns the fenced blocks of a report, which must have no markup but its own.
func codeBlocks(t *rapid.T, page []byte) (blocks []string) {
	counts := map[mdast.NodeKind]int{}
	_ = mdast.Walk(goldmark.DefaultParser().Parse(mdtext.NewReader(page)), func(node mdast.Node, entering bool) (mdast.WalkStatus, error) {
		if entering {
			counts[node.Kind()]++
		}
		if entering && node.Kind() == mdast.KindFencedCodeBlock {
			var text []byte
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				text = append(text, line.Value(page)...)
			}
			blocks = append(blocks, string(text))
		}
		return mdast.WalkContinue, nil
	})
	if counts[mdast.KindHeading] != 3 || counts[mdast.KindHTMLBlock] != 6 || counts[mdast.KindRawHTML]+counts[mdast.KindEmphasis] > 0 {
		t.Fatalf("the report has the elements %v:\n%s", counts, page)
	}
	return blocks
}

// checkStyle holds a test to the bridge's licence header, gofmt and 120 columns.
func checkStyle(t interface{ Errorf(string, ...any) }, p *Patcher, source []byte) {
	formatted, err := format.Source(source)
	if len(p.writer.Licence) == 0 || !bytes.HasPrefix(source, p.writer.Licence) || err != nil || !bytes.Equal(formatted, source) {
		t.Errorf("this lacks the licence, or is not formatted (%v):\n%s", err, source)
	}
	for line := range strings.SplitSeq(string(source), "\n") {
		if utf8.RuneCountInString(line) > 120 {
			t.Errorf("this line is too long: %s", line)
		}
	}
}
