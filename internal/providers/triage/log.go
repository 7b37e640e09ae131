package triage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// ReadLog reads a PULUMI_DEBUG_GRPC log, or some of its entries. Each Diff that is unlike the others is an entry, and so is
// each resource with which something else went wrong.
func ReadLog(name string) (*File, error) {
	file, all, err := open(name)
	if err != nil {
		return nil, err
	}
	calls, err := file.callsOf(name, all)
	if err != nil {
		return nil, err
	}
	providers := &configurations{started: map[string]string{}, checked: map[string]string{}}
	r := logReader{file, map[resource.URN]*history{}, providers, map[string]*Entry{}}
	for _, c := range calls {
		r.read(c)
	}
	for _, c := range calls {
		if h := r.histories[c.about.URN]; h != nil && h.check == c {
			r.dropCheck(h)
		}
	}
	for _, h := range r.histories {
		if h.latest == nil && h.called {
			file.Undiffed++
		}
	}
	return file.finish(name, "Diff of a resource; set PULUMI_DEBUG_GRPC for a preview of one that exists")
}

type logReader struct {
	*File
	histories map[resource.URN]*history
	providers *configurations
	// diffs holds the entries by their calls, since an update repeats its preview's.
	diffs map[string]*Entry
}

// A history is what the log has had of one resource so far.
type history struct {
	// check waits for its Diff.
	check         *call
	latest        *Entry
	called, read  bool
	registrations []*call
}

func (r logReader) of(urn resource.URN) *history {
	if r.histories[urn] == nil {
		r.histories[urn] = new(history)
	}
	return r.histories[urn]
}

func (r logReader) read(c *call) {
	for _, key := range c.about.ConfigSecretKeys {
		value, _ := scenario.ParseJSON(c.about.Config[key]) // null if there is none
		r.Secrets.AddValue(value)
	}
	switch r.providers.read(c); c.name() {
	case "/pulumirpc.ResourceMonitor/RegisterResource":
		h := r.of(c.answer.URN)
		h.registrations = append(h.registrations, c)
	case "Check", "Diff", "Create", "Read", "Update", "Delete":
		r.readOperation(r.of(c.about.URN), c)
	case "Parameterize", "CheckConfig", "DiffConfig", "Configure":
		if c.trouble() != "" && c.code() != codes.Unimplemented {
			r.Gaps = append(r.Gaps, strings.TrimSuffix(c.trouble(), "."))
		}
	}
}

func (r logReader) readOperation(h *history, c *call) {
	h.called = true
	check := h.check
	if c.name() == "Diff" {
		h.check = nil
	}
	r.dropCheck(h)
	switch method := c.name(); {
	case method == "Diff":
		key := c.fingerprint()
		if r.diffs[key] == nil {
			r.diffs[key] = r.addQuestion(h, cmp.Or(check, new(call)), c)
		}
		h.latest, h.read = r.diffs[key], false
	case method == "Check" && !c.failed():
		h.check = c
	case method == "Check" && len(c.about.Olds) > 0:
		h.latest = r.addQuestion(h, c, new(call))
	default:
		h.read = method == "Read"
		r.addTrouble(h, c, c.trouble())
	}
}

// dropCheck is for a Check that no Diff follows. That is as it should be for a create, a replacement and an import.
func (r logReader) dropCheck(h *history) {
	if c := h.check; c != nil && c.trouble() == "" && len(c.about.Olds) > 0 && !h.read {
		r.addTrouble(h, c, fmt.Sprintf("No Diff follows the Check on line %d: the provider hung or crashed, or the log was cut short.", c.line))
	} else if c != nil {
		r.addTrouble(h, c, c.trouble())
	}
	h.check = nil
}

func (r logReader) addTrouble(h *history, c *call, trouble string) {
	if trouble == "" {
		return
	} else if h.latest == nil {
		h.latest = r.add(c.about.URN, c.about.Type, c.line, func() Record {
			return Record{flaw: errors.New("the log has no Diff of this resource")}
		})
	}
	h.latest.troubles = append(h.latest.troubles, trouble)
}

// addQuestion adds a Diff and the Check before it, or a Check that failed. The one that is missing is a zero call.
func (r logReader) addQuestion(h *history, check, diff *call) *Entry {
	last := diff
	if diff.Method == "" {
		last = check
	}
	refresh := h.read && check.Method == ""
	return r.add(last.about.URN, last.about.Type, last.line, func() Record {
		s, registration := recordOf(check, diff), new(call)
		for _, c := range h.registrations {
			if registration.line < last.line { // it is answered after the Diff
				registration = c
			}
			s.marked = append(s.marked, propertiesIn(c.Request, "object"), propertiesIn(c.Response, "object"))
		}
		if s.refresh = refresh; !refresh {
			s.options.replaceOnChanges = registration.about.ReplaceOnChanges
		}
		s.origin = r.providers.of(packageOf(validURN(last.about.URN, last.about.Type)), registration.about.Provider, last.line)
		if last == check {
			s.Outputs, s.guesses = s.Inputs, []string{"The log ends before the resource's Diff, so its state is taken to be its old inputs."}
		}
		switch {
		case s.flaw != nil:
			s.flaw = fmt.Errorf("line %d: %w", last.line, s.flaw)
		case last.failed():
			s.logged = &trace.Pulumi{Outcome: last.failure()}
		case s.logged == nil:
			undecided := fmt.Sprintf("The Diff on line %d leaves the decision to the engine, which no bridge does.", last.line)
			s.troubles = []string{cmp.Or(last.trouble(), undecided)}
		}
		return s
	})
}

// propertiesIn returns those under a key of a message, or null.
func propertiesIn(message json.RawMessage, key string) scenario.Value {
	parsed, _ := scenario.ParseJSON(message) // null if there is none
	return unmarked(parsed.Get(key))
}

var errNoMessage = errors.New("the request or the response is not that of a Check or a Diff")

func recordOf(check, diff *call) (s Record) {
	var (
		checked  pulumirpc.CheckRequest
		request  pulumirpc.DiffRequest
		response pulumirpc.DiffResponse
	)
	read := func(text json.RawMessage, message proto.Message) {
		if text != nil && (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(text, message) != nil {
			s.flaw = errNoMessage // the library's error quotes the text
		}
	}
	read(check.Request, &checked)
	read(diff.Request, &request)
	read(diff.Response, &response)
	s.ID, s.IgnoreChanges = request.Id, request.IgnoreChanges
	s.Inputs, s.Outputs = s.convert(cmp.Or(request.OldInputs, checked.Olds).AsMap()), s.convert(request.Olds.AsMap())
	// The program's own inputs are those before the check, which adds defaults.
	if s.News = s.convert(cmp.Or(checked.News, request.News).AsMap()); request.News != nil {
		s.checked = s.convert(request.News.AsMap())
	}
	if response.Changes != pulumirpc.DiffResponse_DIFF_UNKNOWN {
		kinds := map[string]scenario.DiffKind{}
		for key, d := range response.DetailedDiff {
			kinds[key] = scenario.DiffKind(d.GetKind().String())
		}
		changes := response.Changes == pulumirpc.DiffResponse_DIFF_SOME
		s.logged = answerOf(changes, kinds, response.HasDetailedDiff, response.Diffs, response.Replaces)
		s.logged.Summary.Stable, s.logged.Summary.DeleteFirst = response.Stables, response.DeleteBeforeReplace
	}
	return s
}

// answerOf returns a provider's answer to a Diff, as the engine reads it.
func answerOf(changes bool, kinds map[string]scenario.DiffKind, detailed bool, changed, replacing []string) *trace.Pulumi {
	p := &trace.Pulumi{Diff: engine.Entries(kinds), Summary: trace.Summary{Changed: changed, Replacing: replacing}}
	if !detailed && len(kinds) == 0 {
		p.Names = engine.Names(changed, replacing)
	}
	switch {
	case !changes:
		p.Action = scenario.NoOp
	case len(replacing) > 0 || slices.ContainsFunc(p.Diff, func(e trace.Entry) bool { return e.Kind.Replaces() }):
		p.Action = scenario.Replace
	default:
		p.Action = scenario.Update
	}
	return p
}
