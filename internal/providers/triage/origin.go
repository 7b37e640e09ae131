package triage

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An origin is what a file says of the Pulumi provider that a resource has. Any part may be missing.
type origin struct {
	version string
	// dynamic says whether it is the dynamic bridge, whose version is that of the Terraform provider.
	dynamic *bool
	// settings are in Pulumi's names, and an object among them may be JSON text.
	settings scenario.Value
}

const providerPrefix = "pulumi:providers:"

var (
	versionText = regexp.MustCompile(`^v?(\d+\.\d+\.\d+[\w.+-]*)$`)
	defaultName = regexp.MustCompile(`::default_(\d+)_(\d+)_(\d+)`)
)

// versionOf returns "" for a text that names no release, as a provider's does that was built for a test.
func versionOf(text string) string {
	if parts := versionText.FindStringSubmatch(text); parts != nil && !strings.HasPrefix(parts[1], "0.0.0") {
		return parts[1]
	}
	return ""
}

// versionIn returns that in the name of a default provider, such as default_7_17_0.
func versionIn(reference string) string {
	if parts := defaultName.FindStringSubmatch(reference); parts != nil {
		return versionOf(strings.Join(parts[1:], "."))
	}
	return ""
}

func packageOf(urn resource.URN) string {
	pkg, _, _ := strings.Cut(strings.TrimPrefix(string(urn.Type()), providerPrefix), ":")
	return pkg
}

// upstreams has the Terraform providers that are not named as their Pulumi packages are.
var upstreams = map[string]string{"gcp": "google-beta", "azure": "azurerm", "confluentcloud": "confluent"}

func upstreamOf(pkg string) string { return cmp.Or(upstreams[pkg], pkg) }

// prefixOf returns what the names of a package's Terraform resources start with.
func prefixOf(pkg string) string { return squash(strings.TrimSuffix(upstreamOf(pkg), "-beta")) }
