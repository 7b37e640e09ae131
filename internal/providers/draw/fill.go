package draw

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var likelyFills = map[*regexp.Regexp]string{
	regexp.MustCompile(`(^|_)(time|timestamp|date|at|modified|updated)$`): "2099-01-01T00:00:00Z",
	regexp.MustCompile(`(^|_)arn$`):                                       "arn:aws:iam::123456789012:role/filled",
}

// Fill has the cloud give computed fields values that the resource's later plans can read.
func (s *Subject) Fill(schema scenario.Schema) {
	for _, at := range edit.Addresses(schema) {
		f := at.Field(schema)
		if f.Computed && f.Type == scenario.TypeBool {
			f.Fill = scenario.Bool(false)
		}
		if !f.Computed || f.Type != scenario.TypeString {
			continue
		}
		if setting := s.MadeUp.Get(at.Key()); setting.Kind() == scenario.KindString { // such as the project
			f.Fill = setting
		}
		for name, text := range likelyFills {
			if name.MatchString(at.Name()) {
				f.Fill = scenario.String(text)
			}
		}
	}
}

// refill gives the cloud another value for a computed string, if a complaint is about the usual one and lists others.
func refill(schema scenario.Schema, complaint string) bool {
	lists := listed.FindAllString(complaint, -1)
	if len(lists) == 0 || !strings.Contains(complaint, stock.Fills[scenario.TypeString].Text()) {
		return false
	}
	named, valid := mention.FindAllString(indices.ReplaceAllString(complaint, ""), -1), listedWords(lists[len(lists)-1])
	for _, at := range edit.Addresses(schema) {
		f := at.Field(schema)
		if f.Computed && f.Type == scenario.TypeString && f.Fill.IsNull() && len(valid) > 0 && slices.Contains(named, at.Key()) {
			f.Fill = scenario.String(valid[0])
			return true
		}
	}
	return false
}
