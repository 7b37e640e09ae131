package triage

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"google.golang.org/grpc/codes"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A call is one entry of a log. Pulumi does not export its type.
type call struct {
	Method, Progress  string
	Request, Response json.RawMessage
	Errors            []string
	// Metadata names the provider's package, in most releases of Pulumi.
	Metadata struct{ Name string }

	line int
	// about is what many requests say, and answer what some responses do.
	about struct {
		URN                                resource.URN
		Type                               tokens.Type
		Olds, Config, Variables            map[string]json.RawMessage
		ConfigSecretKeys, ReplaceOnChanges []string
		Provider                           string
	}
	answer struct {
		URN           resource.URN
		Name, Version string
		Failures      []json.RawMessage
	}
}

const providerService = "/pulumirpc.ResourceProvider/"

// callsOf returns each once. A newer Pulumi writes a call as it starts, and again with its answer.
func (f *File) callsOf(name string, all []document) (calls []*call, err error) {
	started, ended := map[string][]*call{}, map[*call]bool{}
	for _, d := range all {
		c := &call{line: d.line}
		if err := json.Unmarshal(d.RawMessage, c); err != nil {
			return nil, misread(name, d, err)
		} else if c.Method == "" {
			f.Gaps = append(f.Gaps, fmt.Sprintf("%s has an entry that is no call, on line %d", name, d.line))
			continue
		}
		_, _ = json.Unmarshal(c.Request, &c.about), json.Unmarshal(c.Response, &c.answer) // each has only some of it
		if key := c.Method + string(c.about.URN); c.Progress == "request_started" {
			started[key] = append(started[key], c)
		} else if last := len(started[key]) - 1; last >= 0 {
			ended[started[key][last]], started[key] = true, started[key][:last]
		}
		calls = append(calls, c)
	}
	return slices.DeleteFunc(calls, func(c *call) bool { return ended[c] }), nil
}

func (c *call) name() string { return strings.TrimPrefix(c.Method, providerService) }

// pkg returns the package of the provider that is called, or "".
func (c *call) pkg() string {
	switch {
	case !strings.HasPrefix(c.Method, providerService):
		return ""
	case c.about.URN.IsValid():
		return packageOf(c.about.URN)
	case c.name() == "Parameterize":
		return c.answer.Name
	}
	for key := range c.about.Variables { // such as gcp:config:project
		pkg, _, _ := strings.Cut(key, ":")
		return pkg
	}
	return c.Metadata.Name
}

// fingerprint is the same for a call that is repeated. The lists of names in an answer come in no fixed order.
func (c *call) fingerprint() string {
	answer, _ := scenario.ParseJSON(c.Response) // null if there is none
	answer = answer.MapParts(func(_ scenario.PathStep, v scenario.Value) scenario.Value {
		if v.IsSequence() {
			return scenario.Set(v.Elements()...)
		}
		return v
	})
	return fmt.Sprint(string(c.Request), answer.Fingerprint(), c.Errors)
}

func (c *call) failed() bool { return len(c.Errors)+len(c.answer.Failures) > 0 }

// trouble returns a sentence if the call failed or got no answer.
func (c *call) trouble() string {
	switch {
	case c.failed():
		return c.failure().Error + "."
	case c.Response == nil && c.Progress != "response_completed":
		return fmt.Sprintf("The %s on line %d has no answer: the provider hung or crashed there, or the log was cut short.", c.name(), c.line)
	default:
		return ""
	}
}

var statusCode = regexp.MustCompile(`\bcode = (\w+)`)

func (c *call) code() codes.Code {
	named := statusCode.FindStringSubmatch(strings.Join(c.Errors, " "))
	for code := codes.OK; named != nil && code <= codes.Unauthenticated; code++ {
		if code.String() == named[1] {
			return code
		}
	}
	return codes.Unknown
}

// failure says what kind it was, and where the log has its text. That may quote anything, so it goes no further.
func (c *call) failure() trace.Outcome {
	how, kind := "fails with the code "+c.code().String(), trace.Errored
	switch {
	case len(c.Errors) == 0:
		how, kind = "rejects the inputs", trace.Rejected
	case strings.Contains(strings.Join(c.Errors, " "), "panic"):
		how, kind = "panics", trace.Panicked
	case c.code() == codes.Unavailable:
		how += ", as it does when the provider crashes"
	}
	text := fmt.Sprintf("The provider's %s %s; its error is on line %d of the log", c.name(), how, c.line)
	return trace.Outcome{Action: scenario.Error, Failure: kind, Error: text}
}
