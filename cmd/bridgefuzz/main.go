// Command bridgefuzz looks for cases in which pulumi-terraform-bridge disagrees with Terraform.
// docs/commands.md describes its subcommands.
package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
)

func main() {
	root := &cobra.Command{
		Use:   "bridgefuzz COMMAND",
		Short: "Find where pulumi-terraform-bridge disagrees with Terraform",
		Long: `bridgefuzz takes one provider through the same steps as Terraform would, and as Pulumi
would through the real bridge, and reports where the two disagree.

The exit status is 0 when every case passes or is known, 1 when one fails, and 2
when something given could not be judged, or for bad usage.`,
		Example: `  bridgefuzz fuzz --time 5m
  bridgefuzz replay out
  bridgefuzz confirm out/CASE.json
  source <(bridgefuzz completion bash)`,
		RunE: func(cmd *cobra.Command, _ []string) error { return cli.Usage(cmd, errors.New("name a command")) },
	}
	root.AddCommand(replayCommand(), confirmCommand(), genCommand(), fuzzCommand(), joinCommand(), keepCommand(), exportCommand())
	root.AddCommand(reportCommand(), upgradesCommand(), triageCommand(), compareCommand(), workerCommand(), replayerCommand(),
		attributeCommand())
	root.AddCommand(playerCommand(), effectsCommand())
	cli.Main(root)
}
