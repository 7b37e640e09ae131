package values

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func cheapest(costs [][]cost, taken []int) cost {
	if len(costs) == 0 {
		return 0
	}
	least := cost(math.MaxInt64)
	for j, own := range costs[0] {
		if !slices.Contains(taken, j) {
			least = min(least, own+cheapest(costs[1:], append(slices.Clip(taken), j)))
		}
	}
	return least
}

func TestAssignCostsNoMoreThanAnyOtherChoice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		costs := make([][]cost, 1+random.IntN(5))
		width := len(costs) + random.IntN(3)
		for i := range costs {
			for range width {
				costs[i] = append(costs[i], cost(random.IntN(9)))
			}
		}
		columns, total := assign(costs), cost(0)
		for i, j := range columns {
			total += costs[i][j]
		}
		if want := cheapest(costs, nil); total != want || len(slices.Compact(slices.Sorted(slices.Values(columns)))) != len(costs) {
			t.Fatalf("%v: the columns %v cost %d, and the least is %d", costs, columns, total, want)
		}
	}
}
