package stock

import "regexp"

// Formats are guesses at a value for a real validator. Most come in pairs, so that a field can change.
var Formats = []string{
	"192.0.2.1", "192.0.2.2", "2001:db8::1", "192.0.2.0/24", "198.51.100.0/24", "00:00:5e:00:53:01", "00:00:5e:00:53:02",
	"00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002",
	"2030-01-01T00:00:00Z", "2030-01-01T01:00:00+01:00", "2031-01-01T00:00:00Z", "60s", "1m", "1h",
	"https://example.com/a", "https://example.com/b", "a@example.com", "b@example.com", "YQ==", "Yg==",
	`{"a":1}`, `{ "a": 1 }`, `{"a":2}`, "100", "1000",
}

// CloudFormats are further guesses, which the large providers ask for.
var CloudFormats = []string{
	"example-one", "example-two", "exampleone", "exampletwo", "ExampleOne", "EXAMPLE_TWO",
	"arn:aws:iam::123456789012:role/a", "arn:aws:iam::123456789012:role/b", "123456789012", "210987654321", "us-east-1", "us-west-2",
	"a.example.com", "b.example.com", "/a", "/b", "s3://example/a", "gs://example/a", "user:a@example.com", "user:b@example.com",
	"alias/a", "224.0.0.1", "64512", "lambda:InvokeFunction", "Ab::Cd::Ef", "+15555550100", "roles/viewer", "projects/a",
	"12:00", "13:00", "PT1H", "P1D", "1.0.0", "US", "sun:01:00-sun:02:00", "01:00-02:00",
	"abcdefghijklmnopqrstuvwxyz012345", "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
}

var word = regexp.MustCompile(`[^\s"'` + "`" + `\[\](),]+`)

// Words splits a validator's complaint, which tends to name the values or the bounds that it wants.
func Words(complaint string) []string { return word.FindAllString(complaint, -1) }
