package workbench

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Series names the pinned bridge with every patch applied, just as a maintainer would get them.
const Series = "series"

// patch writes that bridge to the cache directory. Its path and its dependencies stay the same, so little is compiled again.
func (b *Bridge) patch(ctx context.Context, own *module) error {
	series, err := patches()
	if err = cmp.Or(err, b.download(ctx, own.requires(gocmd.Bridge))); err != nil {
		return err
	}
	pinned := b.Dir
	patched, err := fixes.Plain(os.DirFS(pinned), series)
	if err != nil {
		return err
	}
	cache, err := gocmd.CacheDir()
	if err != nil {
		return err
	}
	b.Name, b.Dir, b.version = b.Name+"+"+Series, filepath.Join(cache, Series, gocmd.Digest(b.repository)), ""
	if err := cmp.Or(os.RemoveAll(b.Dir), gocmd.CopyModule(pinned, b.Dir), gocmd.WriteFiles(b.Dir, patched)); err != nil {
		return err
	}
	return b.writeModfile(own, &module{File: own.File, dir: b.Dir})
}

// patches returns every fix but those of differences that are intended.
func patches() ([]*fixes.Fix, error) {
	all, err := fixes.Builtin()
	if err != nil {
		return nil, err
	}
	known, err := corpus.Load()
	if err != nil {
		return nil, err
	}
	return all.Series(slices.DeleteFunc(all.IDs(), func(id string) bool {
		return slices.ContainsFunc(known.Cases(), func(c *scenario.Case) bool {
			return c.Finding != nil && c.Finding.ID == id && c.Finding.Intended != ""
		})
	})...)
}
