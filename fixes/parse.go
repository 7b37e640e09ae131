package fixes

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
)

const directivePrefix = "//fix:"

// A file is one of a fix's own.
type file struct {
	// path is where it goes in the bridge, and added is its text there, unless it holds only edits.
	path  string
	added []byte
	// switched, if not nil, is the text in the mended bridge.
	switched []byte
	imports  []*ast.ImportSpec
	edits    []*edit
}

func (own *file) isTest() bool { return strings.HasSuffix(own.path, "_test.go") }

type verb string

const (
	before  verb = "before"
	after   verb = "after"
	declare verb = "declare"
	instead verb = "instead"
	value   verb = "value"
	fields  verb = "fields"
)

// An edit is our code, and the place in the bridge where it goes.
type edit struct {
	fix                       string
	from                      *file
	verb                      verb
	target, declaration, mark string
	// code is statements or fields, or for a value one expression, whose types results gives.
	code, results string
	// original is where a value's code has that word, or -1, and binding the precedence of the operator around it.
	original, binding int
	// guarded is where the body starts if the code is one if statement, and otherwise 0.
	guarded int
}

func (e *edit) String() string {
	return strings.TrimSpace(fmt.Sprintf("the fix %s: %s %s %s", e.fix, e.target, e.declaration, e.mark))
}

// A source is Go text with its syntax.
type source struct {
	*ast.File
	text []byte
	set  *token.FileSet
}

func parse(name string, text []byte) (*source, error) {
	s := &source{text: text, set: token.NewFileSet()}
	var err error
	s.File, err = parser.ParseFile(s.set, name, text, parser.ParseComments|parser.SkipObjectResolution)
	return s, err
}

func (s *source) offset(p token.Pos) int { return s.set.File(p).Offset(p) }

func (s *source) between(from, to token.Pos) string {
	return string(s.text[s.offset(from):s.offset(to)])
}

func (f *Fix) add(name string, text []byte) error {
	s, err := parse(name, text)
	if err != nil {
		return err
	}
	own := &file{path: strings.TrimPrefix(name, f.ID+"/"), imports: s.Imports}
	var kept strings.Builder
	lines := 0
	for _, d := range s.Decls {
		doc, start := docOf(d), d.Pos()
		if doc != nil {
			start = doc.Pos()
		}
		general, _ := d.(*ast.GenDecl)
		switch words := placeIn(doc); {
		case words != nil:
			e, err := newEdit(s, d, words)
			if err != nil {
				return fmt.Errorf("%s: %w", s.set.Position(d.Pos()), err)
			}
			e.fix, e.from, e.target = f.ID, own, path.Join(path.Dir(own.path), e.target)
			own.edits, lines = append(own.edits, e), lines+countLines(e.code)
		case general == nil || general.Tok != token.IMPORT:
			kept.WriteString("\n" + s.between(start, d.End()) + "\n")
			if function, ok := d.(*ast.FuncDecl); ok && own.isTest() && strings.HasPrefix(FunctionName(function), "Test") {
				f.Tests = append(f.Tests, Test{path.Dir(own.path), function.Name.Name})
			}
		}
	}
	if kept.Len() > 0 {
		own.added = []byte(header(s) + kept.String())
	}
	if !own.isTest() {
		f.Lines += lines + countLines(kept.String())
	}
	f.files = append(f.files, own)
	return f.readRemarks(s)
}

// header returns the package clause with its comment, and the imports.
func header(s *source) string {
	start, end := s.Package, s.Name.End()
	if s.Doc != nil {
		start = s.Doc.Pos()
	}
	if len(s.Imports) > 0 {
		end = s.Decls[0].End()
	}
	return s.between(start, end) + "\n"
}

// readRemarks reads the directives that stand apart from any declaration.
func (f *Fix) readRemarks(s *source) error {
	for _, group := range s.Comments {
		for _, comment := range group.List {
			switch directive, text, _ := strings.Cut(comment.Text, " "); directive {
			case directivePrefix + "needs":
				f.Needs = append(f.Needs, strings.Fields(text)...)
			case directivePrefix + "summary":
				f.Summary = text
			case directivePrefix + "flag":
				if err := f.addFlag(text, group.Text()); err != nil {
					return fmt.Errorf("%s: %w", s.set.Position(comment.Pos()), err)
				}
			}
		}
	}
	return nil
}

func countLines(code string) (n int) {
	for line := range strings.Lines(code) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
			n++
		}
	}
	return n
}

func docOf(d ast.Decl) *ast.CommentGroup {
	if function, ok := d.(*ast.FuncDecl); ok {
		return function.Doc
	}
	return d.(*ast.GenDecl).Doc
}

// placeIn returns the words of the directive that ends a comment, or nil.
func placeIn(doc *ast.CommentGroup) []string {
	if doc == nil {
		return nil
	}
	if directive, ok := strings.CutPrefix(doc.List[len(doc.List)-1].Text, directivePrefix); ok {
		return strings.Fields(directive)
	}
	return nil
}

func newEdit(s *source, d ast.Decl, words []string) (*edit, error) {
	if len(words) < 3 || len(words) > 4 {
		return nil, fmt.Errorf("want %sVERB FILE FUNCTION [ANCHOR]", directivePrefix)
	}
	e := &edit{verb: verb(words[0]), target: words[1], declaration: words[2], mark: strings.Join(words[3:], ""), original: -1}
	function, _ := d.(*ast.FuncDecl)
	switch {
	case e.verb == fields && function == nil:
		list := first[*ast.FieldList](d)
		e.code = strings.TrimSpace(s.between(list.Opening+1, list.Closing))
	case function == nil || !slices.Contains([]verb{before, after, declare, instead, value}, e.verb):
		return nil, fmt.Errorf("%s%s does not go with this declaration", directivePrefix, e.verb)
	case e.mark == "" && e.verb != before && e.verb != instead:
		return nil, fmt.Errorf("%s%s needs an anchor", directivePrefix, e.verb)
	case e.verb == value:
		return e, e.readValue(s, function)
	default:
		inside := s.between(function.Body.Lbrace+1, function.Body.Rbrace)
		e.code = strings.TrimSpace(inside)
		if only, ok := onlyStatement(function).(*ast.IfStmt); ok && only.Else == nil && e.verb != instead {
			e.guarded = int(only.Body.Lbrace-function.Body.Lbrace) - strings.Index(inside, e.code)
		}
	}
	return e, nil
}

func (e *edit) readValue(s *source, function *ast.FuncDecl) error {
	returned, _ := onlyStatement(function).(*ast.ReturnStmt)
	if returned == nil || len(returned.Results) != 1 || function.Type.Results == nil {
		return fmt.Errorf("%svalue needs a function with a result type, and nothing in it but the return of one expression", directivePrefix)
	}
	expression := returned.Results[0]
	e.code, e.results = s.between(expression.Pos(), expression.End()), s.between(function.Type.Results.Pos(), function.Type.Results.End())
	ast.PreorderStack(expression, nil, func(node ast.Node, outer []ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && name.Name == originalWord {
			e.original = int(name.Pos() - expression.Pos())
			if len(outer) > 0 {
				e.binding = precedence(outer[len(outer)-1])
			}
		}
		return true
	})
	return nil
}

func onlyStatement(function *ast.FuncDecl) ast.Stmt {
	if len(function.Body.List) != 1 {
		return nil
	}
	return function.Body.List[0]
}

// first returns the first node of a type below another, or nil.
func first[N ast.Node](root ast.Node) (found N) {
	for node := range ast.Preorder(root) {
		if match, ok := node.(N); ok {
			return match
		}
	}
	return found
}
