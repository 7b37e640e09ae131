package draw_test

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/confine"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/stub"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestMain(m *testing.M) { testscript.Main(m, stub.Programs(nil)) }

// validated is the code of a resource whose one field must match a pattern.
type validated struct{ pattern, complaint string }

func (validated) PlanCreate(scenario.Value) error { return nil }

func (v validated) Validate(config scenario.Value) error {
	if kind := config.Get("kind"); kind.IsUnknown() || regexp.MustCompile(v.pattern).MatchString(kind.Text()) {
		return nil
	}
	return errors.New(v.complaint)
}

func (v validated) subject() *draw.Subject {
	return &draw.Subject{Resource: gen.Resource{Schema: scenario.Schema{"kind": {Type: scenario.TypeString, Required: true}}}, Code: v}
}

func TestAValueIsFoundFromAValidatorsComplaint(t *testing.T) {
	for _, code := range []validated{
		{`^[a-z].*/$`, `"kind" ("a") doesn't match regexp "/$"`},
		{`^zones/`, `"kind" ("a") doesn't match regexp "^zones/"`},
		{`^vol-[0-9a-f]{8}$`, `must match ^vol-[0-9a-f]{8}$, got a`},
		{`^.{70}$`, `expected length of kind to be in the range (70 - 70), got a`},
		{`^\d+\.\d+\.\d+\.\d+/\d+$`, `is no network`},
	} {
		if config, err := code.subject().Least(); err != nil || code.Validate(config) != nil {
			t.Errorf("%s: got %s, %v", code.complaint, config, err)
		}
	}
}

func TestEveryWordThatAValidatorListsIsFound(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		w := rapid.SliceOfNDistinct(rapid.StringMatching(`[A-Z][A-Z0-9_]{1,8}`), 3, 3, rapid.ID).Draw(t, "words")
		format := rapid.SampledFrom([]string{
			`expected kind to be one of [%s %s %s], got a`, `expected kind to be one of [%q %q %q], got a`,
			`value must be one of: ["\"%s\"" "\"%s\"" "\"%s\""], got: "a"`,
			`kind must be one of %s, %s or %s.`, `valid values are: '%s', '%s', '%s'`,
		}).Draw(t, "format")
		s := validated{fmt.Sprintf(`^(%s|%s|%s)$`, w[0], w[1], w[2]), fmt.Sprintf(format, w[0], w[1], w[2])}.subject()
		want := []scenario.Value{scenario.String(w[0]), scenario.String(w[1]), scenario.String(w[2])}
		if got, err := s.Listed(edit.Address{"kind"}); err != nil || !slices.EqualFunc(got, want, scenario.Value.Equal) {
			t.Fatalf("got %s, %v", got, err)
		}
		if config, err := s.Least(); err != nil || s.Code.Validate(config) != nil {
			t.Fatalf("the least program is %s, %v", config, err)
		}
	})
}

func ofStub(t *testing.T, resource string) *draw.Subject {
	t.Helper()
	_, err := confine.Strongest()
	testflag.Needs(t, testflag.Confinement, err)
	path, _ := exec.LookPath(stub.Old)
	if err := binary.Give([]string{path}, binary.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = binary.Give(nil, binary.Options{}) })
	s, err := draw.Of(binary.Given()[0], resource)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func object(t *testing.T, text string) scenario.Value {
	t.Helper()
	v, err := scenario.ParseJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return scenario.Object(v.Entries())
}

func TestRepairKeepsWhatIsRightAndTheResourceTakesTheRest(t *testing.T) {
	s := ofStub(t, "stub_storage_disk")
	for _, text := range []string{`{}`, `{"class": "a", "size": 1}`, `{"class": "SLOW", "image": "a", "snapshot": "b"}`} {
		config, err := s.Repair(object(t, text).With("password", scenario.String("kept")))
		if err = errors.Join(err, s.Code.Validate(config)); err != nil || config.Get("password").Text() != "kept" {
			t.Errorf("%s became %s: %v", text, config, err)
		}
	}
}

func TestADrawnCaseIsValidAndDependsOnlyOnItsSeed(t *testing.T) {
	s := ofStub(t, "stub_storage_disk")
	testflag.Repeatable(t)
	testflag.Default(t, "rapid.checks", "15")
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		c, err := s.Draw(seed, 0, 2)
		again, failed := s.Draw(seed, 0, 2)
		if err = errors.Join(err, failed); err != nil || c.Validate() != nil || string(c.Encode()) != string(again.Encode()) {
			t.Fatalf("got %v: %+v, and then %+v", err, c, again)
		}
		for _, step := range c.Steps {
			if err := s.Code.Validate(step.Config); step.Op.Plans() && err != nil {
				t.Fatalf("%s: %v", step.Config, err)
			}
		}
	})
}

func TestATwinHasWhatThePlansShowOrIsNotMade(t *testing.T) {
	s := ofStub(t, "stub_storage_disk")
	twin := func(s *draw.Subject, steps ...scenario.Step) *scenario.Case {
		c, _, err := s.Twin(t.Context(), s.Case(steps...))
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	apply := func(config string) scenario.Step { return scenario.Step{Op: scenario.Apply, Config: object(t, config)} }
	c := twin(s, apply(`{"class": "FAST", "image": "a"}`), apply(`{"class": "SLOW", "image": "b"}`))
	if c == nil || c.Binary != "" || !c.Schema["class"].ForceNew || c.Schema["image"].ForceNew {
		t.Fatalf("got %+v", c)
	}
	if size := c.Schema["size"]; size.Type != scenario.TypeInt || size.Default.Text() != "10" {
		t.Errorf("size is %+v", size)
	}
	// The disk is replaced only when it shrinks, which no flag says.
	sized := func(size int) scenario.Step {
		return apply(fmt.Sprintf(`{"class": "FAST", "image": "a", "size": %d}`, size))
	}
	if c := twin(s, sized(15), sized(20), sized(10)); c != nil {
		t.Errorf("an unfaithful twin was made:\n%s", c.Encode())
	}
}

func TestAConfiguredSubjectsCaseHasItsSettingsAndNoCredential(t *testing.T) {
	s := ofStub(t, "stub_tagged").Configured(object(t, `{"default_tags": {"team": "blue"}, "access_key": "k", "token": "t"}`))
	c := s.Case(scenario.Step{Op: scenario.State, Values: object(t, `{}`)}, scenario.Step{Op: scenario.Plan, Config: object(t, `{}`)})
	if got := c.Steps[1].Provider.String(); got != `{"default_tags": {"team": "blue"}}` {
		t.Errorf("the settings are %s", got)
	}
	if _, plans, err := s.Twin(t.Context(), c); err != nil || plans[1].Planned.Get("tags_all").Get("team").Text() != "blue" {
		t.Errorf("got %+v, %v", plans, err)
	}
}
