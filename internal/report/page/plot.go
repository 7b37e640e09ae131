package page

import (
	"fmt"
	"slices"
	"strings"
)

// A plot shows how many distinct things a search had found after each case. Its coordinates are
// percentages from the top left, so that the drawing can stretch while its text keeps its size.
type plot struct {
	XTicks, YTicks []tick
	All, New       curve
}

type tick struct{ At, Label string }

type curve struct {
	// Path is SVG's path data, for a box of 100 by 100.
	Path  string
	Total int
}

func plotOf(cases int, entries []*entry) plot {
	var all, news []int
	for _, e := range entries {
		if e.First <= 0 {
			continue
		}
		// A failure can be saved before its case is counted.
		all, cases = append(all, e.First), max(cases, e.First)
		if e.Status == fresh {
			news = append(news, e.First)
		}
	}
	yStep := tickStep(len(all))
	width, height := max(cases, 1), max((len(all)+yStep-1)/yStep, 1)*yStep
	p := plot{All: curveOf(all, width, height), New: curveOf(news, width, height)}
	for i, xStep := 0, tickStep(width); i <= width/xStep; i++ {
		p.XTicks = append(p.XTicks, tick{fmt.Sprintf("%.2f%%", percent(i*xStep, width)), compact(i * xStep)})
	}
	for y := 0; y <= height; y += yStep {
		p.YTicks = append(p.YTicks, tick{fmt.Sprintf("%.2f%%", 100-percent(y, height)), compact(y)})
	}
	return p
}

func curveOf(firsts []int, width, height int) curve {
	var path strings.Builder
	path.WriteString("M0 100")
	for i, first := range slices.Sorted(slices.Values(firsts)) {
		fmt.Fprintf(&path, "H%.2fV%.2f", percent(first, width), 100-percent(i+1, height))
	}
	return curve{path.String() + "H100", len(firsts)}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// tickStep returns the smallest round number that divides an axis into few enough parts for a phone.
func tickStep(length int) int {
	const mostParts = 5
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if step := digit * power; (length-1)/step < mostParts {
				return step
			}
		}
	}
}
