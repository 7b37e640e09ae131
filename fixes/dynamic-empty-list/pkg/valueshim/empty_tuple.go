//go:build ignore

package valueshim

//fix:state The raw state delta holds `[]` for an empty tuple. A null that is already stored stays until the next refresh or update.

//fix:after tftype_json.go jsonMarshalTuple call:As
func _() {
	if len(vs) == 0 {
		return []interface{}{}, nil // a nil slice would be written as null
	}
}
