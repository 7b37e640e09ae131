package values

import (
	"math"
	"slices"
)

// A Cost is that of giving a row a column.
type Cost int64

// Assign gives each row a column of its own, at the least cost in all. There must be enough columns.
// It is the Hungarian method: each row in turn takes the cheapest chain of displacements that ends in a free column.
func Assign(costs [][]Cost) []int {
	if len(costs) == 0 {
		return nil
	}
	width := len(costs[0])
	columnOf, rowOf, price := make([]int, len(costs)), slices.Repeat([]int{-1}, width), make([]Cost, width)
	for start := range costs {
		reach, via, settled := slices.Repeat([]Cost{math.MaxInt64}, width), make([]int, width), make([]bool, width)
		column := -1
		for row, paid := start, Cost(0); row >= 0; row = rowOf[column] {
			if column >= 0 {
				paid, settled[column] = reach[column]-costs[row][column]-price[column], true
			}
			column = -1
			for j := range width {
				if cost := paid + costs[row][j] + price[j]; !settled[j] && cost < reach[j] {
					reach[j], via[j] = cost, row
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
