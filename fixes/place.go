package fixes

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
)

// anchorSyntax names a place inside a function by what happens there, and so holds none of the bridge's text:
//
//	call:NAME     a call of that function or method; call:NAME/2 is its second argument
//	if:NAME       the condition of an if statement that has that name in it, or in the statement before its semicolon
//	set:NAME      the value that is assigned to that variable, or to an element of it
//	range:NAME    the map of that name which a loop ranges over; a value in its place is an iterator
//	field:NAME    the value of that field in a literal, such as a test's table
//	return        the first result of a return statement
//
// Where there are several, #N chooses one, counting from 1.
var anchorSyntax = regexp.MustCompile(`^(call|if|set|range|field|return)(?::(\w+))?(?:#(\d+))?(?:/(\d+))?$`)

// A span is the text that an edit replaces. It is empty for an edit that only adds.
type span struct {
	start, end int
	*edit
	// around is the precedence of the operator that has the replaced expression as an operand, if one does.
	around int
}

func (e *edit) locate(s *source) (span, error) {
	at := func(from, to token.Pos) span { return span{start: s.offset(from), end: s.offset(to), edit: e} }
	if e.verb == fields {
		for node := range ast.Preorder(s.File) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == e.declaration {
				end := first[*ast.FieldList](spec).Closing
				return at(end, end), nil
			}
		}
		return span{}, errors.New("there is no such type")
	}
	i := slices.IndexFunc(s.Decls, func(d ast.Decl) bool {
		function, ok := d.(*ast.FuncDecl)
		return ok && FunctionName(function) == e.declaration
	})
	if i < 0 {
		return span{}, errors.New("there is no such function")
	}
	body := s.Decls[i].(*ast.FuncDecl).Body
	if e.mark == "" && e.verb == before {
		return at(body.Lbrace+1, body.Lbrace+1), nil
	} else if e.mark == "" {
		return at(body.Lbrace+1, body.Rbrace), nil
	}
	anchor, outer, err := findAnchor(body, e.mark)
	if err != nil {
		return span{}, err
	}
	rest := statementsFrom(outer)
	switch e.verb {
	case value:
		replaced := at(anchor.Pos(), anchor.End())
		if last := len(outer) - 1; outer[last] == anchor {
			replaced.around = precedence(outer[last-1])
		}
		return replaced, nil
	case before:
		return at(s.withComment(rest[0]), s.withComment(rest[0])), nil
	case instead:
		return at(s.withComment(rest[0]), rest[0].End()), nil
	default:
		if len(rest) > 1 && checksError(rest[1]) {
			rest = rest[1:]
		}
		return at(rest[0].End(), rest[0].End()), nil
	}
}

// withComment returns where a statement starts, with the comment on the lines above it.
func (s *source) withComment(statement ast.Stmt) token.Pos {
	start := s.set.Position(statement.Pos())
	for _, group := range s.Comments {
		if s.set.Position(group.End()).Line == start.Line-1 && s.set.Position(group.Pos()).Column == start.Column {
			return group.Pos()
		}
	}
	return statement.Pos()
}

// findAnchor returns the expression that an anchor names, and the nodes around it.
func findAnchor(body *ast.BlockStmt, mark string) (anchor ast.Expr, outer []ast.Node, err error) {
	parts := anchorSyntax.FindStringSubmatch(mark)
	if parts == nil {
		return nil, nil, errors.New("the anchor is none of call:NAME, if:NAME, set:NAME, range:NAME, field:NAME and return")
	}
	nth, _ := strconv.Atoi(parts[3])
	argument, _ := strconv.Atoi(parts[4])
	count := 0
	ast.PreorderStack(body, nil, func(node ast.Node, around []ast.Node) bool {
		if match := anchorAt(node, parts[1], parts[2]); match != nil {
			if count++; count == max(nth, 1) {
				anchor, outer = match, append(slices.Clone(around), node)
			}
		}
		return true
	})
	call, _ := anchor.(*ast.CallExpr)
	switch {
	case anchor == nil || nth == 0 && count > 1:
		return nil, nil, fmt.Errorf("the function has %d such places", count)
	case argument == 0:
		return anchor, outer, nil
	case call == nil || argument > len(call.Args):
		return nil, nil, errors.New("there is no such argument")
	default:
		return call.Args[argument-1], outer, nil
	}
}

func anchorAt(node ast.Node, kind, name string) ast.Expr {
	switch node := node.(type) {
	case *ast.CallExpr:
		if kind == "call" && lastName(node.Fun) == name {
			return node
		}
	case *ast.IfStmt:
		if kind == "if" && (mentions(node.Cond, name) || node.Init != nil && mentions(node.Init, name)) {
			return node.Cond
		}
	case *ast.AssignStmt:
		if i := slices.IndexFunc(node.Lhs, func(e ast.Expr) bool { return lastName(e) == name }); kind == "set" && i >= 0 {
			return node.Rhs[min(i, len(node.Rhs)-1)]
		}
	case *ast.RangeStmt:
		if kind == "range" && lastName(node.X) == name {
			return node.X
		}
	case *ast.KeyValueExpr:
		if kind == "field" && lastName(node.Key) == name {
			return node.Value
		}
	case *ast.ReturnStmt:
		if kind == "return" && len(node.Results) > 0 {
			return node.Results[0]
		}
	}
	return nil
}

func lastName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.IndexExpr:
		return lastName(e.X)
	default:
		return ""
	}
}

func mentions(root ast.Node, name string) bool {
	for node := range ast.Preorder(root) {
		if identifier, ok := node.(*ast.Ident); ok && identifier.Name == name {
			return true
		}
	}
	return false
}

// statementsFrom returns the innermost of the nodes that is a statement of a block, and those that follow it there.
func statementsFrom(outer []ast.Node) []ast.Stmt {
	for i := len(outer) - 1; ; i-- { // the first is the function's body
		var list []ast.Stmt
		switch holder := outer[i-1].(type) {
		case *ast.BlockStmt:
			list = holder.List
		case *ast.CaseClause:
			list = holder.Body
		}
		if j := slices.IndexFunc(list, func(s ast.Stmt) bool { return s == outer[i] }); j >= 0 {
			return list[j:]
		}
	}
}

func checksError(statement ast.Stmt) bool {
	check, ok := statement.(*ast.IfStmt)
	return ok && check.Init == nil && mentions(check.Cond, "err")
}

// precedence returns how tightly an operator binds, or 0 for a node that is none.
func precedence(node ast.Node) int {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		return node.Op.Precedence()
	case *ast.UnaryExpr, *ast.SelectorExpr:
		return token.UnaryPrec
	default:
		return 0
	}
}

// FunctionName returns Function, or Type.Method.
func FunctionName(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return function.Name.Name
	}
	// The type's name is the first in a receiver such as *queue[T].
	return first[*ast.Ident](function.Recv.List[0].Type).Name + "." + function.Name.Name
}
