package page

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestCorpus(t *testing.T) {
	testflag.Long(t)
	r := request(t)
	p, markup := render(t, r)
	findings, differences := catalogue.Of(r.Known)
	if p.Known != len(findings) || len(p.Differences) != len(differences) || p.New+len(p.Passing)+len(p.Problems) > 0 {
		t.Errorf("%d known, %d differences, %d new, %d passing, problems %v", p.Known, len(p.Differences), p.New, len(p.Passing), p.Problems)
	}
	if !slices.IsSortedFunc(p.Findings, func(a, b *entry) int { return catalogue.ByRank(a.Entry, b.Entry) }) {
		t.Error("the findings are not in the order of the work list")
	}
	for _, e := range p.Findings {
		wantReplayable(t, e)
		wantItsPointShown(t, e)
		if (e.Patch() != nil) != strings.Contains(string(e.Mail), "\nFix-Id: "+e.ID+"\n") {
			t.Errorf("%s has the patch %.200q", e.ID, e.Mail)
		}
	}
	wantText(t, markup, "There is no run to plot", "1 further witness", "Intended differences", "Terraform: replace", "Pulumi: replace")
	if strings.Contains(markup, "<svg") {
		t.Error("there is a plot")
	}
}

// wantReplayable checks that a built-in witness's command names a file of the repository, and that its download is that case.
func wantReplayable(t *testing.T, e *entry) {
	t.Helper()
	for _, s := range e.Cases {
		c, err := scenario.ReadFile(filepath.Join("../../..", strings.TrimPrefix(s.Command, "bin/bridgefuzz replay ")))
		if err != nil {
			t.Fatal(err)
		}
		if store.Hash(download(t, s)) != store.Hash(c) || s.HasStandIns {
			t.Errorf("%s: the download is another case", s.File)
		}
	}
	opening := e.Cases[0].Steps
	if !slices.ContainsFunc(opening, func(s step) bool {
		return strings.Contains(strings.Join(s.Violations, " "), e.worst.Property+" ("+e.worst.Symptom)
	}) && e.worst.Property != "repeatable" {
		t.Errorf("%s opens on a witness that does not show its harm", e.Name)
	}
}

// wantItsPointShown checks that what each violation rests on can be seen in its step.
func wantItsPointShown(t *testing.T, e *entry) {
	t.Helper()
	for _, told := range e.Cases {
		for _, s := range told.Steps {
			said, shown := strings.Join(s.Violations, " "), fmt.Sprint(s.Exhibits)
			excused := said != "" && strings.Contains(strings.Join(s.Notes, " "), "Terraform does the same")
			if excused && told == e.Cases[0] || strings.Contains(said, "from null to null") {
				t.Errorf("%s says %q and %q", told.File, s.Violations, s.Notes)
			}
			if s.Crashed && !strings.Contains(shown, "Pulumi: error") && !strings.Contains(shown, "warning: ") {
				t.Errorf("%s does not show the answer that crashes: %s", told.File, shown)
			}
			for _, exhibit := range s.Exhibits {
				for lines := range slices.Chunk(slices.Collect(strings.Lines(exhibit.Difference)), 2) {
					if lines[0][1:] == lines[1][1:] && !strings.Contains(lines[0], "[secret]") {
						t.Errorf("%s shows two equal lines: %q", told.File, lines)
					}
				}
			}
		}
	}
}

func TestTheLegendHasEveryWordOfACase(t *testing.T) {
	_, markup := render(t, request(t, folder(t, map[string]string{"a.json": harmless("a", "")})))
	_, legend, _ := strings.Cut(markup, `<section id="legend">`)
	words := []string{"apply", "plan", "drift", "refresh", "import", "state", "upgrade"}
	for _, setting := range scenario.Settings() {
		word, _, _ := strings.Cut(setting.Key, ".")
		words = append(words, word)
	}
	for _, word := range words {
		if !strings.Contains(legend, "<code>"+word+"</code>") {
			t.Errorf("the legend lacks %s", word)
		}
	}
	wantText(t, legend, "the clouds Each tool has")
}

func TestAnOldRecordNamesItsOwnResources(t *testing.T) {
	dir := t.TempDir()
	record := `{"version": 1, "seed": 3, "bridge": "v1", "finished": true, "cases": 2,
		"known": {"decomposed-text": 2}, "reached": {"my_disk": 2},
		"resources": {"decomposed-text": {"my_disk": true}}, "examples": {"decomposed-text": "my_disk.name"}}`
	err := errors.Join(os.Mkdir(filepath.Join(dir, ".runs"), 0o777), os.WriteFile(filepath.Join(dir, ".runs/old.run"), []byte(record), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	p, markup := render(t, request(t, dir))
	if e := p.Findings[0]; e.ID != "state-not-normalized" || e.Reach != nil {
		t.Errorf("it is listed as %s, with the reach %v", e.ID, e.Reach)
	}
	wantText(t, markup, "are from this search", "hit, but not counted: 1my_disk")
}

func download(t *testing.T, s *story) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode(s.Download)
	if err != nil {
		t.Fatalf("%s: %v", s.File, err)
	}
	return c
}

func TestRuns(t *testing.T) {
	const saved = `"note": "Breaks expect (pulumi-action) on bridge v1.",`
	dir := folder(t, map[string]string{
		"a.json": failing("a", saved), "copy.json": failing("a", `"title": "Again",`), "mended.json": harmless("b", saved),
	})
	r := request(t, dir, dir)
	findings, differences := catalogue.Of(r.Known)
	renamed := findings[slices.IndexFunc(findings, func(e catalogue.Entry) bool { return len(e.Formerly) > 0 })]
	for _, run := range []journal.Run{
		{Seed: 1, Finished: true, Counts: campaign.Counts{
			Cases: 1000, Invalid: 7, Actions: map[scenario.Action]int{scenario.Update: 2500},
			Known:    map[string]int{renamed.Formerly[0]: 3, differences[0].ID: 9},
			FirstHit: map[string]int{renamed.Formerly[0]: 199},
			Tried:    tried.Counts{{Shape: "scalar, at the top", Edit: "set"}: 1234},
		}},
		{
			Seed: 2, Failures: []journal.Failure{{File: "copy.json", Index: 499}, {File: "removed.json"}, {File: "mended.json"}},
			Counts: campaign.Counts{Cases: 1000, Known: map[string]int{renamed.ID: 2, "stranger": 1}, FirstHit: map[string]int{"stranger": 799}},
		},
	} {
		run.Bridge = "v1"
		if err := run.Write(dir); err != nil {
			t.Fatal(err)
		}
	}
	p, markup := render(t, r)
	wantText(t, markup,
		"new failures1 known findings hit2 cases2,000 cases judged2,000 comparisons2,500 invalid cases7",
		"2 runs (1 unfinished) on bridge v1, with seeds 1, 2.", "5 hits", "harm not known", "Intended differences 1",
		"This saved failure no longer fails", "bridgefuzz replay "+filepath.Join(dir, "a.json"),
		`Terraform: update + a: "x" Pulumi: update + a: "x" (ADD)`, "cases checked", "1.2k")
	want := []curve{{"M0 100H10.00V66.67H75.00V33.33H90.00V0.00H100", 3}, {"M0 100H75.00V66.67H100", 1}}
	if diff := cmp.Diff(want, []curve{p.Search.Plot.All, p.Search.Plot.New}); diff != "" {
		t.Error(diff)
	}
	v2, framework := p.Maps[0], p.Maps[1]
	if v2.Gaps != v2.Possible-1 || framework.Gaps != framework.Possible || v2.Possible >= len(v2.Rows)*len(v2.Edits) {
		t.Errorf("gaps: %d of %d, and %d of %d", v2.Gaps, v2.Possible, framework.Gaps, framework.Possible)
	}
}

func TestWitnessesAmongFiles(t *testing.T) {
	finding := func(id, keys string) string {
		return `"finding": {"id": "` + id + `", "property": "expect", "symptom": "pulumi-action", "when": "true"` + keys + `},`
	}
	witness, err := scenario.ReadFile("../../../corpus/findings/replace-without-cause.json")
	if err != nil {
		t.Fatal(err)
	}
	witness.Finding = nil
	p, markup := render(t, request(t, folder(t, map[string]string{
		"1.json": failing("a", finding("mine", "")),
		"2.json": failing("b", `"title": "Mine", "source": "https://example.com/1",`+
			finding("mine", ", \"cause\": \"See `Diff`, not `this.\"")),
		"3.json":       harmless("c", finding("gone", "")),
		"covered.json": string(witness.Encode()),
	})))
	if p.New != 0 || p.Known != 3 || p.Fixed != 1 {
		t.Errorf("%d new, %d known, %d fixed", p.New, p.Known, p.Fixed)
	}
	wantText(t, markup, "Mine mine SDKv2", "1 further witness", "fixed on this bridge gone", "explains 1 file")
	for _, want := range []string{"See <code>Diff</code>, not `this.", `<a href="https://example.com/1"`} {
		if !strings.Contains(markup, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestFatalCasesStayOutOfThisProcess(t *testing.T) {
	r := request(t, folder(t, map[string]string{
		"1.json": harmless("dies", ""), "2.json": harmless("hangs", ""), "4.json": harmless("slow", ""),
		"3.json": harmless("died_once", `"note": "Breaks no-crash (death) on bridge v1.",`),
	}))
	r.Worker = fakeWorker(func(_ context.Context, c *scenario.Case) campaign.Outcome {
		switch c.Schema.Names()[0] {
		case "dies":
			return campaign.Outcome{Violations: []trace.Violation{{Property: "no-crash", Symptom: "death", Step: worker.NoStep, Message: "it died"}}}
		case "hangs":
			return campaign.Outcome{Violations: []trace.Violation{{Property: "no-crash", Symptom: "hang", Step: worker.NoStep, Message: "it hung"}}}
		case "slow":
			return campaign.Outcome{NotJudged: campaign.NotJudged{TooSlow: true, Unjudged: "out of time"}}
		default:
			return campaign.Outcome{}
		}
	})
	_, markup := render(t, r)
	wantText(t, markup, "2.json SDKv2 crash", "no-crash (death): it died", "it hung",
		"4.json: out of time", `plan {"hangs": "x"}`, "no longer fails")
	if strings.Contains(markup, "Terraform: update") {
		t.Error("a case was played in this process")
	}
}

func TestInterruption(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	r := request(t)
	r.Worker = fakeWorker(func(context.Context, *scenario.Case) campaign.Outcome {
		interrupt()
		return campaign.Outcome{NotJudged: campaign.NotJudged{Interrupted: true}}
	})
	if _, err := Build(ctx, r); !errors.Is(err, errInterrupted) {
		t.Errorf("got %v", err)
	}
}

func TestSecretsStayOut(t *testing.T) {
	p, markup := render(t, request(t, "testdata/secrets.json"))
	if len(p.Problems) > 0 {
		t.Fatal(p.Problems)
	}
	_, body, _ := strings.Cut(strings.ToLower(markup), "<body>") // the hashes in the head could spell anything
	saved := strings.ToLower(string(download(t, p.Findings[0].Cases[0]).Encode()))
	body = regexp.MustCompile(`base64,[^"]*`).ReplaceAllString(body, "")
	for _, secret := range []string{"hunter", "qz", "987"} {
		if strings.Contains(body+saved, secret) {
			t.Errorf("the page has %q", secret)
		}
	}
	wantText(t, markup, `"public"`, "~ pin: [secret] => [secret]", "each secret has a stand-in")
}

func TestSaveKeepsASymbolicLink(t *testing.T) {
	dir := folder(t, map[string]string{"page.html": "<!doctype html>old"})
	link := filepath.Join(dir, "link.html")
	if err := errors.Join(os.Symlink("page.html", link), Save(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if data, err := os.ReadFile(filepath.Join(dir, "page.html")); string(data) != "new" {
		t.Errorf("got %q, %v", data, err)
	}
}
