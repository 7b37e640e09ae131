package dump_test

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
)

// dumpVariable names a real dump to measure.
const dumpVariable = "BRIDGEFUZZ_SCHEMAS"

func measuredFile(b *testing.B) string {
	if file := os.Getenv(dumpVariable); file != "" {
		return file
	}
	return write(b, synthetic(b, 1700, 5))
}

// BenchmarkLoad also reports all the memory that the process has taken from the system.
func BenchmarkLoad(b *testing.B) {
	file := measuredFile(b)
	b.ReportAllocs()
	for b.Loop() {
		load(b, file)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

func BenchmarkCase(b *testing.B) {
	resources, _ := load(b, measuredFile(b))
	size := map[string]int{}
	for _, r := range resources {
		size[r.Name] = len(edit.Addresses(r.Schema))
	}
	slices.SortStableFunc(resources, func(x, y gen.Resource) int { return size[x.Name] - size[y.Name] })
	for _, r := range []gen.Resource{resources[len(resources)/2], resources[len(resources)-1]} {
		b.Run(fmt.Sprintf("%d-fields", size[r.Name]), func(b *testing.B) {
			for index := 0; b.Loop(); index++ {
				gen.Search{Resources: []gen.Resource{r}}.FromSeed(1, index)
			}
		})
	}
}

// synthetic returns a dump whose first resource is nested to the given depth, and the others once.
func synthetic(t testing.TB, resources, depth int) []byte {
	schemas := map[string]*tfjson.Schema{}
	for i := range resources {
		block := syntheticBlock(depth)
		block.Attributes["id"] = &tfjson.SchemaAttribute{AttributeType: cty.String, Optional: true, Computed: true}
		schemas[fmt.Sprintf("made_up_%d", i)], depth = &tfjson.Schema{Block: block}, 1
	}
	data, err := json.Marshal(tfjson.ProviderSchemas{
		FormatVersion: "1.0", Schemas: map[string]*tfjson.ProviderSchema{"made/up": {ResourceSchemas: schemas}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func syntheticBlock(depth int) *tfjson.SchemaBlock {
	block := &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{}, NestedBlocks: map[string]*tfjson.SchemaBlockType{}}
	for i, ty := range []cty.Type{cty.String, cty.Number, cty.Bool, cty.Map(cty.String)} {
		block.Attributes[fmt.Sprintf("field_%d", i)] = &tfjson.SchemaAttribute{AttributeType: ty, Optional: true}
	}
	for i := 0; i < 6 && depth > 0; i++ {
		block.NestedBlocks[fmt.Sprintf("block_%d", i)] = &tfjson.SchemaBlockType{
			NestingMode: tfjson.SchemaNestingModeList, Block: syntheticBlock(depth - 1),
		}
	}
	return block
}
