package report_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func run(t *testing.T, text string, tamper ...func(*props.Result)) report.Report {
	t.Helper()
	c, err := scenario.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	result, err := check.Checker{}.Check(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range tamper {
		change(result)
	}
	return report.Of(c, result)
}

func full(t *testing.T, r report.Report, wanted ...string) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteFull(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range wanted {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in:\n%s", want, &text)
		}
	}
	return text.String()
}

// withOtherCloud makes it seem that the last step left Pulumi's cloud as the first one did.
func withOtherCloud(r *props.Result) {
	last := len(r.Steps) - 1
	r.Steps[last].Pulumi.Cloud = r.Steps[0].Pulumi.Cloud
	r.Violations = []trace.Violation{{Property: "same-cloud", Step: last}}
}

func TestSecretsAreMasked(t *testing.T) {
	r := run(t, `{"version": 1,
		"schema": {
			"plain": {"type": "string", "optional": true},
			"marked": {"type": "map", "optional": true},
			"login": {"type": "list", "optional": true, "block": {"password": {"type": "string", "optional": true, "sensitive": true}}}},
		"steps": [
			{"op": "apply", "config": {"plain": "seen1", "marked": {"$secret": {"k": "hush1"}}, "login": [{"password": "hush2"}]}},
			{"op": "drift", "remote": {"plain": null, "login": [{"password": "hush5"}]}},
			{"op": "apply", "config": {"plain": "seen2", "marked": {"$secret": {"k": "hush3"}}, "login": [{"password": "hush4"}]}}]}`,
		withOtherCloud)
	text := full(t, r, `drift {"login": [{"password": [secret]}], "plain": null}`,
		`~ plain: "seen1" => "seen2"`, `~ login[0].password: [secret] => [secret]`, `~ marked["secret-6"]: [secret] => [secret]`)
	if strings.Contains(text, "hush") {
		t.Errorf("a secret shows:\n%s", text)
	}
}

func TestCloudsThatDifferAreCompared(t *testing.T) {
	r := run(t, `{"version": 1, "schema": {"size": {"type": "string", "optional": true}},
		"steps": [{"op": "apply", "config": {"size": "small"}}, {"op": "apply", "config": {"size": "large"}}]}`, withOtherCloud)
	_, clouds, _ := strings.Cut(full(t, r), "The clouds (-Terraform +Pulumi):")
	if large, small := strings.Index(clouds, "large"), strings.Index(clouds, "small"); large < 0 || small < large {
		t.Errorf("want Terraform's value, then Pulumi's:\n%s", clouds)
	}
}

func TestAReplacementShowsItsCauseAndTheToolsOwnText(t *testing.T) {
	r := run(t, `{"version": 1, "schema": {"zone": {"type": "string", "optional": true, "force_new": true}},
		"steps": [{"op": "apply", "config": {"zone": "a"}}, {"op": "plan", "config": {"zone": {"$unknown": true}}}]}`)
	r.Result.Steps[1].Terraform.Text, r.Result.Steps[1].Pulumi.Text = "must be replaced\n", "+-1 to replace\n"
	full(t, r, `~ zone: "a" => [unknown]  (forces replacement) | ~ zone: "a" => [unknown]  (UPDATE_REPLACE)`,
		"Terraform printed:\n      must be replaced\n", "Pulumi printed:\n      +-1 to replace\n")
}

func TestControlCharactersAreSpelledOut(t *testing.T) {
	r := run(t, `{"version": 1, "title": "a\u001b[2Jb\u009bc\u202ed\nFAIL", "schema": {"tags": {"type": "map", "optional": true}},
		"steps": [{"op": "apply", "config": {"tags": {"a": "b"}}}, {"op": "plan", "config": {"tags": {"\u001b[1m\u007f": "\u009b"}}}]}`)
	r.File = "\x1b]0;title\a\u009b.json"
	if text := full(t, r, `a\u001b[2Jb\u009bc\u202ed FAIL`); strings.ContainsAny(text, "\x1b\a\x7f\u009b\u202e") {
		t.Errorf("a control character got through: %q", text)
	}

	var line strings.Builder
	var read struct{ Case string }
	if err := r.WriteJSON(report.Printable(&line)); err != nil {
		t.Fatal(err)
	}
	err := json.Unmarshal([]byte(line.String()), &read)
	if err != nil || read.Case != r.File || strings.ContainsAny(line.String(), "\x7f\u009b") {
		t.Errorf("%q reads as %q, %v", &line, read.Case, err)
	}
}

func TestDecomposedTextLooksDifferent(t *testing.T) {
	full(t, run(t, `{"version": 1, "schema": {"name": {"type": "string", "optional": true}},
		"steps": [{"op": "apply", "config": {"name": "\u00e9"}}, {"op": "plan", "config": {"name": "e\u0301"}}]}`), `"é"`, `"e\u0301"`)
}

func witness(t *testing.T, name string) report.Report {
	t.Helper()
	text, err := os.ReadFile("../../corpus/findings/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return run(t, string(text))
}

func TestAWitnessShowsItsPoint(t *testing.T) {
	full(t, witness(t, "stale-delta-fails"), "What Pulumi's stack holds:", `{"__pulumi_raw_state_delta": {"obj":`)
	full(t, witness(t, "null-entry-dropped"), `.a: {"a": null}`, `.a: {}`)
	_, extra, _ := strings.Cut(full(t, witness(t, "sdk-panics-on-nested-set")), "The plan that follows:")
	if !strings.Contains(extra, "Pulumi: error") {
		t.Errorf("the plan that panics is not shown:\n%s", extra)
	}
}

func TestAStoredSecretIsMasked(t *testing.T) {
	text := full(t, run(t, `{"version": 1,
		"schema": {"pass_word": {"type": "string", "optional": true, "sensitive": true},
			"pin": {"type": "int", "optional": true, "sensitive": true}},
		"steps": [
			{"op": "state", "values": {"pass_word": "hush1", "pin": 987},
				"pulumi": {"inputs": {"passWord": "hush2", "pin": 986}, "outputs": {"passWord": "hush1", "pin": 987}}},
			{"op": "plan", "config": {}}]}`), "What Pulumi's stack holds:")
	if strings.Contains(text, "hush") || strings.Contains(text, "98") {
		t.Errorf("a secret shows:\n%s", text)
	}
}

func TestAdviceHasATestedWorkaroundOrNone(t *testing.T) {
	for id, want := range map[string]string{
		"omitted-block-is-null": "Workaround: Give the nested block as an empty list.", "hidden-change": "Workaround: None is known.",
	} {
		r := witness(t, id)
		r.Result.Violations[0].Findings = []string{id}
		full(t, r, want)
	}
}
