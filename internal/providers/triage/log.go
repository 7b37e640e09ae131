package triage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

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
	r := logReader{file, map[resource.URN]*history{}, map[string]*bool{}, map[string]*Entry{}}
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
	// dynamic says of each package whether it is the dynamic bridge.
	dynamic map[string]*bool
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
	switch method := c.name(); method {
	case "/pulumirpc.ResourceMonitor/RegisterResource":
		h := r.of(c.answer.URN)
		h.registrations = append(h.registrations, c)
	case "Check", "Diff", "Create", "Read", "Update", "Delete":
		r.readOperation(r.of(c.about.URN), c)
	case "Parameterize", "CheckConfig", "DiffConfig", "Configure":
		if pkg := c.answer.Name; method == "Parameterize" {
			r.dynamic[pkg] = new(true)
		} else if method == "CheckConfig" && c.about.URN.IsValid() {
			pkg = strings.TrimPrefix(string(c.about.URN.Type()), "pulumi:providers:")
			r.dynamic[pkg] = cmp.Or(r.dynamic[pkg], new(false))
		}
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
		key := fmt.Sprint(string(c.Request), string(c.Response), c.Errors)
		if r.diffs[key] == nil {
			r.diffs[key] = r.addQuestion(h, cmp.Or(check, new(call)), c)
		}
		h.latest = r.diffs[key]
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
		h.latest = r.add(c.about.URN, c.about.Type, c.line, func() Record { return Record{Flaw: errors.New("the log has no Diff of this resource")} })
	}
	h.latest.troubles = append(h.latest.troubles, trouble)
}

// addQuestion adds a Diff and the Check before it, or a Check that failed. The one that is missing is a zero call.
func (r logReader) addQuestion(h *history, check, diff *call) *Entry {
	last := diff
	if diff.Method == "" {
		last = check
	}
	return r.add(last.about.URN, last.about.Type, last.line, func() Record {
		s := recordOf(check, diff)
		s.Dynamic = r.dynamic[packageOf(validURN(last.about.URN, last.about.Type))]
		for _, c := range h.registrations {
			for _, message := range []json.RawMessage{c.Request, c.Response} {
				var registered struct{ Object map[string]any }
				_ = json.Unmarshal(message, &registered) // one that cannot be read has no marks
				marked, _ := valueOf(registered.Object)
				s.marked = append(s.marked, marked)
			}
		}
		if last == check {
			s.Outputs, s.guesses = s.Inputs, []string{"The log ends before the resource's Diff, so its state is taken to be its old inputs."}
		}
		switch {
		case s.Flaw != nil:
			s.Flaw = fmt.Errorf("line %d: %w", last.line, s.Flaw)
		case last.failed():
			s.Logged = &trace.Pulumi{Outcome: last.failure()}
		case s.Logged == nil:
			s.Troubles = []string{cmp.Or(last.trouble(), fmt.Sprintf("The Diff on line %d leaves the decision to the engine, which no bridge does.", last.line))}
		}
		return s
	})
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
			s.Flaw = errNoMessage // the library's error quotes the text
		}
	}
	read(check.Request, &checked)
	read(diff.Request, &request)
	read(diff.Response, &response)
	// The program's own inputs are those before the check, which adds defaults.
	for to, properties := range map[*scenario.Value]*structpb.Struct{
		&s.Inputs: cmp.Or(request.OldInputs, checked.Olds), &s.Outputs: request.Olds, &s.News: cmp.Or(checked.News, request.News),
	} {
		var err error
		*to, err = valueOf(properties.AsMap())
		s.Flaw = cmp.Or(s.Flaw, err)
	}
	s.ID, s.IgnoreChanges, s.Logged = request.Id, request.IgnoreChanges, logged(&response)
	return s
}

// logged returns nil for an answer that leaves the decision to the engine.
func logged(r *pulumirpc.DiffResponse) *trace.Pulumi {
	p := &trace.Pulumi{Summary: trace.Summary{Changed: r.Diffs, Replacing: r.Replaces, Stable: r.Stables, DeleteFirst: r.DeleteBeforeReplace}}
	kinds, replaces := map[string]scenario.DiffKind{}, len(r.Replaces) > 0
	for key, d := range r.DetailedDiff {
		kinds[key] = scenario.DiffKind(d.GetKind().String())
		replaces = replaces || kinds[key].Replaces()
	}
	if p.Diff = engine.Entries(kinds); !r.HasDetailedDiff && len(kinds) == 0 {
		p.Names = engine.Names(r.Diffs, r.Replaces)
	}
	switch {
	case r.Changes == pulumirpc.DiffResponse_DIFF_UNKNOWN:
		return nil
	case r.Changes == pulumirpc.DiffResponse_DIFF_NONE:
		p.Action = scenario.NoOp
	case replaces:
		p.Action = scenario.Replace
	default:
		p.Action = scenario.Update
	}
	return p
}
