package calibrate

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// The folders of the test data: the cases that once showed a mismatch, and the recordings.
const (
	keptDir     = "cases"
	recordedDir = "recorded"
)

// ErrUnrecorded is the error of a recording that is missing, or was made of another case.
var ErrUnrecorded = errors.New("the case has no recording, or has changed since it was recorded")

// A Recording is the file that holds the real programs' answers for a case. Its first line is the
// case's digest, and each other line is a step, a tool, a field and the answer.
type Recording struct {
	Name string
	Case *scenario.Case
	file string
}

// Recordings returns the recordings that the test data must have: one for each case of the corpus, and one for each of
// its own. The orphans are its files that are the recording of no case.
func Recordings(testdata string) (recordings []Recording, orphans []string, err error) {
	all, err := corpus.Load(filepath.Join(testdata, keptDir))
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range all.Entries() {
		name := strings.TrimPrefix(strings.TrimSuffix(entry.Name, ".json"), filepath.Clean(testdata)+"/")
		recordings = append(recordings, Recording{name, entry.Case, filepath.Join(testdata, recordedDir, name+".txt")})
	}
	err = filepath.WalkDir(filepath.Join(testdata, recordedDir), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !slices.ContainsFunc(recordings, func(r Recording) bool { return r.file == name }) {
			orphans = append(orphans, name)
		}
		return err
	})
	return recordings, orphans, err
}

// Check compares the models with the recorded answers.
func (r Recording) Check(ctx context.Context) ([]Mismatch, error) {
	recorded, err := r.read()
	if err != nil {
		return nil, err
	}
	result, err := checkModels(ctx, play.Tools{}, r.Case, nil, recorded)
	return result.Mismatches, err
}

// Write records what the real programs did.
func (r Recording) Write(actual []trace.Step) error {
	text := bytes.NewBufferString(r.digest() + "\n")
	all := answersOf(actual)
	for _, q := range all.questions() {
		fmt.Fprintln(text, q.Step, q.Tool, q.Field, all[q])
	}
	if err := os.MkdirAll(filepath.Dir(r.file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(r.file, text.Bytes(), 0o644)
}

func (r Recording) read() (answers, error) {
	data, err := os.ReadFile(r.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	if lines[0] != r.digest() {
		return nil, ErrUnrecorded
	}
	recorded := answers{}
	for i, line := range lines[1:] {
		parts := strings.SplitN(line, " ", 4)
		step, err := strconv.Atoi(parts[0])
		if err != nil || len(parts) < 4 {
			return nil, fmt.Errorf("%s:%d: want a step, a tool, a field and an answer", r.file, i+2)
		}
		recorded[Question{step, parts[1], parts[2]}] = parts[3]
	}
	return recorded, nil
}

// digest covers only what the tools are given, so that rewording a case leaves its recording good.
func (r Recording) digest() string {
	played := r.Case.Clone()
	played.Title, played.Source, played.Note, played.SavedFor, played.Resource, played.Finding = "", "", "", "", "", nil
	for i := range played.Steps {
		played.Steps[i].Expect = nil
	}
	sum := sha256.Sum256(played.Encode())
	return fmt.Sprintf("case %x", sum[:8])
}
