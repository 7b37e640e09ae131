package gotest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// objectID is the id of the test's resource, and the one that a case's state step gives it.
const objectID = "id-1"

// writeSteps writes the body of a test that drives both programs step by step, which fits any plot.
func (p *plot) writeSteps(s *source) error {
	if !p.runsTerraform() {
		s.comment("Only Pulumi runs here, since the harness cannot take Terraform through these steps.")
		s.line("")
	}
	if len(p.script) > 0 {
		s.line("var remote map[string]any // what the cloud reports")
	}
	for _, sdk := range p.sdks() {
		p.harnessOf(sdk).writeCloud(s)
	}
	p.writeRelease(s, release.First(p.Case))
	for i, step := range p.Steps {
		s.line("")
		if remote := p.script[i]; remote != nil {
			s.line("remote = %s", nativeLiteral(remote))
		}
		var err error
		switch step.Op {
		case scenario.Apply, scenario.Plan:
			p.writeTerraform(s, i)
			err = p.writeDeployment(s, i)
		case scenario.Drift:
			s.comment("The resource changes in the cloud, as the next read shows.")
		case scenario.Upgrade:
			p.writeUpgrade(s, release.At(p.Case, i))
		case scenario.Refresh:
			p.writeRefresh(s, i)
		case scenario.Import:
			p.writeStack(s, emptyProject)
			p.writeCommand(s, i, "result", fmt.Sprintf(`Import(t, %q, %q, %q, "", "--generate-code=false")`, bridge.Token, program.Name, objectID))
		case scenario.State:
			err = p.writeState(s, p.seen[i].Pulumi)
		}
		if err != nil {
			return err
		}
	}
	return p.writeEnding(s)
}

// runsTerraform reports whether the harness's driver can follow, which has no import and takes no state.
func (p *plot) runsTerraform() bool {
	return p.has(scenario.Apply, scenario.Plan) && !p.imports() && !p.has(scenario.State) &&
		!slices.ContainsFunc(p.seen, func(s trace.Step) bool { return s.Terraform.Failed() })
}

func (p *plot) hasUnknowns() bool {
	return slices.ContainsFunc(p.Steps, func(s scenario.Step) bool { return s.Config.Contains(scenario.Value.IsUnknown) })
}

var emptyProject = fmt.Sprintf("name: %s\nruntime: yaml\n", engine.URN.Project())

func (p *plot) writeStack(s *source, project string) {
	s.configured = nil
	p.hostOf(s.release).writeStack(s, "t, bridged, "+quoteLines("\n"+project)+", opttest.NewStackOptions(optnewstack.DisableAutoDestroy())")
}

// writeDriver starts Terraform with the provider in a variable, which the driver takes as the given option.
func (p *plot) writeDriver(s *source, option, variable string) {
	if !p.runsTerraform() {
		return
	}
	dir := "t.TempDir()"
	if p.has(scenario.Upgrade) {
		if dir = "dir"; s.first(dir) {
			s.line("dir := t.TempDir()")
		}
	}
	s.line("tf %s tfcheck.NewTfDriver(t, %s, %q, tfcheck.NewTFDriverOpts{%s: %s})", s.assign("tf"), dir, provider.Name, option, variable)
}

func (p *plot) writeTerraform(s *source, i int) {
	if !p.runsTerraform() {
		return
	}
	step := release.ForTerraform(p.Case).Steps[i]
	module := slices.Concat(program.LoneHCL(p.SchemaAt(i), step.Config, step.IgnoreChanges), program.ProviderBlock(release.At(p.Case, i)))
	s.line("tf.Write(t, %s)", quoteLines("\n"+string(module)))
	if p.goal != nil && i < p.last() {
		s.line("require.NoError(t, tf.Apply(t))")
		return
	}
	actions := fmt.Sprintf("%q", p.seen[i].Terraform.Action)
	if p.seen[i].Terraform.Action == scenario.Replace {
		actions = `"delete", "create"`
	}
	s.line("plan, err %s tf.Plan(t)\nrequire.NoError(t, err)", s.assign("plan", "err"))
	s.line("require.Equal(t, []string{%s}, tf.ParseChangesFromTFPlan(plan).Actions)", actions)
	if step.Op == scenario.Apply {
		s.line("require.NoError(t, tf.ApplyPlan(t, plan))")
	}
	if p.isAbout(props.SameCloud) {
		s.line("require.Equal(t, %s, sent)", quoteLines(p.sent.terraform))
	}
}

// writeDeployment writes an update or a preview, and what is asserted of its answer.
func (p *plot) writeDeployment(s *source, i int) error {
	step := p.Steps[i]
	importID := ""
	if step.Import != nil {
		importID = objectID
	}
	project, err := program.TypedYAML(release.ShapeAt(p.Case, i), step, importID)
	if err != nil {
		return err
	}
	if s.declared["pt"] && importID == "" {
		s.line("pt.WritePulumiYaml(t, %s)", quoteLines("\n"+string(project)))
	} else {
		p.writeStack(s, string(project))
	}
	writeStackConfig(s, release.At(p.Case, i))
	variable, call, changes := "up", "Up(t)", "(*up.Summary.ResourceChanges)"
	if step.Op == scenario.Plan {
		variable, call, changes = "preview", "Preview(t)", "preview.ChangeSummary"
	}
	if p.assertsAction(i) && p.seen[i].Terraform.Failed() {
		s.line("_, rejection := pt.%s", strings.Replace(call, "(", "Err(", 1))
		s.line(`assert.Error(t, rejection, "Terraform rejects this configuration")`)
		return nil
	}
	p.writeCommand(s, i, variable, call)
	if p.assertsAction(i) {
		action := p.seen[i].Terraform.Effect()
		count := counts[action]
		if importID != "" && action == scenario.NoOp { // the summary counts the resource as imported, whatever follows
			count.op, count.assertion = "update", "Zero(t"
		}
		s.line("assert.%s, %s[%q], \"Terraform's action is %s, and Pulumi's output is:\\n%%s\", %s.StdOut)",
			count.assertion, changes, count.op, action, variable)
	}
	if i == p.last() && p.shows(props.CreatesFirst, props.DeletesFirst) {
		s.line(`assert.Equal(t, %t, %s.DeleteBeforeReplace, "whether the old resource should go first")`, p.shows(props.CreatesFirst), loggedDiff)
	}
	claims, err := p.claims(i)
	switch {
	case len(claims) == 0:
	case p.isAbout(props.Expect): // which the names alone do not meet
		writeClaims(s, claims, loggedDetailedDiff)
	default:
		writeClaims(s, claims, p.host().callAnswer(s))
	}
	return err
}

const (
	loggedDiff         = "crosstestsimpl.GetPulumiDiffResponse(t, pt.GrpcLog(t).Entries)"
	loggedDetailedDiff = loggedDiff + ".DetailedDiff"
)

// counts says how each action shows in Pulumi's summary. That counts the stack too, which is the same
// or new, and the source of unknown values, which is new.
var counts = map[scenario.Action]struct{ op, assertion string }{
	scenario.Create: {"create", "NotZero(t"}, scenario.NoOp: {"same", "Equal(t, 2"},
	scenario.Update: {"update", "Equal(t, 1"}, scenario.Replace: {"replace", "Equal(t, 1"},
}

func writeClaims(s *source, claims []claim, detailedDiff string) {
	s.line("detailedDiff %s %s", s.assign("detailedDiff"), detailedDiff)
	for _, c := range claims {
		c.write(s)
	}
}

// writeCommand runs Pulumi, which fails the test if it fails.
func (p *plot) writeCommand(s *source, i int, variable, call string) {
	warns := i == p.last() && p.shows(props.Warning) && !p.replansImport
	if !warns && !p.assertsAction(i) {
		s.line("pt.%s", call)
		return
	}
	s.line("%s %s pt.%s", variable, s.assign(variable), call)
	if warns {
		writeNoWarning(s, variable, p.goal.Accused)
	}
}

// writeNoWarning asserts that the warning which a violation's message ends with is not printed.
func writeNoWarning(s *source, variable, warning string) {
	printed := variable + ".StdOut+" + variable + ".StdErr"
	if variable == "result" { // of an import, which spells them otherwise
		printed = "result.Stdout+result.Stderr"
	}
	opening, _, _ := strings.Cut(strings.TrimSpace(warning), "\n")
	s.line("assert.NotContains(t, %s, %s)", printed, quote(opening))
}

func (p *plot) writeUpgrade(s *source, r release.Release) {
	s.comment("The provider is upgraded, and the state stays.")
	p.writeRelease(s, r)
	if p.runsTerraform() && p.has(scenario.Refresh) {
		s.line(`tf.Write(t, "") // the old configuration may not fit`)
	}
	if s.declared["pt"] {
		s.line("state %s pt.ExportStack(t)", s.assign("state"))
		p.writeStack(s, emptyProject)
		s.line("pt.ImportStack(t, state)")
	}
}

func (p *plot) writeRefresh(s *source, i int) {
	if p.runsTerraform() && !p.seen[i].Terraform.State.IsNull() {
		s.line("require.NoError(t, tf.Refresh(t))")
	}
	if !s.declared["pt"] {
		p.writeStack(s, emptyProject)
	}
	if i == p.last() && p.isAbout(props.CleanRead) {
		p.writeCleanRefresh(s)
	} else {
		p.writeCommand(s, i, "refresh", "Refresh(t)")
	}
}

func (p *plot) writeState(s *source, restored trace.Pulumi) error {
	if restored.Inputs.Contains(scenario.Value.IsSecret) || restored.Outputs.Contains(scenario.Value.IsSecret) {
		return inexpressible("a state step holds a secret, and the harness cannot import one without its stack's key")
	}
	p.writeStack(s, emptyProject)
	s.line("pt.ImportStack(t, apitype.UntypedDeployment{Version: 3, Deployment: []byte(%s)})",
		quoteLines(deployment(scenario.StoredState{Inputs: restored.Inputs, Outputs: restored.Outputs})))
	return nil
}

// writeEnding writes the assertions about what the last step left behind.
func (p *plot) writeEnding(s *source) error {
	switch {
	case !s.declared["pt"]:
		return inexpressible("no step runs Pulumi")
	case p.replansImport:
		return p.writeImportedPreview(s)
	case p.isAbout(props.SecretsKept):
		return p.writeSecrecy(s)
	case p.isAbout(props.SameCloud):
		s.line(`assert.Equal(t, %s, sent, "the provider should get what it gets from Terraform")`, quoteLines(p.sent.terraform))
	}
	return nil
}
