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
	inTable := false
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			inTable = spec.Names[0].Name == table
		} else if entry, ok := node.(*ast.KeyValueExpr); ok && inTable {
			if key, ok := entry.Key.(*ast.BasicLit); ok && key.Value == strconv.Quote(word) {
				return source[entry.Value.Pos()-file.FileStart : entry.Value.End()-file.FileStart]
			}
		}
	}
	return ""
}
