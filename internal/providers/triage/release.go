package triage

import (
	"cmp"
	"fmt"
	"strings"
)

// fits reports whether the Terraform provider is known to be the one that the file's Pulumi provider bridges.
func (t *trial) fits() bool {
	return t.triager.Fits || *t.dynamic && strings.HasSuffix(t.subject.Binary, " "+t.version)
}

// wrongRelease is for a file that names a release, and shows that the binary is of another.
func (t *trial) wrongRelease(claim) string {
	if t.version == "" || t.fits() {
		return ""
	}
	stored, versioned := storedVersion(t.Outputs)
	var sign string
	switch lacked, lost := t.lacked(t.control.changes()), t.names.lost(); {
	case *t.dynamic && t.subject.Code != nil:
		sign = "the dynamic bridge has the version of its provider"
	case len(lacked) > 0:
		sign = "the state lacks " + fieldsAt(lacked)
	case len(lost) > 0:
		sign = "no field stands for " + strings.Join(lost, ", ")
	case versioned && t.subject.Code != nil && stored != t.subject.Version:
		sign = "the state has another schema version"
	default:
		return ""
	}
	return fmt.Sprintf("The releases do not match: the file is from %s %s, this ran %s, and %s. %s",
		packageOf(t.URN), t.version, cmp.Or(t.subject.Binary, "a schema"), sign, t.whichBinary())
}

// otherRelease lets a claim stand against a named release only if our own bridge shows the same bug with this one.
func (t *trial) otherRelease(c claim) string {
	if t.version == "" || t.fits() || len(c.unasked) == 0 && t.reproduced {
		return ""
	}
	return fmt.Sprintf("The file is from %s %s, and another release than %s could explain the difference. %s",
		packageOf(t.URN), t.version, cmp.Or(t.subject.Binary, "the schema's"), t.whichBinary())
}

// whichBinary says how to find the Terraform provider that the record's own bridges.
func (s Record) whichBinary() string {
	pkg := packageOf(s.URN)
	if s.dynamic != nil && *s.dynamic {
		return fmt.Sprintf("Give terraform-provider-%s %s, which the dynamic bridge runs there.", upstreamOf(pkg), s.version)
	}
	return fmt.Sprintf("Give terraform-provider-%s at the release that https://github.com/pulumi/pulumi-%s/tree/v%s pins, "+
		"in its submodule upstream or else in provider/go.mod, and add --binary-fits.", upstreamOf(pkg), pkg, s.version)
}
