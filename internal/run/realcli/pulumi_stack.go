package realcli

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/config"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Every stack has the same passphrase and salt, which guard only a case's made-up secrets. Deriving
// a key is slow by design, and so this process does it once.
const passphrase, salt = "bridgefuzz", "saltsalt"

var (
	stackName      = string(engine.URN.Stack())
	checkpointFile = filepath.Join(".pulumi", "stacks", string(engine.URN.Project()), stackName+".json")

	crypter = sync.OnceValue(func() config.Crypter {
		return config.NewSymmetricCrypterFromPassphrase(passphrase, []byte(salt))
	})
	// encryptionSalt is the salt, and a known word by which Pulumi checks the passphrase.
	encryptionSalt = sync.OnceValues(func() (string, error) {
		check, err := crypter().EncryptValue(context.Background(), "pulumi")
		return "v1:" + base64.StdEncoding.EncodeToString([]byte(salt)) + ":" + check, err
	})
)

// createStack writes the files that `pulumi stack init` would, which saves starting it.
func createStack(s *sandbox) error {
	if err := os.MkdirAll(filepath.Dir(s.path(checkpointFile)), 0o700); err != nil {
		return aborted(err)
	}
	return errors.Join(s.write(filepath.Join(".pulumi", "meta.yaml"), []byte("version: 1\n")), emptyStack(s))
}

func configureStack(s *sandbox, r release.Release) error {
	salt, saltErr := encryptionSalt()
	config, err := program.StackConfig(r, func(text string) (string, error) { return crypter().EncryptValue(context.Background(), text) })
	if err = errors.Join(err, saltErr); err != nil {
		return aborted(err)
	}
	return s.write("Pulumi."+stackName+".yaml", fmt.Appendf(config, "encryptionsalt: %s\n", salt))
}

func emptyStack(s *sandbox) error {
	return s.write(checkpointFile, fmt.Appendf(nil, `{"version": 3, "checkpoint": {"stack": "organization/%s/%s"}}`,
		engine.URN.Project(), stackName))
}

// readStack returns the resource as the engine last stored it. Its values are null if there is none.
func readStack(s *sandbox) (stored engine.Stack, err error) {
	data, err := s.read(checkpointFile)
	if err != nil {
		return stored, err
	}
	file, err := scenario.ParseJSON(data)
	read := func(properties scenario.Value) scenario.Value {
		plain, failed := decrypt(properties)
		err = errors.Join(err, failed)
		return plain
	}
	providers := map[string]scenario.Value{} // each comes before its resources
	for _, r := range file.Get("checkpoint").Get("latest").Get("resources").Elements() {
		providers[r.Get("urn").Text()+resource.URNNameDelimiter+r.Get("id").Text()] = r.Get("inputs")
		if r.Get("urn").Text() == string(engine.URN) && !r.Get("delete").Equal(scenario.Bool(true)) {
			stored = engine.Stack{ID: r.Get("id").Text(), Inputs: read(r.Get("inputs")), Outputs: read(r.Get("outputs"))}
			stored.Settings = read(providers[r.Get("provider").Text()]).Without("__internal").Without("version")
		}
	}
	return stored, aborted(err)
}

// decrypt reads a resource's stored properties, which the engine leaves out if there are none.
func decrypt(properties scenario.Value) (_ scenario.Value, failed error) {
	plain, err := scenario.ParseStored(scenario.MarshalStored(withPlaintext(properties, crypter(), &failed)))
	return plain, errors.Join(failed, err)
}

// withPlaintext spells each secret as an export with --show-secrets does.
func withPlaintext(stored scenario.Value, with config.Decrypter, failed *error) scenario.Value {
	return stored.Transform(func(v scenario.Value) scenario.Value {
		if !isSecret(v) || !v.Has("ciphertext") {
			return v
		}
		text, decryptErr := with.DecryptValue(context.Background(), v.Get("ciphertext").Text())
		inner, err := scenario.ParseJSON([]byte(text))
		*failed = errors.Join(*failed, decryptErr, err)
		inner = withPlaintext(inner, config.NopDecrypter, failed) // a secret inside it is not encrypted twice
		return v.With("plaintext", scenario.String(string(scenario.MarshalStored(inner))))
	})
}

// writeDeployment returns what `pulumi stack export --show-secrets` would for a stack that holds the resource.
func writeDeployment(id string, stored scenario.StoredState) ([]byte, error) {
	const providerID = "00000000-0000-0000-0000-000000000001"
	stack, project := engine.URN.Stack(), engine.URN.Project()
	root := resource.DefaultRootStackURN(stack, project)
	defaultProvider := resource.NewURN(stack, project, "", "pulumi:providers:"+provider.Name, "default")
	thing := apitype.ResourceV3{
		URN: engine.URN, Type: engine.URN.Type(), Custom: true, ID: resource.ID(id),
		Parent: root, Provider: string(defaultProvider) + resource.URNNameDelimiter + providerID,
	}
	settings, err := encryptionSalt()
	if err = errors.Join(err,
		json.Unmarshal(scenario.MarshalStored(stored.Inputs), &thing.Inputs),
		json.Unmarshal(scenario.MarshalStored(stored.Outputs), &thing.Outputs)); err != nil {
		return nil, err
	}
	deployment, err := json.Marshal(apitype.DeploymentV3{
		SecretsProviders: &apitype.SecretsProvidersV1{Type: "passphrase", State: fmt.Appendf(nil, `{"salt": %q}`, settings)},
		Resources: []apitype.ResourceV3{
			{URN: root, Type: root.Type()},
			{URN: defaultProvider, Type: defaultProvider.Type(), Custom: true, ID: providerID},
			thing,
		},
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(apitype.UntypedDeployment{Version: 3, Deployment: deployment})
}
