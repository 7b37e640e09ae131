package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
)

var (
	//go:embed templates
	templates embed.FS
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// HTML renders the page.
func (p *Page) HTML() ([]byte, error) {
	t, err := template.New("page.html").Funcs(template.FuncMap{
		"policy": policy,
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },

		"grouped": grouped, "counted": counted, "compact": compact,
		"prose": prose, "dataURL": dataURL, "lineKind": lineKind, "join": strings.Join,
		"base": filepath.Base, "isLink": regexp.MustCompile(`^https?://[^/]`).MatchString,
		"isOn":    func(flag *bool) bool { return flag != nil && *flag },
		"harms":   func() []harm.Class { return harm.Classes },
		"grades":  func() []catalogue.Grade { return catalogue.Grades },
		"bridges": func() []reach.Bridge { return reach.Bridges },
	}).ParseFS(templates, "templates/*.html")
	if err != nil {
		return nil, err
	}
	var raw, printable bytes.Buffer
	if err := t.Execute(&raw, p); err != nil {
		return nil, err
	}
	// A value with a right-to-left override could otherwise make a plan read as another.
	_, err = raw.WriteTo(report.Printable(&printable))
	return printable.Bytes(), err
}

// policy is the Content-Security-Policy: the page's own style and script, and nothing else.
func policy() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", hash(style), hash(script))
}

var codeSpan = regexp.MustCompile("`([^`]*)`")

// prose escapes a text, and makes code of what is between a pair of backticks.
func prose(text string) template.HTML {
	return template.HTML(codeSpan.ReplaceAllString(template.HTMLEscapeString(text), "<code>$1</code>"))
}

// dataURL lets a link save a file that is part of the page.
func dataURL(data []byte) template.URL {
	return template.URL("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data))
}

// lineKind returns the CSS class for a line of a plan or a preview.
func lineKind(line string) string {
	sign, _, _ := strings.Cut(line, " ")
	return map[string]string{"+": "add", "-": "delete", "~": "update"}[sign]
}
