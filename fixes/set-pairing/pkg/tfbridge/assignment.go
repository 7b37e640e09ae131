//go:build ignore

package tfbridge

// cheapestAssignment gives each row a column of its own, at the least cost in all. Rows join one at a time, each
// by the cheapest chain of moves that ends in a free column, which relaxation finds.
func cheapestAssignment(costs [][]int) []int {
	chosen, holder := make([]int, len(costs)), map[int]int{}
	for newcomer, own := range costs {
		total, mover := append([]int(nil), own...), make([]int, len(own))
		for column := range mover {
			mover[column] = newcomer
		}
		for improved := true; improved; {
			improved = false
			for row, held := range chosen[:newcomer] {
				for column, cost := range costs[row] {
					if moved := total[held] - costs[row][held] + cost; moved < total[column] {
						total[column], mover[column], improved = moved, row, true
					}
				}
			}
		}
		end := -1
		for column := range total {
			if _, held := holder[column]; !held && (end < 0 || total[column] < total[end]) {
				end = column
			}
		}
		for row := -1; row != newcomer; {
			row = mover[end]
			holder[end], chosen[row], end = row, end, chosen[row]
		}
	}
	return chosen
}
