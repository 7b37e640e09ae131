package scenario

// A Language is the one whose SDK sends the Pulumi program to the engine.
type Language uint8

// The languages. Go stands for a YAML program, which Go's SDK sends.
const (
	Go Language = iota
	NodeJS
	Python
)

// Languages returns them all.
func Languages() []Language { return []Language{Go, NodeJS, Python} }

// String returns the language's name in a case.
func (l Language) String() string { return [...]string{"go", "nodejs", "python"}[l] }

// Title returns what the program is written in.
func (l Language) Title() string { return [...]string{"YAML", "TypeScript", "Python"}[l] }

func (l Language) quoted() string { return quote(l.String()) }

func decodeLanguage(n node) Language {
	named := map[string]Language{NodeJS.String(): NodeJS, Python.String(): Python}
	return named[oneOf(n, Go.String(), NodeJS.String(), Python.String())]
}
