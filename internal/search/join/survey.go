package join

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/support/tree"
)

// Contents are the records and the case files under some directories.
type contents struct {
	runs    []journal.Run
	files   []string
	missing []string
}

func contentsOf(dir string) (c contents, err error) {
	var runsErr error
	c.runs, runsErr = journal.ReadAll(dir)
	if c.files, err = corpus.Files(dir); err != nil {
		return c, fmt.Errorf("cannot read a shard: %w", err)
	}
	return c, runsErr
}

// survey returns what the directory holds itself, and what the shards bring. Either may be inside the other.
func survey(dir string, shards []string) (own, brought contents, err error) {
	if own, err = contentsOf(dir); err != nil {
		return own, brought, err
	}
	inShard := func(name string) bool {
		return slices.ContainsFunc(shards, func(shard string) bool { return tree.Holds(shard, name) && !tree.Holds(shard, dir) })
	}
	own.files = slices.DeleteFunc(own.files, inShard)
	own.runs = slices.DeleteFunc(own.runs, func(run journal.Run) bool { return inShard(run.Dir) })
	for _, shard := range shards {
		c, readErr := contentsOf(shard)
		err = errors.Join(err, readErr)
		brought.files, brought.missing = append(brought.files, c.files...), append(brought.missing, c.emptyFolders(shard, dir)...)
		for _, run := range c.runs {
			// The record of a search with a file gone is not taken, or the next join would find nothing amiss.
			if gone := goneFiles(run, own.runs); len(gone) > 0 {
				brought.missing = append(brought.missing, fmt.Sprintf("%s: the record of seed %d names failures whose files are gone: %s",
					run.Dir, run.Seed, strings.Join(gone, ", ")))
			} else {
				brought.runs = append(brought.runs, run)
			}
		}
	}
	return own, brought, err
}

// goneFiles returns the failures that a run names, and that are neither there nor from a record that is held already.
func goneFiles(run journal.Run, held []journal.Run) (gone []string) {
	for _, f := range run.Failures {
		joined := slices.ContainsFunc(held, func(other journal.Run) bool {
			return other.Name() == run.Name() && (f.Index < other.Cases || slices.Contains(other.Failures, f))
		})
		if !joined && !exists(filepath.Join(run.Dir, f.File)) {
			gone = append(gone, f.File)
		}
	}
	return gone
}

// emptyFolders names the shard if it holds nothing, or else each such folder in a directory of shards.
func (c contents) emptyFolders(shard, out string) (sentences []string) {
	folders := []string{shard}
	isSearch := slices.ContainsFunc(c.runs, func(run journal.Run) bool { return filepath.Clean(run.Dir) == filepath.Clean(shard) })
	if len(c.runs)+len(c.files) > 0 && !isSearch {
		entries, _ := os.ReadDir(shard) // it has just been read, unless it is a file
		for _, entry := range entries {
			folder := filepath.Join(shard, entry.Name())
			if info, err := os.Stat(folder); err == nil && info.IsDir() && entry.Name()[0] != '.' && !tree.Holds(folder, out) {
				folders = append(folders, folder)
			}
		}
	}
	for _, folder := range folders {
		if inside, err := contentsOf(folder); err == nil && len(inside.runs)+len(inside.files) == 0 {
			sentences = append(sentences, folder+": it holds no record of a search, and no case")
		}
	}
	return sentences
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}
