//go:build ignore

package tfbridge

//fix:summary Diff a list of collections by position
//fix:needs value-shape

//fix:value detailed_diff.go detailedDiffer.makeListDiff if:scalarElemType
func _() bool {
	return original &&
		resourceShape(differ.tfs, differ.ps).at(path).visible().element().visible().hasNoParts()
}

// hasNoParts tells the elements that an edit script suits. Others are compared by position, so that the entries
// reach what changed inside them.
func (s *valueShape) hasNoParts() bool { return !s.isSequence() && !s.isMap() && !s.isObject() }
