package triage

import (
	"cmp"
	"slices"
	"strings"
)

// configurations follows the providers of a log, which can hold several runs and several providers of one package.
type configurations struct {
	all []configuration
	// started holds by package the version of a plugin that no call has gone to yet. It is under "" where the log names none.
	started map[string]string
	// checked holds by package the URN of the provider that is about to be configured.
	checked map[string]string
}

type configuration struct {
	origin
	pkg, urn string
	line     int
}

func (cs *configurations) read(c *call) {
	pkg := c.pkg()
	if c.name() == "GetPluginInfo" {
		cs.started[pkg] = versionOf(c.answer.Version)
		return
	}
	started := cmp.Or(cs.started[pkg], cs.started[""])
	if pkg == "" || started == "" && !slices.Contains([]string{"Parameterize", "CheckConfig", "Configure"}, c.name()) {
		return
	}
	cs.started[pkg], cs.started[""] = "", ""
	next := configuration{origin: cs.of(pkg, "", c.line), pkg: pkg, line: c.line}
	isDynamic := next.dynamic != nil && *next.dynamic
	switch c.name() {
	case "Parameterize":
		next.dynamic, started = new(true), versionOf(c.answer.Version)
	case "CheckConfig":
		if next.settings = propertiesIn(c.Response, "inputs"); next.settings.IsNull() {
			next.settings = propertiesIn(c.Request, "news")
		}
		next.urn, next.dynamic, cs.checked[pkg] = string(c.about.URN), &isDynamic, string(c.about.URN)
	case "Configure":
		next.urn, next.settings, cs.checked[pkg] = cmp.Or(string(c.about.URN), cs.checked[pkg]), propertiesIn(c.Request, "args"), ""
	}
	if isDynamic && c.name() != "Parameterize" { // its plugin tells the bridge's own version
		started = ""
	}
	next.version = cmp.Or(started, versionOf(next.settings.Get("version").Text()), versionIn(next.urn), next.version)
	cs.all = append(cs.all, next)
}

// of returns the provider that a resource has at a line: the one that its registration refers to, or else the package's
// default one, or else its last.
func (cs *configurations) of(pkg, reference string, line int) origin {
	for _, fits := range []func(c configuration) bool{
		func(c configuration) bool { return c.urn != "" && strings.HasPrefix(reference, c.urn+"::") },
		func(c configuration) bool { return strings.Contains(c.urn, "::default") },
		func(configuration) bool { return true },
	} {
		for _, c := range slices.Backward(cs.all) {
			if c.pkg == pkg && c.line <= line && fits(c) {
				return c.origin
			}
		}
	}
	return origin{}
}
