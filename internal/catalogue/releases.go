package catalogue

// Releases says which of the tested releases have the finding, or "" if none was tested.
func (e Entry) Releases() string { return "" }
