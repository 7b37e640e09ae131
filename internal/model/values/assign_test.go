package values_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
)

func cheapest(costs [][]values.Cost, taken []int) values.Cost {
	if len(costs) == 0 {
		return 0
	}
	least := values.Cost(math.MaxInt64)
	for j, cost := range costs[0] {
		if !slices.Contains(taken, j) {
			least = min(least, cost+cheapest(costs[1:], append(slices.Clip(taken), j)))
		}
	}
	return least
}

func TestAssignCostsNoMoreThanAnyOtherChoice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		costs := make([][]values.Cost, 1+random.IntN(5))
		width := len(costs) + random.IntN(3)
		for i := range costs {
			for range width {
				costs[i] = append(costs[i], values.Cost(random.IntN(9)))
			}
		}
		columns, total := values.Assign(costs), values.Cost(0)
		for i, j := range columns {
			total += costs[i][j]
		}
		if want := cheapest(costs, nil); total != want || len(slices.Compact(slices.Sorted(slices.Values(columns)))) != len(costs) {
			t.Fatalf("%v: the columns %v cost %d, and the least is %d", costs, columns, total, want)
		}
	}
}
