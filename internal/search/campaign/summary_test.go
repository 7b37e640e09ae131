package campaign

import "testing"

func TestASearchNeedsFourCasesInFiveJudged(t *testing.T) {
	judged, partly := Shortfall{}, Shortfall{Invalid: true}
	for name, tc := range map[string]struct {
		cases  []Shortfall
		enough bool
	}{
		"none":                 {nil, false},
		"four of five":         {[]Shortfall{judged, judged, partly, partly, {TooSlow: true}}, true},
		"three of four":        {[]Shortfall{judged, judged, judged, {Aborted: true}}, false},
		"all invalid":          {[]Shortfall{{Invalid: true, Unjudged: "rejected"}}, false},
		"two of three lost":    {[]Shortfall{judged, {Lost: true}, {Lost: true}}, false},
		"unsupported is aside": {[]Shortfall{judged, {Unsupported: true}, {Unsupported: true}}, true},
		"all unsupported":      {[]Shortfall{{Unsupported: true}}, false},
	} {
		sum := Sum()
		for _, shortfall := range tc.cases {
			sum.add(Outcome{Shortfall: shortfall}.Counts())
		}
		if err := sum.TooFewJudged(); (err == nil) != tc.enough {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
