package realcli

import (
	"encoding/json"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// fromJSON converts what encoding/json has decoded, which is why neither step can fail.
func fromJSON(decoded any) scenario.Value {
	text, _ := json.Marshal(decoded)
	v, _ := scenario.ParseJSON(text)
	return v
}

// properties is fromJSON for a resource's, which the engine leaves out if there are none.
func properties(decoded map[string]any) scenario.Value {
	return scenario.Map(fromJSON(decoded).Entries())
}
