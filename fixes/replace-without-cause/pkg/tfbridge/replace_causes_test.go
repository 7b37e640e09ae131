//go:build ignore

package tfbridge

//fix:value provider_test.go TestSkipDetailedDiff call:Replay#2/3
func _() string {
	return `{
		  "method": "/pulumirpc.ResourceProvider/Diff",
		  "request": {"id": "0", "urn": "urn:pulumi:dev::teststack::Replace::exres", "olds": {}, "news": {}},
		  "response": {
		    "changes": "DIFF_SOME",
		    "replaces": ["labels"],
		    "hasDetailedDiff": true,
		    "detailedDiff": {"labels": {"kind": "ADD_REPLACE"}},
		    "diffs": ["labels"]
		  }
		}`
}

//fix:value provider_test.go TestSkipDetailedDiff call:Replay#3/3
func _() string {
	return `{
		  "method": "/pulumirpc.ResourceProvider/Diff",
		  "request": {"id": "0", "urn": "urn:pulumi:dev::teststack::Replace::exres",
		    "olds": {"labels": "0"}, "news": {"labels": "1"}},
		  "response": {
		    "changes": "DIFF_SOME",
		    "replaces": ["labels"],
		    "hasDetailedDiff": true,
		    "detailedDiff": {"labels": {"kind": "UPDATE_REPLACE"}},
		    "diffs": ["labels"]
		  }
		}`
}
