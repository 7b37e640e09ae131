package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report/export"
	"github.com/bridgefuzz/bridgefuzz/internal/report/export/gotest"
)

const (
	// exportDir starts with an underscore so that Go passes over it: its tests compile only in the bridge.
	exportDir      = "_export"
	standardOutput = "-"
)

// An exporter holds the flags of export.
type exporter struct {
	subject cli.SubjectFlags
	formats []string
	out     string
	fixes   string
	force   bool
}

func exportCommand() *cobra.Command {
	var x exporter
	cmd := &cobra.Command{
		Use:   "export FILE | --fixes DIR",
		Short: "Turn a case into a Go test for the bridge, programs, a patch and a bug report",
		Long: `Run a case and write it as:

  go        a test that fails until the bug is fixed, for the bridge's ` + gotest.SDKv2Dir + `,
            or its ` + gotest.FrameworkDir + ` if the case uses the Plugin Framework
  hcl       a Terraform configuration for each step
  yaml      a Pulumi program for each step: YAML, or TypeScript for a nodejs case
  patch     the fix of a known bug, for git am in a checkout of the pinned bridge
  markdown  a bug report that holds all of these

Where no test can show the case, export says why and writes the rest.`,
		Example: `  bridgefuzz export out/CASE.json
  bridgefuzz export --format go --out ../pulumi-terraform-bridge/` + gotest.SDKv2Dir + ` out/CASE.json
  bridgefuzz export --format markdown --out - out/CASE.json
  bridgefuzz export --fixes patches`,
		Args: cli.Args(func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("fixes") {
				return cobra.ExactArgs(0)(cmd, args)
			}
			return cobra.ExactArgs(1)(cmd, args)
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := x.checkFlags(cmd); err != nil {
				return cli.Usage(cmd, err)
			}
			if x.fixes != "" {
				return x.writeSeries(cmd)
			}
			return x.run(cmd, args[0])
		},
	}
	x.subject.AddTo(cmd)
	cmd.Flags().StringSliceVar(&x.formats, "format", nil, "write only this `FORMAT`: go, hcl, yaml, patch or markdown (repeatable)")
	cmd.Flags().StringVar(&x.out, "out", "", "write into `DIR`, or with - print the test or the report (default "+exportDir+"/NAME)")
	cmd.Flags().BoolVar(&x.force, "force", false, "overwrite files that differ, and remove those of an earlier export that are stale")
	cmd.Flags().StringVar(&x.fixes, "fixes", "", "in place of a case, write every fix into `DIR`, as commits in the order that git am takes")
	cmd.MarkFlagsMutuallyExclusive("fixes", "out")
	cmd.MarkFlagsMutuallyExclusive("fixes", "format")
	_ = cmd.RegisterFlagCompletionFunc("format", // fails only for a flag that does not exist
		cobra.FixedCompletions([]string{"go", "hcl", "yaml", "patch", "markdown"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (x *exporter) checkFlags(cmd *cobra.Command) error {
	for _, format := range x.formats {
		if !slices.Contains(export.Formats, export.Format(format)) {
			return fmt.Errorf("--format is go, hcl, yaml, patch or markdown, not %q", format)
		}
	}
	switch {
	case cmd.Flags().Changed("format") && len(x.formats) == 0:
		return errors.New("--format must name a format")
	case cmd.Flags().Changed("out") && x.out == "":
		return errors.New("--out must name a directory")
	case cmd.Flags().Changed("fixes") && (x.fixes == "" || x.fixes == standardOutput):
		return errors.New("--fixes must name a directory")
	case x.out == standardOutput && (len(x.formats) != 1 || x.wants(export.HCL) || x.wants(export.YAML)):
		return errors.New("--out - prints one file, so it needs --format go, patch or markdown")
	}
	return nil
}

func (x *exporter) wants(format export.Format) bool {
	return len(x.formats) == 0 || slices.Contains(x.formats, string(format))
}

func (x *exporter) run(cmd *cobra.Command, file string) error {
	subject, err := x.subject.Judge(cmd, file)
	if err != nil {
		return err
	}
	exported, err := export.New(cmd.Context(), export.Name(file), subject.Case, subject.Result)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	files := slices.DeleteFunc(exported.Files, func(f export.File) bool { return !x.wants(f.Format) })
	dir, earlier := cmp.Or(x.out, filepath.Join(exportDir, export.Name(file))), []string(nil)
	for _, format := range export.Formats {
		if x.wants(format) {
			earlier = append(earlier, export.Earlier(dir, format)...)
		}
	}
	if err := x.write(cmd, dir, files, earlier); err != nil {
		return err
	}
	hasPatch := slices.ContainsFunc(files, func(f export.File) bool { return f.Format == export.Patch })
	if slices.Contains(x.formats, string(export.Patch)) && !hasPatch {
		return fmt.Errorf("%s: no patch: the case shows no known bug that has a fix in the bridge", file)
	}
	if !x.wants(export.Go) {
		return nil
	}
	switch test := exported.Test; {
	case test == nil && len(x.formats) > 0: // it was asked for by name
		return fmt.Errorf("%s: no Go test: %w", file, exported.NoTest)
	case test == nil:
		cmd.PrintErrf("%s: no Go test: %v\n", file, exported.NoTest)
	case test.Goal == nil:
		cmd.PrintErrf("The case passes, and the test pins its last answer. Put it in the bridge's %s, and run:\n  %s\n", test.Dir, test.Command())
	default:
		cmd.PrintErrf("The test fails until %s (%s) is fixed. Put it in the bridge's %s, and run:\n  %s\n",
			test.Goal.Property, test.Goal.Symptom, test.Dir, test.Command())
	}
	return nil
}

func (x *exporter) writeSeries(cmd *cobra.Command) error {
	patcher, err := export.NewPatcher(cmd.Context())
	if err != nil {
		return err
	}
	files, err := patcher.Series(cmd.Context())
	if err != nil {
		return err
	}
	return x.write(cmd, x.fixes, files, export.EarlierSeries(x.fixes))
}

func (x *exporter) write(cmd *cobra.Command, dir string, files []export.File, earlier []string) error {
	if dir == standardOutput {
		for _, file := range files {
			if _, err := cmd.OutOrStdout().Write(file.Data); err != nil {
				return err
			}
		}
		return nil
	}
	paths, err := export.Save(dir, files, earlier, x.force)
	if errors.Is(err, export.ErrDiffers) {
		return fmt.Errorf("%w; give --force to overwrite, or name another directory", err)
	}
	for _, path := range paths {
		cmd.Println(path)
	}
	return err
}
