package mutants

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/fixes"
)

// A Mutant is the bridge with one condition negated.
type Mutant struct {
	// ID switches the mutant on in one build. It counts from 1.
	ID int
	// Name is the file, the function and the condition, and outlasts edits elsewhere in the file.
	Name string
	Part string
	Line int
	// ErrorCheck marks the condition "err != nil", whose negation is seldom subtle.
	ErrorCheck bool
}

type insertion struct {
	offset int
	text   string
}

// instrument puts each condition of a target behind the switch, and leaves every line where it is.
// It numbers the mutants after lastID, and also returns the target's functions that the source lacks.
func instrument(t Target, source []byte, switchImport string, lastID int) (out []byte, mutants []Mutant, missing []string, err error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, t.File, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, nil, err
	}
	offset := files.File(file.Pos()).Offset
	missing = slices.Clone(t.Functions)
	insertions := []insertion{{offset(file.Name.End()), fmt.Sprintf("; import %q", switchImport)}}
	occurrences := map[string]int{}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || t.Functions != nil && !slices.Contains(t.Functions, fixes.FunctionName(function)) {
			continue
		}
		missing = slices.DeleteFunc(missing, func(name string) bool { return name == fixes.FunctionName(function) })
		for _, condition := range conditions(function) {
			start, end := offset(condition.Pos()), offset(condition.End())
			text := abridge(string(source[start:end]))
			m := Mutant{
				ID: lastID + len(mutants) + 1, Part: t.Part, Line: files.Position(condition.Pos()).Line, ErrorCheck: text == "err != nil",
				Name: fmt.Sprintf("%s %s: %s", strings.TrimPrefix(t.File, "pkg/"), fixes.FunctionName(function), text),
			}
			if occurrences[m.Name]++; occurrences[m.Name] > 1 {
				m.Name += fmt.Sprintf(" #%d", occurrences[m.Name])
			}
			mutants = append(mutants, m)
			insertions = append(insertions, insertion{start, fmt.Sprintf("%s.If(%d, ", switchPackage, m.ID)}, insertion{end, ")"})
		}
	}
	if len(mutants) == 0 {
		return source, nil, missing, nil
	}
	return insert(source, insertions), mutants, missing, nil
}

// conditions returns, in source order, the conditions of a function's ifs, fors and switches without a tag.
func conditions(function *ast.FuncDecl) (found []ast.Expr) {
	ast.Inspect(function, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IfStmt:
			found = append(found, node.Cond)
		case *ast.ForStmt:
			if node.Cond != nil {
				found = append(found, node.Cond)
			}
		case *ast.SwitchStmt:
			if node.Tag == nil {
				for _, clause := range node.Body.List {
					found = append(found, clause.(*ast.CaseClause).List...)
				}
			}
		}
		return true
	})
	slices.SortFunc(found, func(a, b ast.Expr) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return found
}

// abridge puts a condition on one line. Of a long one it keeps the start, and a hash of the whole.
func abridge(condition string) string {
	const longest, kept = 50, 40
	line := strings.Join(strings.Fields(condition), " ")
	if runes := []rune(line); len(runes) > longest {
		return fmt.Sprintf("%s…%.3x", string(runes[:kept]), sha256.Sum256([]byte(line)))
	}
	return line
}

func insert(source []byte, insertions []insertion) (out []byte) {
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.offset, b.offset) })
	copied := 0
	for _, at := range insertions {
		out = append(append(out, source[copied:at.offset]...), at.text...)
		copied = at.offset
	}
	return append(out, source[copied:]...)
}
