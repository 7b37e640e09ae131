package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/triage"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

type triager struct {
	corpus                          cli.CorpusFlags
	limit                           cli.CaseLimit
	stack, log, token, urn          string
	oldInputs, inputs, mapping, out string
	schemas, patterns               []string
	json, showValues, fits          bool
}

func triageCommand() *cobra.Command {
	var t triager
	cmd := &cobra.Command{
		Use:   "triage --stack FILE | --grpc FILE | --type TOKEN",
		Short: "Say whether what a user reports is a new bug, a known one, or what Terraform does too",
		Long: `Read a user's 'pulumi stack export', 'pulumi preview --json' or PULUMI_DEBUG_GRPC log, whole or in
part, or just a resource's old and new inputs. Set each resource's preview against Terraform's plan.
The answer is Markdown to paste into the thread, and has stand-ins for the user's values. A file can
have up to 256 MB.

The exit status is 1 for a new bug, 2 if it cannot tell or the file is cut off, and otherwise 0.`,
		Example: `  bridgefuzz triage --stack stack.json --urn URN --inputs new.json --provider BINARY
  bridgefuzz triage --grpc grpc.json --provider BINARY
  bridgefuzz triage --type gcp:pubsub/topic:Topic --old-inputs old.yaml --inputs new.yaml --provider BINARY`,
		Args: cli.Args(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error { return t.run(cmd) },
	}
	t.corpus.AddTo(cmd)
	t.corpus.AddBridgedTo(cmd)
	t.limit.AddTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&t.stack, "stack", "", "read the stack export, or the output of 'pulumi preview --json', in `FILE`")
	flags.StringVar(&t.log, "grpc", "", "read the gRPC log in `FILE`")
	flags.StringVar(&t.token, "type", "", "judge a resource of the type `TOKEN`, whose state an apply of --old-inputs makes")
	flags.StringVar(&t.urn, "urn", "", "judge only the resource with this `URN`")
	flags.StringVar(&t.oldInputs, "old-inputs", "", "with --type, take the old inputs from the JSON or YAML in `FILE`")
	flags.StringVar(&t.inputs, "inputs", "", "with --stack or --type, take the new inputs from `FILE` (default: the old ones)")
	flags.StringVar(&t.mapping, "mapping", "",
		"take the Pulumi provider's names from `FILE`: its bridge-metadata.json, or what GetMapping gave")
	flags.BoolVar(&t.fits, "binary-fits", false, "take --provider for the release that the user's Pulumi provider bridges")
	flags.StringArrayVar(&t.schemas, "schemas", nil,
		"for a weaker answer, take the output of 'tofu providers schema -json' in `FILE` (repeatable)")
	flags.StringArrayVar(&t.patterns, "resource", nil, "choose only among the Terraform resources that match `GLOB` (repeatable)")
	flags.StringVar(&t.out, "out", "out", "save the cases in `DIR`")
	flags.BoolVar(&t.json, "json", false, "print a line of JSON for each resource")
	flags.BoolVar(&t.showValues, "show-values", false, "print the user's own values, but never a secret, sensitive or write-only one")
	return cmd
}

func (t *triager) checkFlags(cmd *cobra.Command) error {
	sources := slices.DeleteFunc([]string{t.stack, t.log, t.token}, func(given string) bool { return given == "" })
	switch {
	case len(sources) != 1:
		return errors.New("give either --stack or --grpc, or else --type with --old-inputs")
	case t.inputs != "" && t.log != "":
		return errors.New("--inputs goes with --stack or --type, since a log has the new inputs")
	case (t.token == "") != (t.oldInputs == ""):
		return errors.New("--type and --old-inputs go together")
	case !cmd.Flags().Changed("provider") && !cmd.Flags().Changed("pulumi-provider") && len(t.schemas) == 0:
		return errors.New("give the Terraform provider's binary with --provider, or for a weaker answer --schemas or --pulumi-provider")
	case t.out == "":
		return errors.New("--out must name a directory")
	}
	return nil
}

func (t *triager) open() (*triage.File, error) {
	if t.stack != "" {
		return triage.ReadStack(t.stack)
	} else if t.log != "" {
		return triage.ReadLog(t.log)
	}
	olds, err := triage.ReadInputs(t.oldInputs)
	if err != nil {
		return nil, err
	}
	return triage.OfCode(t.token, olds)
}

// read returns the file, the entries that were asked for, and their new inputs if those were given.
func (t *triager) read() (file *triage.File, entries []*triage.Entry, news scenario.Value, err error) {
	if file, err = t.open(); err != nil {
		return nil, nil, news, err
	}
	if entries = file.Entries; t.urn != "" {
		if entries, err = file.Only(resource.URN(t.urn)); err != nil {
			return nil, nil, news, fmt.Errorf("%s: %w", t.stack+t.log+t.token, err)
		}
	}
	switch {
	case t.inputs == "":
	case slices.ContainsFunc(entries, func(e *triage.Entry) bool { return e.URN != entries[0].URN }):
		err = fmt.Errorf("%s has %d resources, so --inputs needs --urn", t.stack, len(entries))
	default:
		news, err = triage.ReadInputs(t.inputs)
	}
	return file, entries, news, err
}

func (t *triager) triager(cmd *cobra.Command) (triager triage.Triager, err error) {
	var mapping triage.Mapping
	if t.mapping != "" {
		if mapping, err = triage.ReadMapping(t.mapping); err != nil {
			return triager, err
		}
	}
	known, err := t.corpus.Open(cmd)
	if err != nil {
		return triager, err
	}
	dumped, err := draw.Dumped(t.schemas...)
	if err == nil {
		triager, err = newTriager(cmd, &t.corpus, known, t.limit, dumped)
	}
	if triager.Fits, triager.ShowValues = t.fits, t.showValues; triager.Bridged == nil {
		triager.Mapping = mapping
	}
	if triager.Chosen = t.patterns != nil; err != nil || !triager.Chosen {
		return triager, err
	}
	chosen, err := dump.Matching(slices.Sorted(maps.Keys(triager.Resources)), func(name string) string { return name }, t.patterns)
	maps.DeleteFunc(triager.Resources, func(name string, _ func() (*draw.Subject, error)) bool { return !slices.Contains(chosen, name) })
	return triager, err
}

// newTriager takes each resource from the best source that has it: a binary, a dump, or the bridged provider.
func newTriager(
	cmd *cobra.Command, flags *cli.CorpusFlags, known *corpus.Corpus, limit cli.CaseLimit, dumped triage.Resources,
) (triager triage.Triager, err error) {
	triager = triage.Triager{Known: known, Limit: limit.Duration}
	if triager.Bridged, err = flags.StartBridged(cmd); err != nil {
		return triager, err
	} else if triager.Bridged != nil {
		cobra.OnFinalize(triager.Bridged.Stop)
		triager.Mapping = triage.MappingOf(&triager.Bridged.Mapping)
	}
	binaries, err := triage.OfBinaries(binary.Given())
	triager.Resources = triager.Mapping.Resources()
	maps.Copy(triager.Resources, dumped)
	maps.Copy(triager.Resources, binaries)
	return triager, err
}

func (t *triager) run(cmd *cobra.Command) error {
	if err := t.checkFlags(cmd); err != nil {
		return cli.Usage(cmd, err)
	}
	file, entries, news, err := t.read()
	if err != nil {
		return err
	}
	triager, err := t.triager(cmd)
	if err != nil {
		return err
	}
	if triager.Secrets = &file.Secrets; t.showValues {
		triager.IndexSensitive(triager.Covered(file.Entries))
	}
	covered := triager.Covered(entries)
	status := t.warn(cmd, file, len(entries)-len(covered))
	if len(covered) > 1 && t.urn == "" {
		triager.Digest = new(triage.Digest)
	}
	stack := report.TriagedStack{Gaps: file.Gaps}
	for _, entry := range covered {
		v, err := triager.Triage(cmd.Context(), entry, news)
		if err = cmp.Or(context.Cause(cmd.Context()), err); err != nil {
			return fmt.Errorf("%s: %w", entry.URN, err)
		}
		if t.json || len(covered) == 1 {
			v.Guesses = slices.Concat(v.Guesses, file.Gaps)
		}
		r, err := t.save(cmd, v)
		switch {
		case err != nil:
		case t.json:
			err = r.WriteJSON(cmd.OutOrStdout())
		case len(covered) == 1:
			err = r.WriteMarkdown(cmd.OutOrStdout())
		default:
			stack.Add(r)
		}
		if err != nil {
			return err
		}
		status = max(status, map[triage.Answer]cli.Status{triage.NewBug: cli.Failed, triage.CannotTell: cli.Invalid}[v.Answer])
	}
	if !t.json && len(covered) > 1 {
		err = stack.WriteMarkdown(cmd.OutOrStdout())
	}
	return cmp.Or(err, status.Err())
}

// warn says what of the file is not judged, and returns the status for that.
func (t *triager) warn(cmd *cobra.Command, file *triage.File, uncovered int) cli.Status {
	if uncovered > 0 {
		cmd.PrintErrf("Passed over %s of providers that were not given.\n", report.Count(uncovered, "resource"))
	}
	if file.Undiffed > 0 && t.urn == "" {
		cmd.PrintErrf("Passed over %s with no diff, since Pulumi only creates, reads or deletes them.\n", report.Count(file.Undiffed, "resource"))
	}
	status := cli.Passed
	for _, gap := range file.Gaps {
		cmd.PrintErrf("warning: %s, so only the rest is judged\n", gap)
		status = cli.Invalid
	}
	return status
}

// save stores the verdict's minimal case, if it has one, and returns its report.
func (t *triager) save(cmd *cobra.Command, v triage.Verdict) (r report.Triaged, err error) {
	const hashDigits = 8
	r = report.OfTriage(v)
	if r.Bridge, r.ShowValues = bridge.Version(), t.showValues; v.Minimal == nil {
		return r, nil
	}
	save, named := store.Save, v.Minimal
	if v.Private { // even its hash could confirm a guess
		save, named = store.SavePrivate, v.Case
	}
	name := fmt.Sprintf("triage-%s-%.*s", url.PathEscape(named.Resource), hashDigits, store.Hash(named))
	if r.File, err = save(t.out, name, v.Minimal); err == nil && !t.json {
		cmd.PrintErrf("Saved %s.\n", r.File)
	}
	// The answer is for others, to whom this machine's paths mean nothing.
	if r.Command = "bridgefuzz replay case.json"; v.Minimal.Binary != "" {
		r.Command += " --provider BINARY"
	}
	return r, err
}
