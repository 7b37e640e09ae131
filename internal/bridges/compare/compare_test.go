package compare_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/report/comparison"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const dyingPlayer = "dying-player"

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != dyingPlayer {
		os.Exit(m.Run())
	}
	_ = compare.Serve(fault{diff: func(*pulumirpc.DiffRequest, *pulumirpc.DiffResponse) error {
		go panic("planted")
		time.Sleep(time.Hour)
		return nil
	}}.bridge())
}

// A fault edits the real bridge's answers.
type fault struct {
	pulumirpc.ResourceProviderServer
	inputs, settings, read func(map[string]*structpb.Value)
	diff                   func(*pulumirpc.DiffRequest, *pulumirpc.DiffResponse) error
	readError              error
}

func (f fault) bridge() compare.Player {
	return &compare.Local{Engine: func(e *engine.Engine) {
		e.Wrap = func(server pulumirpc.ResourceProviderServer) pulumirpc.ResourceProviderServer {
			f.ResourceProviderServer = server
			return f
		}
	}}
}

func (f fault) Check(ctx context.Context, in *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	out, err := f.ResourceProviderServer.Check(ctx, in)
	if err == nil && f.inputs != nil && out.Inputs != nil {
		f.inputs(out.Inputs.Fields)
	}
	return out, err
}

func (f fault) CheckConfig(ctx context.Context, in *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	out, err := f.ResourceProviderServer.CheckConfig(ctx, in)
	if err == nil && f.settings != nil {
		f.settings(out.Inputs.Fields)
	}
	return out, err
}

func (f fault) DiffConfig(ctx context.Context, in *pulumirpc.DiffRequest) (*pulumirpc.DiffResponse, error) {
	if f.settings != nil && len(in.Olds.Fields) != len(in.News.Fields) {
		return &pulumirpc.DiffResponse{Changes: pulumirpc.DiffResponse_DIFF_SOME, Replaces: []string{"region"}}, nil
	}
	return f.ResourceProviderServer.DiffConfig(ctx, in)
}

func (f fault) Read(ctx context.Context, in *pulumirpc.ReadRequest) (*pulumirpc.ReadResponse, error) {
	out, err := f.ResourceProviderServer.Read(ctx, in)
	if err == nil && f.read != nil && in.Inputs.GetFields()["marked"] == nil {
		f.read(out.Properties.Fields)
	}
	return out, errors.Join(err, f.readError)
}

func (f fault) Diff(ctx context.Context, in *pulumirpc.DiffRequest) (*pulumirpc.DiffResponse, error) {
	out, err := f.ResourceProviderServer.Diff(ctx, in)
	if err == nil && f.diff != nil {
		err = f.diff(in, out)
	}
	return out, err
}

func setting(name string) func(map[string]*structpb.Value) {
	return func(fields map[string]*structpb.Value) { fields[name] = structpb.NewStringValue("planted") }
}

// updating shows an update, with no entry, where some input is as it looks for.
func updating(looksFor func(*structpb.Value) bool) fault {
	return fault{diff: func(in *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
		for name, v := range in.News.Fields {
			if name != "__defaults" && looksFor(v) {
				out.Changes = pulumirpc.DiffResponse_DIFF_SOME
			}
		}
		return nil
	}}
}

func isMap(v *structpb.Value) bool  { return v.GetStructValue() != nil }
func isList(v *structpb.Value) bool { return v.GetListValue() != nil }

var hiding = fault{diff: func(_ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
	out.Changes, out.DetailedDiff, out.Diffs = pulumirpc.DiffResponse_DIFF_NONE, nil, nil
	return nil
}}

const schema = `"schema": {
	"name":  {"type": "string", "optional": true},
	"zone":  {"type": "string", "optional": true, "force_new": true},
	"tags":  {"type": "map", "optional": true, "elem": {"type": "string"}},
	"ports": {"type": "list", "optional": true, "elem": {"type": "string"}}}`

func entry(t *testing.T, keys, steps string) corpus.Entry {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1, ` + keys + schema + `, "steps": [` + steps + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	return corpus.Entry{Name: "case.json", Case: c}
}

func applying(config string) string { return `{"op": "apply", "config": ` + config + `}` }

func run(t *testing.T, base, head compare.Player, given ...corpus.Entry) comparison.Report {
	t.Helper()
	r, err := compare.Comparison{Pairs: []compare.Pair{{Base: base, Head: head}}, Given: given}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return comparison.Report{Report: r, Base: "base", Head: "head", Given: len(given)}
}

func describe(causes []*compare.Cause) (all []string) {
	for _, c := range causes {
		all = append(all, fmt.Sprint(c.Kind, " ", c.Name(), " ", c.Traits))
	}
	return all
}

func expect(t *testing.T, causes []*compare.Cause, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, describe(causes)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func expectComment(t *testing.T, r comparison.Report, parts ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	text, err := r.Save(dir)
	for _, want := range parts {
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("no %q in (%v):\n%s", want, err, text)
		}
	}
	return dir
}

func TestEachPlantedFaultIsRed(t *testing.T) {
	named := applying(`{"name": "a"}`)
	rename := named + `, {"op": "plan", "config": {"name": "b"}}`
	failing := fault{diff: func(in *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) error {
		if in.OldInputs.Fields["marked"] == nil {
			return errors.New("planted")
		}
		return nil
	}, inputs: setting("marked")}
	hidingIfOld := fault{inputs: setting("marked"), diff: func(in *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
		if in.OldInputs.Fields["marked"] == nil {
			return hiding.diff(in, out)
		}
		return nil
	}}
	for name, tc := range map[string]struct {
		base, head  fault
		keys, steps string
		want        string
	}{
		"a hidden change": {head: hiding, steps: rename, want: "broke same-action/missed-change"},
		"a new default, with which the bridges create different things": {
			head: fault{inputs: setting("zone")}, steps: named, want: "broke-upgrade quiet-stack/replace",
		},
		"an update that Terraform agrees with":       {base: hiding, steps: rename, want: "broke-upgrade quiet-stack/update"},
		"an error only from the base's state":        {head: failing, steps: named, want: "broke-upgrade quiet-stack/error"},
		"a hidden change only from the base's state": {head: hidingIfOld, steps: rename, want: "broke-upgrade same-action/missed-change"},
		"a refresh that misreads the base's state": {
			head:  fault{inputs: setting("marked"), read: setting("zone")},
			steps: named + `, {"op": "refresh"}, {"op": "plan", "config": {"name": "a"}}`, want: "broke-upgrade quiet-stack/replace",
		},
		"settings that replace the provider": {
			head: fault{settings: setting("region")}, keys: `"provider": {"region": {"type": "string", "optional": true}}, `,
			steps: named, want: "broke-upgrade quiet-stack/replace",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := describe(run(t, tc.base.bridge(), tc.head.bridge(), entry(t, tc.keys, tc.steps)).Breaks())
			if !slices.ContainsFunc(got, func(cause string) bool { return strings.HasPrefix(cause, tc.want) }) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestWhatAFixUncoversIsNoBreakButAFaultBesideItIs(t *testing.T) {
	failing := func(when func(*pulumirpc.DiffRequest) bool, how func() error) fault {
		return fault{diff: func(in *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) error {
			if when(in) {
				return how()
			}
			return nil
		}}
	}
	isRenamed := func(in *pulumirpc.DiffRequest) bool { return in.News.Fields["name"].GetStringValue() == "b" }
	fail, crash := func() error { return errors.New("planted") }, func() error { panic("planted") }
	plan := func(name string) string { return `{"op": "plan", "config": {"name": "` + name + `"}}` }
	named := applying(`{"name": "a"}`) + ", "
	for name, tc := range map[string]struct {
		base, harmless, harmful fault
		steps, want             string
	}{
		"a plan that the base fails": {
			base: failing(isRenamed, fail), harmless: failing(isRenamed, crash),
			harmful: failing(func(in *pulumirpc.DiffRequest) bool { return in.News.Fields["name"].GetStringValue() != "a" }, crash),
			steps:   named + plan("b") + ", " + plan("c"), want: "broke no-crash/panic",
		},
		"drift that the base fails to read": {
			base: fault{readError: fail()}, harmful: fault{read: setting("zone")},
			steps: named + `{"op": "drift", "remote": {"name": "b"}}, {"op": "refresh"}, ` + plan("a"), want: "broke-upgrade quiet-stack/replace",
		},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, run(t, tc.base.bridge(), tc.harmless.bridge(), entry(t, "", tc.steps)).Breaks())
			got := describe(run(t, tc.base.bridge(), tc.harmful.bridge(), entry(t, "", tc.steps)).Breaks())
			if !slices.ContainsFunc(got, func(cause string) bool { return strings.HasPrefix(cause, tc.want) }) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestAFixAloneBreaksNothing(t *testing.T) {
	witness := entry(t, `"finding": {"id": "maps", "property": "converges", "symptom": "never-settles"}, `, applying(`{"tags": {"a": "a"}}`))
	r := run(t, updating(isMap).bridge(), fault{}.bridge(), witness)
	expect(t, r.Breaks())
	expectComment(t, r, "fixes cases, and breaks none", "| converges/never-settles | 1 | maps | fixed/")
}

func TestTheReportHasARowForEachCauseAndItsFilesReplay(t *testing.T) {
	head := updating(func(v *structpb.Value) bool { return isMap(v) || isList(v) })
	tags, ports := entry(t, "", applying(`{"tags": {"a": "a"}, "name": "<b>"}`)), entry(t, "", applying(`{"ports": ["a"]}`))
	r := run(t, fault{}.bridge(), head.bridge(), tags, ports, tags, entry(t, "", applying(`{"name": "a"}`)))
	dir := expectComment(t, r, "for 2 causes", "the very same in 1.", "| map | quiet-stack/update (2)<br>converges/never-settles (2) |")
	files, _ := filepath.Glob(filepath.Join(dir, "broke-upgrade", "*.json"))
	if len(files) != 4 {
		t.Fatalf("want each cause's case, and the one that starts with its state: %q", files)
	}
	story, err := os.ReadFile(strings.TrimSuffix(files[1], ".json") + ".txt")
	if want := "The plan that follows:\n  Terraform: no-op | Pulumi: update"; !strings.Contains(string(story), want) {
		t.Errorf("no %q in (%v):\n%s", want, err, story)
	}
	for _, file := range files {
		c, err := scenario.ReadFile(file)
		if err != nil || len(c.Schema) != 1 || len(run(t, fault{}.bridge(), head.bridge(), corpus.Entry{Case: c}).Breaks()) == 0 {
			t.Errorf("%s is not shrunk, or shows nothing: %v", file, err)
		}
	}
}

func TestAnAcceptedCaseCoversItsCauseAndNothingElse(t *testing.T) {
	accept := func(symptom string) corpus.Entry {
		c, err := scenario.Decode([]byte(`{"version": 1, "saved_for": "` + symptom + `", "accepted": "on | purpose",
			"schema": {"a": {"type": "map", "optional": true, "elem": {"type": "string"}}}, "steps": [` + applying(`{"a": {"a": "a"}}`) + `]}`))
		if err != nil {
			t.Fatal(err)
		}
		return corpus.Entry{Name: symptom, Case: c}
	}
	given := []corpus.Entry{
		accept("quiet-stack/update"), accept("converges/never-settles"), accept("quiet-stack/replace"),
		entry(t, "", applying(`{"tags": {"x": "Y", "z": ""}, "ports": ["a"], "name": "a"}`)),
	}
	r := run(t, fault{}.bridge(), updating(isMap).bridge(), given...)
	expect(t, r.Breaks())
	expectComment(t, r, "breaks only what is accepted", `| quiet-stack/update | 4 | on \| purpose |`,
		"no longer needed\n\n| case |\n| --- |\n| quiet-stack/replace |\n")

	// The second cause shows only in a case that has the accepted one too, and with the same symptoms.
	for _, second := range []func(*structpb.Value) bool{isList, func(v *structpb.Value) bool { return v.GetStringValue() != "" }} {
		r = run(t, fault{}.bridge(), updating(func(v *structpb.Value) bool { return isMap(v) || second(v) }).bridge(), given...)
		if got := r.Breaks(); len(got) != 2 || slices.Contains(got[0].Traits, "map") {
			t.Errorf("got %q", describe(got))
		}
	}

	r = run(t, fault{}.bridge(), updating(isMap).bridge(), given[1:]...)
	expect(t, r.Breaks(), "broke-upgrade quiet-stack/update [map]")

	_, err := compare.Comparison{Given: []corpus.Entry{entry(t, `"accepted": "why", `, applying(`{}`))}}.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), `case.json: $.accepted: it needs the key "saved_for"`) {
		t.Errorf("got %v", err)
	}
}

func sometimes(oneIn int, seed uint64) compare.Player {
	random := rand.New(rand.NewPCG(seed, 0))
	return updating(func(v *structpb.Value) bool { return isMap(v) && random.IntN(oneIn) == 0 }).bridge()
}

func TestChanceIsNoDifferenceButARareFaultIs(t *testing.T) {
	given := slices.Repeat([]corpus.Entry{entry(t, "", applying(`{"tags": {"a": "a"}}`))}, 20)
	for _, oneIn := range []int{2, 8} {
		r := run(t, sometimes(oneIn, 1), sometimes(oneIn, 2), given...)
		expect(t, r.Causes)
		expectComment(t, r, "no difference\n", "differences down to chance.")
	}
	if len(run(t, fault{}.bridge(), sometimes(2, 1), given[:5]...).Breaks()) == 0 {
		t.Error("nothing is broken")
	}
}

func TestADeathIsABreak(t *testing.T) {
	testflag.Long(t)
	head := new(compare.Process)
	head.Command = []string{os.Args[0], dyingPlayer}
	defer head.Stop()
	e := entry(t, "", applying(`{}`))
	e.Case.Schema = scenario.Schema{} // each attempt to shrink would cost a process
	r := run(t, fault{}.bridge(), head, e)
	expect(t, r.Breaks(), "broke no-crash/death []")
	expectComment(t, r, "panic: planted")
}

func TestACaseThatIsNotComparedIsNoPass(t *testing.T) {
	pair := compare.Pair{Base: fault{}.bridge(), Head: fault{}.bridge(), Limit: time.Nanosecond}
	r, err := compare.Comparison{Pairs: []compare.Pair{pair}, Given: []corpus.Entry{entry(t, "", applying(`{}`))}}.Run(t.Context())
	whole := comparison.Report{Report: r, Given: 1}
	if err != nil || whole.Incomplete() == nil {
		t.Errorf("got %v, %+v", err, r)
	}
	expectComment(t, whole, "the comparison is incomplete", "| case.json: the case was not judged within the limit")
}

// A bridge that goes on from its own stack must do just what it did, or a handover loses something.
func TestAHandoverLosesNothing(t *testing.T) {
	player, handovers, other := new(compare.Local), 0, 0
	for i := range 40 {
		c := gen.Search{}.FromSeed(1, i)
		request := compare.Request{Case: c.Encode(), ExtraPlans: true}
		own, err := player.Play(t.Context(), request)
		for _, h := range own.Handovers() {
			var next compare.Run
			request.From, handovers = &h, handovers+1
			if next, err = player.Play(t.Context(), request); err != nil {
				break
			}
			for j := h.Step + 1; j < len(c.Steps); j++ {
				if !next.Steps[j].Pulumi.Repeats(own.Steps[j].Pulumi) {
					t.Logf("case %d, from step %d: step %d differs", i, h.Step, j)
					other++
					break
				}
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if handovers < 40 || other > 2 { // the SDK and the bridge answer a few cases differently from run to run
		t.Errorf("%d of %d handovers change what follows", other, handovers)
	}
}

func BenchmarkCompare(b *testing.B) {
	_, err := compare.Comparison{
		Pairs: []compare.Pair{{Base: new(compare.Local), Head: new(compare.Local)}}, Generated: b.N,
		Generate: func(i int) *scenario.Case { return gen.Search{}.FromSeed(1, i) },
	}.Run(b.Context())
	if err != nil {
		b.Fatal(err)
	}
}
