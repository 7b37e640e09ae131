package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/internal/run/confine"
)

// providerFlags give a run the binaries of real providers. The processes that it starts inherit them.
type providerFlags struct {
	paths  []string
	config string
	// bridged is the value of --pulumi-provider, which only some commands have.
	bridged string
}

func (f *providerFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "provider", nil, "validate and plan with the real Terraform provider in `BINARY`, confined (repeatable)")
	AddProviderConfig(cmd, &f.config)
}

// AddProviderConfig gives a command the flag.
func AddProviderConfig(cmd *cobra.Command, file *string) {
	cmd.Flags().StringVar(file, "provider-config", "", "configure it with the JSON object in `FILE`, in Terraform's names")
}

func (f *providerFlags) give(cmd *cobra.Command) error {
	switch {
	case slices.Contains(f.paths, ""):
		return Usage(cmd, errors.New("--provider must name a file"))
	case len(f.paths) > 0:
		return Give(cmd, f.paths, f.config)
	case f.config != "" && f.bridged == "":
		return Usage(cmd, errors.New("--provider-config needs --provider"))
	}
	return nil
}

// Give makes binaries those of the run, sees that each starts, and says what a user should know of how they run.
func Give(cmd *cobra.Command, paths []string, config string) error {
	if err := binary.Give(paths, config); err != nil {
		return err
	}
	warnUnlessIsolated(cmd)
	for _, p := range binary.Given() {
		caveats, err := p.Caveats()
		if err != nil {
			return err
		}
		for _, caveat := range caveats {
			cmd.PrintErrln("warning: " + caveat)
		}
	}
	return nil
}

// StopBinaries ends the processes that this one has started, as when only its workers will need any.
func StopBinaries() {
	for _, p := range binary.Given() {
		p.Stop()
	}
}

func (f *providerFlags) args() (args []string) {
	for _, path := range f.paths {
		args = append(args, "--provider", path)
	}
	if f.bridged != "" {
		args = append(args, "--pulumi-provider", f.bridged)
	}
	if f.config != "" {
		args = append(args, "--provider-config", f.config)
	}
	return args
}

func warnUnlessIsolated(cmd *cobra.Command) {
	if err := confine.Isolation(); err != nil {
		cmd.PrintErrf("warning: this system gives a provider no namespaces (%v), so only its empty environment and a proxy that refuses everything hold it\n", err)
	}
}

// AddBridgedTo gives a command the flag --pulumi-provider.
func (f *CorpusFlags) AddBridgedTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.providers.bridged, "pulumi-provider", "", "take Pulumi's names and answers from the bridged provider in `BINARY`, confined")
}

// StartBridged returns that provider, or nil if none was given. The caller stops it.
func (f *CorpusFlags) StartBridged(cmd *cobra.Command) (*bridged.Provider, error) {
	if !cmd.Flags().Changed("pulumi-provider") {
		return nil, nil
	} else if len(f.providers.paths) == 0 {
		warnUnlessIsolated(cmd)
	}
	return bridged.Start(cmd.Context(), f.providers.bridged, f.providers.config)
}
