package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/upgrades"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// upgradeComment returns the Markdown for that many resources, each with a cause of its number.
func upgradeComment(t *testing.T, resources int, cause func(int) upgrades.Cause) string {
	t.Helper()
	var out strings.Builder
	u := report.Upgrade{Check: upgrades.Check{Old: &upgrades.Release{Name: "a"}, New: &upgrades.Release{Name: "b"}}, To: &out, Markdown: true}
	c := &scenario.Case{
		Schema: scenario.Schema{"disk_size": {Type: scenario.TypeInt, Optional: true}},
		Steps:  []scenario.Step{{Op: scenario.Apply, Config: scenario.Object(map[string]scenario.Value{"disk_size": scenario.Int(1)})}},
	}
	for i := range resources {
		o := upgrades.Outcome{Resource: fmt.Sprint("r", i), Changes: []upgrades.Change{{Cause: cause(i), Refresh: upgrades.Stays, Case: c}}}
		if err := u.Add(o, []string{fmt.Sprintf("/home/someone/out/r%d.json", i)}); err != nil {
			t.Fatal(err)
		}
	}
	if err := u.Finish(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnUpgradeHasARowForEachCauseWithTheWorstFirst(t *testing.T) {
	got := upgradeComment(t, 38, func(i int) upgrades.Cause {
		if i == 37 {
			return upgrades.Cause{Terraform: scenario.Replace, Pulumi: scenario.Replace, Why: "rare | <b>"}
		}
		return upgrades.Cause{Terraform: scenario.Update, Pulumi: scenario.Update, Why: "common"}
	})
	want := `| rare \| \<b\> | replace | replace | does not clear it | r37 | {"diskSize": 1} in r37.json |
| common | update | update | does not clear it | r0, r1, r2 and 34 more | {"diskSize": 1} in r0.json |
`
	if !strings.HasSuffix(got, "--- |\n"+want) || !strings.Contains(got, "38 update, are replaced or fail, for 2 causes") {
		t.Errorf("got\n%s", got)
	}
}

func TestAnUpgradeFitsACommentAndSaysWhatItLeavesOut(t *testing.T) {
	got := upgradeComment(t, 2000, func(i int) upgrades.Cause {
		return upgrades.Cause{Terraform: scenario.Error, Pulumi: scenario.Error, Why: fmt.Sprint(i, strings.Repeat("_", 100*i))}
	})
	left := fmt.Sprintf("no room for %d more lines", 2000-strings.Count(got, ".json |"))
	if len(got) > 65_536 || !strings.Contains(got, left) {
		t.Errorf("got %d bytes, which end in %q, want %q", len(got), got[len(got)-100:], left)
	}
}
