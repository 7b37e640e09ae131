package page

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
)

//go:embed testdata/worklist.js
var workListProbe string

func mailOf(id string) string {
	return "Subject: " + id + "\n\n-\tif a < b {\n+\tif é(\"</pre>\") {\n"
}

// workListPage is that of a search of real resources. The texts, sizes and effects of its patches are the test's own.
func workListPage(t *testing.T) string {
	t.Helper()
	crash := func(address string) reach.Hits {
		return reach.Hits{"given-name-created-twice": {Property: "no-crash", Symptom: "error", Address: address}}
	}
	update := func(address string) reach.Hits {
		return reach.Hits{"omitted-block-is-null": {Property: "same-action", Symptom: "spurious-update", Address: address}}
	}
	dir := t.TempDir()
	run := journal.Run{Counts: campaign.Counts{
		Cases: 9, Reached: map[string]int{"my_disk": 1},
		Known: map[string]int{
			"unwanted-replace": 4, "omitted-block-is-null": 3, "given-name-created-twice": 1, "flattened-empty-list": 2, "unknown-in-secret": 1,
		},
		Resources: map[string]map[string]bool{"omitted-block-is-null": {"my_disk": true, "my_odd_one": false}},
		Reach: reach.Survey{
			"static Framework": {"my_disk": update("my_disk.rule")},
			"dynamic SDKv2":    {"my_disk": update("my_disk.rule"), "my_key": crash("my_key.name")},
		},
	}}
	if err := run.Write(dir); err != nil {
		t.Fatal(err)
	}
	p, _ := render(t, request(t, dir))
	all, err := fixes.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for id, fix := range map[string]fixes.Fix{
		"unwanted-replace":         {Lines: 15, Effects: fixes.Effects{Default: fixes.Effect{Stacks: 9, Rewritten: 2}}},
		"omitted-block-is-null":    {Lines: 300, Effects: fixes.Effects{Default: fixes.Effect{Stacks: 9}}},
		"given-name-created-twice": {Lines: 40, Flag: &fixes.Flag{Variable: "SOME_FLAG"}},
	} {
		original := all[id]
		fix.ID, all[id] = id, &fix
		p.Findings[slices.IndexFunc(p.Findings, func(e *entry) bool { return e.ID == id })].Mail = []byte(mailOf(id))
		t.Cleanup(func() { all[id] = original })
	}
	markup, err := p.HTML()
	if err != nil {
		t.Fatal(err)
	}
	return string(markup)
}

func TestTheWorkListInChromium(t *testing.T) {
	testflag.Long(t)
	browser, markup := findChromium(t), workListPage(t)
	seen := observe[map[string]string](t, browser, markup, workListProbe, "")
	// Each entry goes by the first word of its id. "unknown" is an intended difference.
	want := map[string]string{
		"at first":     "given omitted unwanted flattened unknown",
		"order=harm":   "omitted unwanted flattened given unknown",
		"order=reach":  "omitted given unwanted flattened unknown",
		"order=size":   "unwanted given omitted flattened unknown",
		"order=risk":   "omitted unwanted given flattened unknown",
		"order=":       "given omitted unwanted flattened unknown",
		"reach=met":    "given omitted",
		"reach=static": "omitted",
		"size=20":      "unwanted",
		"size=100":     "given unwanted",

		"reach=static SDKv2":                  "",
		"reach=dynamic&harm=crash":            "given",
		"reach=met&harm=unwanted replacement": "",
		"harm=spurious change":                "omitted",
		"size=Infinity":                       "given omitted unwanted",
		"risk=needs an opt-in flag":           "given",
		"status=intended":                     "unknown",
		"text=unknown-in-secret":              "unknown",
		"text=changes stored state":           "unwanted",
		"text=my_disk.rule":                   "omitted",
		"text=my_odd_one":                     "omitted",
		"text=SOME_FLAG":                      "given",

		"row":           "spurious change: 1 static, 1 dynamic|300 lines|changes no stack",
		"row of none":   "none met|no patch",
		"patch":         mailOf("omitted-block-is-null"),
		"added":         "+\tif é(\"</pre>\") {\n",
		"saved as":      "omitted-block-is-null.patch",
		"saved":         mailOf("omitted-block-is-null"),
		"address":       "#finding-omitted-block-is-null?size=20",
		"at the legend": "#legend?size=20",
	}
	if diff := cmp.Diff(want, seen); diff != "" {
		t.Error(diff)
	}
	if strings.Contains(markup, "aws_") {
		t.Error("the page of a search has the built-in resources")
	}
	// A reload keeps the filter that hides the open entry.
	if got := observe[map[string]string](t, browser, markup, workListProbe, seen["address"])["at first"]; got != "unwanted" {
		t.Errorf("after a reload the page shows %q", got)
	}
}
