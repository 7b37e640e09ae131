package values

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Link returns, for each of from, the index of the one element of to that it stands for, or -1 if there is none or a
// choice. That is an equal one, or else the only one that fits it and that no other needs. Equal elements count as one.
func Link(from, to []scenario.Value, fits func(from, to scenario.Value) bool) []int {
	equal, options := indicesBy(to, scenario.Value.Fingerprint), map[string][]int{}
	for _, v := range Distinct(from) {
		if key := v.Fingerprint(); equal[key] != nil {
			options[key] = equal[key][:1]
			continue
		}
		for _, same := range equal {
			if fits(v, to[same[0]]) {
				options[v.Fingerprint()] = append(options[v.Fingerprint()], same[0])
			}
		}
	}
	for narrowed := true; narrowed; {
		needed := map[int]bool{}
		for _, js := range options {
			if len(js) == 1 {
				needed[js[0]] = true
			}
		}
		narrowed = false
		for key, js := range options {
			if len(js) > 1 {
				options[key] = slices.DeleteFunc(js, func(j int) bool { return needed[j] })
				narrowed = narrowed || len(options[key]) < len(js)
			}
		}
	}
	links := slices.Repeat([]int{-1}, len(from))
	for i, v := range from {
		if js := options[v.Fingerprint()]; len(js) == 1 {
			links[i] = js[0]
		}
	}
	return links
}

// Match gives as many of n things as can have one a partner of their own, among m, that fits. The others get -1.
func Match(n, m int, fits func(i, j int) bool) []int {
	misfits := make([][]cost, n)
	for i := range misfits {
		misfits[i] = make([]cost, max(n, m))
		for j := range misfits[i] {
			if j >= m || !fits(i, j) {
				misfits[i][j] = 1
			}
		}
	}
	partners := assign(misfits)
	for i, j := range partners {
		if misfits[i][j] > 0 {
			partners[i] = -1
		}
	}
	return partners
}
