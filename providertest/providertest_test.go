package providertest_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/kballard/go-shellquote"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/providertest"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A test that must fail runs in a process of its own. This variable tells it what to get wrong.
const mistakeVariable = "PROVIDERTEST_MISTAKE"

// authorsTest has a name that is no safe path, pattern or shell word.
const authorsTest = "TestAsAuthor/../it's($x)"

func TestAsAuthor(t *testing.T) {
	mistake := os.Getenv(mistakeVariable)
	if mistake == "" {
		t.Skip("other tests run this one")
	}
	bucket, regions := resourceBucket(), providertest.Values("region", "north-1", "south-2")
	options := []providertest.Option{providertest.Cases(8), regions}
	switch mistake {
	case "planted fault":
		neverCold := func(v resource.PropertyValue) (resource.PropertyValue, error) {
			if v.IsString() {
				v = resource.NewStringProperty("HOT")
			}
			return v, nil
		}
		fields := map[string]*tfbridge.SchemaInfo{"class": {Transform: neverCold}}
		options = append(options, providertest.Overrides(&tfbridge.ResourceInfo{Fields: fields}))
	case "known bug":
		leaf := &schema.Resource{Schema: map[string]*schema.Schema{"all": {Type: schema.TypeBool, Optional: true}}}
		rule := &schema.Resource{Schema: map[string]*schema.Schema{"allow": {Type: schema.TypeSet, Optional: true, Elem: leaf}}}
		bucket.Schema["rule"] = &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: rule}
		options = append(options, providertest.Cases(40))
	case "no values":
		options = options[:1]
	case "no meta":
		bucket.CustomizeDiff = func(_ context.Context, _ *schema.ResourceDiff, meta any) error { return errors.New(meta.(string)) }
	case "unsteady hash":
		calls := 0
		bucket.Schema["readers"].Optional, bucket.Schema["readers"].Required, bucket.Schema["readers"].MinItems = false, true, 1
		bucket.Schema["readers"].Set = func(any) int { calls++; return calls / 100 }
	case "unknown field":
		options = append(options, providertest.Values("regoin", "a"))
	case "wrong type":
		options = append(options, providertest.Values("readers", 1))
	case "invalid value":
		options = append(options, providertest.Values("class", "WARM"))
	case "unknown override":
		options = append(options, providertest.Overrides(&tfbridge.ResourceInfo{Fields: map[string]*tfbridge.SchemaInfo{"gone": {}}}))
	case "nil resource":
		bucket = nil
	}
	t.Run(strings.TrimPrefix(authorsTest, "TestAsAuthor/"), func(t *testing.T) { providertest.Run(t, bucket, options...) })
}

// goTest runs tests of this program in dir, and demands a result and some output.
func goTest(t *testing.T, dir, mistake, pattern string, wantPass bool, wantOutput string) string {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), program, "-test.v", "-test.run", pattern)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), mistakeVariable+"="+mistake, "BRIDGEFUZZ_SEED=", "BRIDGEFUZZ_CASES=")
	output, err := cmd.CombinedOutput()
	if (err == nil) != wantPass || !regexp.MustCompile(wantOutput).Match(output) {
		t.Fatalf("want passing to be %t and output like %q, got %v:\n%s", wantPass, wantOutput, err, output)
	}
	return string(output)
}

func TestAPlantedFaultIsCaughtShrunkSavedAndReplayed(t *testing.T) {
	dir := t.TempDir()
	output := goTest(t, dir, "planted fault", "TestAsAuthor", false, `same-cloud`)
	saved := regexp.MustCompile(`Saved as (testdata/bridgefuzz/TestAsAuthor/\S+/same-cloud\S+)\. To run it again: (.*)`)
	found := saved.FindStringSubmatch(output)
	if found == nil {
		t.Fatalf("no case was saved:\n%s", output)
	}
	file := filepath.Join(dir, found[1])
	c, err := scenario.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Steps) != 1 || strings.Join(c.Schema.Names(), " ") != "bucket class region" || c.Steps[0].Config.Get("class").Text() != "COLD" {
		t.Errorf("the case is not the smallest:\n%s", c.Encode())
	}
	command, err := shellquote.Split(found[2])
	if err != nil {
		t.Fatal(err)
	}
	only := command[len(command)-1]
	if output := goTest(t, dir, "planted fault", only, false, `--- FAIL: \S+/same-cloud`); strings.Contains(output, "/search") {
		t.Errorf("the replay searched too:\n%s", output)
	}
	goTest(t, dir, "none", only, true, `--- PASS: \S+/same-cloud`)

	// As a finding, the case passes for as long as the fault is there.
	symptom := regexp.MustCompile(`same-cloud \((\S+)\)`).FindStringSubmatch(c.Note)[1]
	c.Finding = &scenario.Finding{ID: "never-cold", Property: "same-cloud", Symptom: symptom, When: `message contains "COLD"`}
	if err := os.WriteFile(file, c.Encode(), 0o666); err != nil {
		t.Fatal(err)
	}
	goTest(t, dir, "planted fault", only, true, `--- PASS: \S+/same-cloud`)
	goTest(t, dir, "none", only, false, `no longer shows its finding`)
}

func TestABugThatTheOutlineShowsTooIsPassedOver(t *testing.T) {
	goTest(t, t.TempDir(), "known bug", "TestAsAuthor", true, `Passed over: .*(hidden-change|whole-set-update)`)
}

func TestAnAuthorIsToldWhatToChange(t *testing.T) {
	for mistake, advice := range map[string]string{
		"no values":        `(?s)No valid value is known for region.*too few to mean anything.*is no region.*providertest.Values`,
		"no meta":          `(?s)Only 0 of 8 cases are valid.*panic: interface conversion.*providertest.Meta`,
		"unsteady hash":    `hash of readers gives one element several results`,
		"unknown field":    `Values\("regoin", …\): the resource has no such field`,
		"wrong type":       `1 has the wrong type`,
		"invalid value":    `validator rejects "WARM"`,
		"unknown override": `gone: the resource has no such field`,
		"nil resource":     `the resource is nil`,
	} {
		t.Run(mistake, func(t *testing.T) { goTest(t, t.TempDir(), mistake, "TestAsAuthor", false, advice) })
	}
}

func TestTheResourcesOwnCodeRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	ran := map[string]bool{}
	bucket := resourceBucket()
	bucket.Schema["readers"].Deprecated = "a warning of the resource's own is no failure"
	bucket.Schema["class"].DiffSuppressFunc = func(_, before, after string, _ *schema.ResourceData) bool {
		ran["DiffSuppressFunc"] = true
		return strings.EqualFold(before, after)
	}
	bucket.Schema["readers"].Set = func(v any) int {
		ran["Set"] = ran["Set"] || v == "b" // describing the set tries other values
		return schema.HashString(v)
	}
	bucket.Schema["bucket"].StateFunc = func(v any) string { // like a digest, it must not be applied twice
		ran["StateFunc"] = true
		return "<" + v.(string) + ">"
	}
	bucket.CustomizeDiff = func(_ context.Context, _ *schema.ResourceDiff, meta any) error {
		ran["CustomizeDiff with its meta"] = meta == "client"
		return nil
	}
	providertest.Run(t, bucket, providertest.Values("region", "north-1"), providertest.Meta("client"), providertest.Cases(15),
		providertest.Overrides(&tfbridge.ResourceInfo{Fields: map[string]*tfbridge.SchemaInfo{"class": tfbridge.AutoName("class", 20, "-")}}))
	for _, code := range []string{"DiffSuppressFunc", "Set", "StateFunc", "CustomizeDiff with its meta"} {
		if !ran[code] {
			t.Errorf("%s did not run", code)
		}
	}
}
