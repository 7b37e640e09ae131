package realcli

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// fromJSON converts what encoding/json has decoded. Arrays become lists, and objects maps.
func fromJSON(decoded any) scenario.Value {
	switch decoded := decoded.(type) {
	case bool:
		return scenario.Bool(decoded)
	case float64:
		return scenario.Float(decoded)
	case json.Number:
		return ctyvalue.From(cty.MustParseNumberVal(decoded.String()))
	case string:
		return scenario.String(decoded)
	case []any:
		elems := make([]scenario.Value, len(decoded))
		for i, e := range decoded {
			elems[i] = fromJSON(e)
		}
		return scenario.List(elems...)
	case map[string]any:
		entries := make(map[string]scenario.Value, len(decoded))
		for key, e := range decoded {
			entries[key] = fromJSON(e)
		}
		return scenario.Map(entries)
	default:
		return scenario.Value{}
	}
}

// properties is fromJSON for a resource's, which the engine leaves out if there are none.
func properties(decoded map[string]any) scenario.Value {
	return scenario.Map(fromJSON(decoded).Entries())
}
