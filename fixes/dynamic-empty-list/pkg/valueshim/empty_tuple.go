//go:build ignore

package valueshim

//fix:summary Write an empty tuple as an empty array

//fix:after tftype_json.go jsonMarshalTuple call:As
func _() {
	if len(vs) == 0 {
		return []interface{}{}, nil // a nil slice would be written as null
	}
}
