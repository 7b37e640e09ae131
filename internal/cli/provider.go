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
	paths   []string
	options binary.Options
	// bridged is the value of --pulumi-provider, which only some commands have.
	bridged string
}

func (f *providerFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "provider", nil,
		"validate and plan with the real Terraform provider in `BINARY`, confined (repeatable)")
	AddBinaryOptions(cmd, &f.options)
}

// AddBinaryOptions gives a command the flags that say how a provider's binary is run.
func AddBinaryOptions(cmd *cobra.Command, options *binary.Options) {
	cmd.Flags().BoolVar(&options.Unconfined, "unconfined", false, "run a provider's binary even where this system cannot confine it")
	cmd.Flags().StringVar(&options.ConfigFile, "provider-config", "", "configure it with the JSON object in `FILE`, in Terraform's names")
}

func (f *providerFlags) give(cmd *cobra.Command) error {
	switch {
	case slices.Contains(f.paths, ""):
		return Usage(cmd, errors.New("--provider must name a file"))
	case len(f.paths) > 0:
		return Give(cmd, f.paths, f.options)
	case f.options.ConfigFile != "" && f.bridged == "":
		return Usage(cmd, errors.New("--provider-config needs --provider"))
	}
	return nil
}

// Give sets the providers' binaries for this run, sees that each starts, and says what a user should know of how they run.
func Give(cmd *cobra.Command, paths []string, options binary.Options) error {
	if err := binary.Give(paths, options); err != nil {
		return err
	}
	warnIfUnconfined(cmd, options)
	for _, p := range binary.Given() {
		if caveat, err := p.Caveat(); err != nil {
			return err
		} else if caveat != "" {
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
	if f.options.ConfigFile != "" {
		args = append(args, "--provider-config", f.options.ConfigFile)
	}
	if f.options.Unconfined {
		args = append(args, "--unconfined")
	}
	return args
}

func warnIfUnconfined(cmd *cobra.Command, options binary.Options) {
	if _, err := confine.Strongest(); err != nil && options.Unconfined {
		cmd.PrintErrf("warning: the provider runs unconfined, and can reach your files and the network: %v\n", err)
	}
}

// AddBridgedTo gives a command the flag --pulumi-provider.
func (f *CorpusFlags) AddBridgedTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.providers.bridged, "pulumi-provider", "",
		"take Pulumi's names and answers from the bridged provider in `BINARY`, confined")
}

// StartBridged returns that provider, or nil if none was given. The caller stops it.
func (f *CorpusFlags) StartBridged(cmd *cobra.Command) (*bridged.Provider, error) {
	if !cmd.Flags().Changed("pulumi-provider") {
		return nil, nil
	} else if len(f.providers.paths) == 0 {
		warnIfUnconfined(cmd, f.providers.options)
	}
	return bridged.Start(cmd.Context(), f.providers.bridged, f.providers.options)
}
