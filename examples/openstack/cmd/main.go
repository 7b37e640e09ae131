// Command cmd is the OpenStack provider in three forms, by the name of its file: tfgen's generator, the bridged
// provider, and Terraform's. bridged_test.go builds them.
package main

import (
	"embed"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge/tokens"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfgen"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
	"github.com/terraform-provider-openstack/terraform-provider-openstack/v3/openstack"
)

const name, version = "openstack", "3.0.0"

// The test builds again with what tfgen has written laid over this file.
//
//go:embed schema.json
var generated embed.FS

func main() {
	program := filepath.Base(os.Args[0])
	if strings.HasPrefix(program, "terraform-provider-") {
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: openstack.Provider})
		return
	}
	info := tfbridge.ProviderInfo{
		Name: name, Version: version, P: shimv2.NewProvider(openstack.Provider()), MetadataInfo: tfbridge.NewProviderMetadata(nil),
	}
	info.MustComputeTokens(tokens.SingleModule(name+"_", "index", tokens.MakeStandard(name)))
	info.SetAutonaming(255, "-")
	if strings.HasPrefix(program, "pulumi-tfgen-") {
		tfgen.Main(name, version, info)
		return
	}
	schema, _ := generated.ReadFile("schema.json") // it is embedded
	tfbridge.Main(name, version, info, schema)
}
