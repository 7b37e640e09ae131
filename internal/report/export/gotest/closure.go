package gotest

import (
	_ "embed"
	"go/ast"
	"go/parser"
	"go/token"
	"sync"
)

var (
	//go:embed framework_cloud.go
	cloudSource string
	//go:embed upgrader_code.go
	upgraderSource string
	//go:embed mirror_code.go
	mirrorSource string
)

// A copyable is a function that a test can be given, and the text of its file.
type copyable struct {
	*ast.FuncDecl
	file string
}

var copyables = sync.OnceValue(func() map[string]*copyable {
	funcs := map[string]*copyable{}
	for _, text := range []string{cloudSource, upgraderSource, mirrorSource} {
		file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
		must(err) // it has compiled
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				funcs[f.Name.Name] = &copyable{f, text}
			}
		}
	}
	return funcs
})

// closure declares a copyable function in the test, after those that it calls, and returns its name.
func (s *source) closure(name string) string {
	f := copyables()[name]
	if f == nil || !s.first(name) {
		return name
	}
	recurs := false
	for node := range ast.Preorder(f.Body) {
		if call, ok := node.(*ast.CallExpr); ok {
			if callee, ok := call.Fun.(*ast.Ident); ok {
				recurs = s.closure(callee.Name) == name || recurs
			}
		}
	}
	text := func(from, to token.Pos) string { return f.file[from-1 : to-1] }
	signature, body := text(f.Name.End(), f.Type.End()), text(f.Body.Pos(), f.End())
	s.comment(f.Doc.Text())
	if recurs {
		s.line("var %s func%s\n%[1]s = func%[2]s %s", name, signature, body)
	} else {
		s.line("%s := func%s %s", name, signature, body)
	}
	return name
}

var _, _, _ = valueOf, planMirror, mirrorOf // only the exported tests call them
