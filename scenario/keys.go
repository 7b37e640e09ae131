package scenario

import "strconv"

// Each list has an object's keys in the order in which they are written. Reading and writing both go by it.
var caseKeys = []key[Case]{
	{name: "version", read: func(node, *Case) {}, write: func(*Case) *document { return literal(strconv.Itoa(Version)) }},
	textKey("title", func(c *Case) *string { return &c.Title }),
	textKey("source", func(c *Case) *string { return &c.Source }),
	textKey("note", func(c *Case) *string { return &c.Note }),
	scalarKey("saved_for", func(c *Case) *string { return &c.SavedFor }, decodeSymptom, quote),
	textKey("accepted", func(c *Case) *string { return &c.Accepted }),
	textKey("resource", func(c *Case) *string { return &c.Resource }),
	textKey("binary", func(c *Case) *string { return &c.Binary }),
	objectKey("finding", func(c *Case) **Finding { return &c.Finding }, findingKeys),
	scalarKey("sdk", func(c *Case) *SDK { return &c.SDK }, decodeSDK, SDK.quoted),
	scalarKey("language", func(c *Case) *Language { return &c.Language }, decodeLanguage, Language.quoted),
	flagKey("null_fields", func(c *Case) *bool { return &c.NullFields }),
	flagKey("dynamic_bridge", func(c *Case) *bool { return &c.DynamicBridge }),
	flagKey("tfgen", func(c *Case) *bool { return &c.Tfgen }),
	optionalFlagKey("accurate_previews", func(c *Case) **bool { return &c.AccuratePreviews }),
	countKey("schema_version", func(c *Case) *int { return &c.SchemaVersion }),
	flagKey("private_data", func(c *Case) *bool { return &c.PrivateData }),
	textKey("id", func(c *Case) *Identity { return &c.Identity }, NumberID, MissingID, NullID),
	flagKey("compute_id", func(c *Case) *bool { return &c.ComputeID }),
	schemaKey("provider", func(c *Case) *Schema { return &c.Provider }),
	schemaKey("schema", func(c *Case) *Schema { return &c.Schema }).needed().expanded(),
	timeoutsKey,
	key[Case]{name: "steps", read: decodeSteps, write: func(c *Case) *document { return arrayOf(c.Steps, encodeStep) }}.needed().expanded(),
}

var findingKeys = []key[Finding]{
	textKey("id", func(f *Finding) *string { return &f.ID }).needed(),
	textKey("property", func(f *Finding) *string { return &f.Property }).needed(),
	textKey("symptom", func(f *Finding) *string { return &f.Symptom }).needed(),
	listKey("also", func(f *Finding) *[]string { return &f.Also }, decodeSymptom, quote),
	textKey("when", func(f *Finding) *string { return &f.When }),
	textKey("cause", func(f *Finding) *string { return &f.Cause }),
	textsKey("where", func(f *Finding) *[]string { return &f.Where }),
	textKey("owner", func(f *Finding) *string { return &f.Owner }),
	textKey("fix", func(f *Finding) *string { return &f.Fix }),
	textKey("intended", func(f *Finding) *string { return &f.Intended }),
	textKey("design", func(f *Finding) *string { return &f.Design }),
	textKey("contrived", func(f *Finding) *string { return &f.Contrived }),
	textKey("upstream", func(f *Finding) *string { return &f.Upstream }),
	textsKey("formerly", func(f *Finding) *[]string { return &f.Formerly }),
}

var stepKeys = []key[Step]{
	textKey("op", func(s *Step) *Op { return &s.Op }, Apply, Plan, Drift, Refresh, Import, State, Upgrade).needed(),
	partKey("provider", func(s *Step) *Value { return &s.Provider }, Value.IsNull,
		func(n node) Value { return decodeValue(n, n.provider) }, encodeValue).of(Apply, Plan),
	fieldsKey("import", func(s *Step) *map[string]Value { return &s.Import }).of(Apply),
	valueKey("config", func(s *Step) *Value { return &s.Config }).needed().of(Apply, Plan),
	listKey("ignore_changes", func(s *Step) *[]Path { return &s.IgnoreChanges }, decodePath,
		func(p Path) string { return quote(p.String()) }).of(Apply, Plan),
	textsKey("pulumi_ignore_changes", func(s *Step) *[]string { return &s.PulumiIgnoreChanges }).of(Apply, Plan),
	textsKey("replace_on_changes", func(s *Step) *[]string { return &s.ReplaceOnChanges }).of(Apply, Plan),
	textKey("fails", func(s *Step) *Interruption { return &s.Fails }, WithNewState, WithOldState).of(Apply),
	objectKey("expect", func(s *Step) **Expect { return &s.Expect }, expectKeys).of(Apply, Plan),
	fieldsKey("remote", func(s *Step) *map[string]Value { return &s.Remote }).of(Drift, Import),
	valueKey("values", func(s *Step) *Value { return &s.Values }).needed().of(State),
	objectKey("pulumi", func(s *Step) **StoredState { return &s.Pulumi }, storedKeys).of(State),
	scalarKey("sdk", func(s *Step) **SDK { return &s.SDK }, func(n node) *SDK { return new(decodeSDK(n)) }, (*SDK).quoted).of(Upgrade),
	textKey("binary", func(s *Step) *string { return &s.Binary }).of(Upgrade),
	flagKey("minor", func(s *Step) *bool { return &s.Minor }).of(Upgrade),
	schemaKey("schema", func(s *Step) *Schema { return &s.Schema }).needed().of(Upgrade),
	upgraderKey.of(Upgrade),
}

var expectKeys = []key[Expect]{
	textKey("action", func(e *Expect) *Action { return &e.Action }, Create, NoOp, Update, Replace, Error),
	mapKey("detailed_diff", func(e *Expect) *map[string]DiffKind { return &e.DetailedDiff }, func(n node) DiffKind {
		return oneOf(n, DiffAdd, DiffAddReplace, DiffDelete, DiffDeleteReplace, DiffUpdate, DiffUpdateReplace)
	}, encodeText),
}

var storedKeys = []key[StoredState]{
	storedKey("inputs", func(s *StoredState) *Value { return &s.Inputs }),
	storedKey("outputs", func(s *StoredState) *Value { return &s.Outputs }),
}

// storedKey holds an object, which is empty if the key is left out.
func storedKey(name string, at func(*StoredState) *Value) key[StoredState] {
	return key[StoredState]{
		name:  name,
		read:  func(n node, s *StoredState) { *at(s) = decodeStored(n) },
		write: func(s *StoredState) *document { return encodeStored(*at(s)) },
	}
}

func (s SDK) quoted() string { return quote(s.String()) }
