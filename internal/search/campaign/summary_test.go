package campaign

import "testing"

func TestASearchNeedsFourCasesInFiveJudged(t *testing.T) {
	judged, partly := NotJudged{}, NotJudged{Invalid: true}
	for name, tc := range map[string]struct {
		cases  []NotJudged
		enough bool
	}{
		"none":                 {nil, false},
		"four of five":         {[]NotJudged{judged, judged, partly, partly, {TooSlow: true}}, true},
		"three of four":        {[]NotJudged{judged, judged, judged, {Aborted: true}}, false},
		"all invalid":          {[]NotJudged{{Invalid: true, Unjudged: "rejected"}}, false},
		"two of three lost":    {[]NotJudged{judged, {Lost: true}, {Lost: true}}, false},
		"unsupported is aside": {[]NotJudged{judged, {Unsupported: true}, {Unsupported: true}}, true},
		"all unsupported":      {[]NotJudged{{Unsupported: true}}, false},
	} {
		sum := Sum()
		for _, gap := range tc.cases {
			sum.add(Outcome{NotJudged: gap}.Counts())
		}
		if err := sum.TooFewJudged(); (err == nil) != tc.enough {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
