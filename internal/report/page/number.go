package page

import (
	"fmt"
	"strconv"
)

// grouped writes a count with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// counted writes a count with its noun, in the singular or the plural.
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return grouped(n) + " " + many
}

// compact writes a count in a few characters, rounded down: 950, 1.2k, 34k, 5M.
func compact(n int) string {
	for _, unit := range []struct {
		size   int
		suffix string
	}{{1e9, "G"}, {1e6, "M"}, {1e3, "k"}} {
		whole, tenths := n/unit.size, n%unit.size/(unit.size/10)
		switch {
		case whole >= 10 || whole > 0 && tenths == 0:
			return fmt.Sprintf("%d%s", whole, unit.suffix)
		case whole > 0:
			return fmt.Sprintf("%d.%d%s", whole, tenths, unit.suffix)
		}
	}
	return strconv.Itoa(n)
}
