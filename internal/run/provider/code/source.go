package code

import (
	_ "embed" // for the source
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
)

//go:embed code.go
var source string

// Source returns the text of the function that one of this package's maps has for a word.
func Source(table, word string) string {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution) // it has been compiled
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == table {
			for _, element := range spec.Values[0].(*ast.CompositeLit).Elts {
				if entry := element.(*ast.KeyValueExpr); entry.Key.(*ast.BasicLit).Value == strconv.Quote(word) {
					return source[entry.Value.Pos()-file.FileStart : entry.Value.End()-file.FileStart]
				}
			}
		}
	}
	return ""
}
