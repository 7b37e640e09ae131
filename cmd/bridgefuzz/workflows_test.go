package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// actionlint checks their syntax. These are the ways in which they could be well formed, and fail on GitHub.
func TestTheWorkflowsSuitGitHubsRunners(t *testing.T) {
	firstOnNode24 := map[string]int{
		"actions/checkout": 5, "actions/setup-go": 6, "actions/cache/restore": 5, "actions/cache/save": 5,
		"actions/upload-artifact": 6, "actions/download-artifact": 7, "mamba-org/setup-micromamba": 3,
	}
	files, _ := filepath.Glob("../../.github/workflows/*.yml")
	if len(files) == 0 {
		t.Fatal("no workflow was found")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, use := range regexp.MustCompile(`uses: (\S+)@v(\d+)`).FindAllStringSubmatch(string(text), -1) {
			if major, _ := strconv.Atoi(use[2]); firstOnNode24[use[1]] == 0 || major < firstOnNode24[use[1]] {
				t.Errorf("%s: %s is not known to run on Node 24", file, use[0])
			}
		}
		for step := range strings.SplitSeq(string(text), "\n      - ") {
			if regexp.MustCompile(`(?s)^(run|id):.*make .*(newest|shard|join|compare)`).MatchString(step) &&
				!strings.Contains(step, "GOTOOLCHAIN: auto") {
				t.Errorf("%s: setup-go pins the toolchain, and this step builds another bridge:\n%s", file, step)
			}
			if strings.HasPrefix(step, "run: ${{ matrix.command }}") && !strings.Contains(step, "BRIDGEFUZZ_CHROMIUM: google-chrome") {
				t.Errorf("%s: the runner's chromium has no usable sandbox", file)
			}
		}
	}
}
