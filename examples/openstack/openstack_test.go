// Package openstack_test runs providertest on every resource of a real provider.
package openstack_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/terraform-provider-openstack/terraform-provider-openstack/v3/openstack"

	"github.com/bridgefuzz/bridgefuzz/providertest"
)

func TestResources(t *testing.T) {
	resources := openstack.Provider().ResourcesMap
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		t.Run(name, func(t *testing.T) {
			providertest.Run(t, resources[name], append(options[name], providertest.Cases(20))...)
		})
	}
}

// options holds values for the fields whose validators reject every guess.
var options = map[string][]providertest.Option{
	"openstack_networking_secgroup_rule_v2": {
		providertest.Values("direction", "ingress", "egress"),
		providertest.Values("ethertype", "IPv4", "IPv6"),
	},
	"openstack_vpnaas_ike_policy_v2": {
		authentication, encryption, forwardSecrecy,
		providertest.Values("ike_version", "v1", "v2"),
		providertest.Values("phase1_negotiation_mode", "main"),
	},
	"openstack_vpnaas_ipsec_policy_v2": {
		authentication, encryption, forwardSecrecy,
		providertest.Values("encapsulation_mode", "tunnel", "transport"),
		providertest.Values("transform_protocol", "esp", "ah"),
	},
}

var (
	authentication = providertest.Values("auth_algorithm", "sha1", "sha256")
	encryption     = providertest.Values("encryption_algorithm", "aes-128", "aes-256")
	forwardSecrecy = providertest.Values("pfs", "group5", "group14")
)
