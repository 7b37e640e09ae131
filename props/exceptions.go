package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The exceptions that a property or a site names.
const (
	computedOnly      = "computed-only"
	unsetUnknown      = "unset-becomes-unknown"
	blankTwin         = "blank-twin"
	blankInElement    = "blank-in-element"
	nullOrEmpty       = "null-or-empty"
	ignoredInSet      = "ignored-in-set"
	replacedOnRequest = "replaced-on-request"
	terraformVarying  = "terraform-varies"
)

func excusing(name, what, reason string, holds func(candidate) bool, symptoms ...*Symptom) Exception {
	return Exception{name, what, reason, OneViolation, symptoms, holds}
}

func over(scope Scope, name, what, reason string, holds func(*situation) bool) Exception {
	return Exception{name, what, reason, scope, nil, func(seen candidate) bool { return holds(seen.situation) }}
}

// trifling is for a change that a user need not be told of.
func trifling(name, what, reason string, more ...*Symptom) Exception {
	holds := func(seen candidate) bool { return seen.at.trifle() == name }
	return excusing(name, what, reason, holds, append(more, HiddenChange, Undisplayable)...)
}

// Exceptions holds them all. docs/exceptions.md is made from it.
var Exceptions = []Exception{
	trifling(computedOnly,
		"A computed-only field changes, and the preview has no entry for it.",
		"The user did not write it."),
	trifling(unsetUnknown,
		"A Framework attribute that the program leaves unset becomes unknown, and has no entry.",
		"The user did not write it."),
	trifling(nullOrEmpty,
		"SDKv2 changes a value between null and empty, and the preview has no entry for it.",
		"The SDK makes this change up. It is still reported if it is the only reason for an update.",
		InputsRewritten),
	trifling(blankInElement,
		"Inside a set's element, SDKv2 changes a blank to another blank or to unknown, and that has no entry.",
		"The SDK makes this change up when it plans the set.",
		InputsRewritten),
	trifling(blankTwin,
		"A set loses or gains an element with no entry, while it keeps one that differs only in blanks.",
		"To SDKv2 the two elements are one.",
		InputsRewritten),

	excusing("unlinked-element", "An entry is for a set element that cannot be linked to one of Terraform's.",
		"Terraform keeps no link from an input to its planned element, and here the values do not show one. "+
			"The removed elements are still judged, and so is whether anything is added.",
		func(seen candidate) bool { return seen.at.unlinked }, HiddenChange, Undisplayable, SpuriousEntry, WrongKind),
	excusing("no-input-to-show",
		"The entry for a computed field that is left unset prints a null, or nothing.",
		"The engine displays inputs, and never sees a plan.",
		func(seen candidate) bool { return seen.at.provided() }, Undisplayable, Unresolved),
	excusing("default-in-kept-block",
		"The program drops a block, but the provider keeps it. The entry for a default in that block prints a null.",
		"There is no input for `Check` to put that default in.",
		func(seen candidate) bool { return seen.at.defaultedInKeptBlock() }, Unresolved),
	excusing("default-beside-conflict",
		"The program sets a field that conflicts with one that has a default. That default's entry prints a null, or nothing.",
		"`Check` must leave that default out of the inputs.",
		func(seen candidate) bool { return seen.at.defaultedBesideConflict() }, Undisplayable, Unresolved),
	excusing("invalid-default",
		"An SDKv2 field's validator refuses its own default. That default's entry prints a null, or nothing.",
		"The bridge leaves such a default out of the inputs on purpose. The SDK still plans it.",
		func(seen candidate) bool { return seen.at.defaultedToInvalid() }, Undisplayable, Unresolved),
	excusing("conflicting-defaults",
		"Two fields that conflict both have a Pulumi default, and the program sets neither. Only Terraform refuses that.",
		"Terraform is given both defaults, and the bridge applies just one.",
		func(seen candidate) bool { return seen.leavesRivalDefaults() }, MissedRejection),
	excusing("write-only-replaces",
		"A write-only field that forces a replacement has an entry, though it is null before and after.",
		"Terraform shows it as changed too.",
		candidate.replacesForWriteOnly, SpuriousEntry),

	excusing("secrecy-alone",
		"A value only becomes secret, or stops being so, and only Terraform calls that an update.",
		"Neither tool tells the provider. `secrets-kept` still applies.",
		func(seen candidate) bool { return seen.Terraform.Effect() == seen.Pulumi.Action && !seen.timeoutsOnly }, MissedChange),
	excusing("timeouts-alone",
		"Only SDKv2's timeouts change, and only Terraform updates.",
		"In Pulumi they are an option, and no property.",
		func(seen candidate) bool { return seen.timeoutsOnly && seen.Terraform.Effect() == seen.Pulumi.Action }, MissedChange, OtherValue),
	excusing("import-not-replaced",
		"The engine refuses to replace a resource that has the option `import`.",
		"It always does, and says so. The decision is still compared.",
		func(seen candidate) bool { return seen.refused }, OtherObjects, OtherValue),
	excusing(replacedOnRequest,
		"The option `replaceOnChanges` has Pulumi make a new object, where Terraform updates the old one.",
		"Terraform has no such option. The bridge's own decision is still compared.",
		func(seen candidate) bool { return seen.onRequest }, OtherObjects),
	excusing("unfinished-retried",
		"After a create or an update that failed halfway, Pulumi updates the resource though the bridge finds no change.",
		"The engine always tries again. Terraform would replace a half-made object, but the case untaints it.",
		func(seen candidate) bool {
			return seen.at.top().preview != nil && seen.retries(seen.at.top().preview.Pulumi)
		},
		SpuriousUpdate, NeverSettles),
	excusing("delete-timeout",
		"A replacement changes the timeout of `delete`, and Pulumi deletes with the old one.",
		"Its `Delete` is given only the old resource.",
		candidate.deletesWithOldTimeout, OtherPrivate),

	excusing("ignored-config",
		"At an ignored path, the two tools give the provider different configurations.",
		"Terraform shows the provider the value as it is written, and Pulumi shows it the old one.",
		candidate.isIgnored, OtherConfig, MissedRejection, LostWarning, SpuriousWarning),
	excusing("ignored-blank",
		"At an ignored path, one cloud has a blank where the other has nothing.",
		"Terraform shows the provider the value as it is written, and Pulumi shows it the old one.",
		func(seen candidate) bool { return seen.isIgnored() && seen.at.differsOverABlank() }, OtherValue),
	excusing("ignored-secret-is-default",
		"An ignored field has its default in plain text, and the program's secret happens to equal that default.",
		"The secret was ignored. The value comes from the schema, which is public.",
		candidate.isIgnoredForItsDefault, PlainInput, PlainOutput),
	excusing("rejected-by-design",
		"In a step that is not compared, the provider rejects Pulumi's inputs or fails to plan them.",
		"Terraform was asked something else, so its success says nothing.",
		candidate.rejectsOtherInputs, Error, Warning),

	excusing("given-number",
		"A `state` step has a whole number beyond 2^53, and Pulumi's provider gets another.",
		"Pulumi's state never held it, and no refresh has read it.",
		candidate.neverHeld, OtherValue, OtherPrior),
	excusing("given-state-plain",
		"A secret of a `state` step stays plain in the outputs through a no-op.",
		"The case stored it so, and the bridge has not written it.",
		func(seen candidate) bool { return seen.since.state && seen.Pulumi.Action == scenario.NoOp }, PlainOutput, StoredOutput),

	excusing("input-follows-blank",
		"A refresh changes an input from one blank to another, as it does Terraform's state.",
		"The input follows the state.",
		candidate.followsBlank, InputsRewritten),
	excusing("write-only-input",
		"A refresh drops a write-only input.",
		"It should never have been stored.",
		func(seen candidate) bool { return seen.at.WriteOnly }, InputsRewritten),
	excusing("conflicting-input",
		"A refresh drops one of two inputs that conflict.",
		"The bridge must, or the next check would fail.",
		candidate.conflicts, InputsRewritten),
	excusing("input-of-old-release",
		"A release has added, upgraded, respelled or renamed a field. A refresh then changes that field's old input.",
		"The old input meant something else. The next plan is still compared.",
		func(seen candidate) bool { return seen.reshaped() || seen.onlyRespells() || seen.reassigned() }, InputsRewritten),

	over(OneStep, ignoredInSet,
		"A path of `pulumi_ignore_changes` leads into a set, and a value there has changed.",
		"Terraform has no such path. The step must still settle. "+
			"If no value there has changed, the step is compared as if the path were not there.",
		(*situation).ignoresAChangeInASet),
	over(OneStep, "unwritable-number",
		"A configuration gives a field a new whole number beyond 2^53.",
		"No Pulumi program can write it, unless a Framework resource has it as a string.",
		(*situation).writesAnInexactNumber),
	over(OneStep, "old-name-kept",
		"An automatic name is left unset, and the state has another.",
		"Pulumi keeps the old name on purpose, and no Terraform configuration means that.",
		(*situation).keepsOldName),
	over(OneStep, "environment-default-kept",
		"A default from the environment has changed.",
		"Pulumi keeps the old value on purpose, so that a stack does not change with the shell that runs it.",
		(*situation).keepsOldVariable),
	over(OneStep, "ignored-conflict",
		"An ignored field conflicts with one that has a Pulumi default.",
		"The old inputs decide whether Pulumi adds that default, and no Terraform configuration means that.",
		(*situation).ignoresAnExcluder),

	over(RestOfCase, terraformVarying,
		"Terraform's own result varies from run to run.",
		"SDKv2 merges elements with equal hashes in no fixed order. If a report hangs on that, the oracle runs 48 more times to show it.",
		func(s *situation) bool { return s.TerraformVaries }),
	over(RestOfCase, "set-becomes-list",
		"A release turns a set into a list, and the two states have it in different orders.",
		"Each tool was free to choose the order.",
		(*situation).exposesAnOrder),
	over(RestOfCase, "replacement-interrupted",
		"The create of a replacement fails halfway.",
		"Terraform has deleted the old object by then, and Pulumi has not.",
		func(s *situation) bool {
			return s.Terraform.Interrupted && s.Terraform.Action == scenario.Replace && s.Pulumi.Action == scenario.Replace
		}),
	over(RestOfCase, "timeouts-stored",
		"Only SDKv2's timeouts change, and Terraform stores other blanks or replaces. Or the timeouts outlive a move to the Framework.",
		"In Pulumi the timeouts are an option, so its state has none of that.",
		(*situation).partsOverTimeouts),
}

// Reason returns a sentence for the name of an exception, or of another reason not to compare a step.
func Reason(name string) string {
	if i := slices.IndexFunc(Exceptions, func(e Exception) bool { return e.Name == name }); i >= 0 {
		return Exceptions[i].What + " " + Exceptions[i].Reason
	}
	return map[string]string{
		TerraformRejects: "Terraform rejects this step, or an earlier one that Pulumi took.",
		Parted:           "The tools hold different things since an earlier step.",
	}[name]
}
