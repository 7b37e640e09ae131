package values

import (
	"math"
	"slices"
)

// A cost is the price of giving one row one column.
type cost int64

// assign gives each row a column of its own, at the least cost in all. There must be enough columns.
// It is the Hungarian method: each row in turn takes the cheapest chain of displacements that ends in a free column.
func assign(costs [][]cost) []int {
	if len(costs) == 0 {
		return nil
	}
	width := len(costs[0])
	columnOf, rowOf, price := make([]int, len(costs)), slices.Repeat([]int{-1}, width), make([]cost, width)
	for start := range costs {
		reach, via, settled := slices.Repeat([]cost{math.MaxInt64}, width), make([]int, width), make([]bool, width)
		column := -1
		for row, paid := start, cost(0); row >= 0; row = rowOf[column] {
			if column >= 0 {
				paid, settled[column] = reach[column]-costs[row][column]-price[column], true
			}
			column = -1
			for j := range width {
				if total := paid + costs[row][j] + price[j]; !settled[j] && total < reach[j] {
					reach[j], via[j] = total, row
				}
				if !settled[j] && (column < 0 || reach[j] < reach[column]) {
					column = j
				}
			}
		}
		for j := range width {
			if settled[j] {
				price[j] += reach[column] - reach[j]
			}
		}
		for row := -1; row != start; {
			row = via[column]
			rowOf[column], columnOf[row], column = row, column, columnOf[row]
		}
	}
	return columnOf
}
