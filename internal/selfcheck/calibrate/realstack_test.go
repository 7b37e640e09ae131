package calibrate

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/resource/deploy"
	"github.com/pulumi/pulumi/pkg/v3/resource/stack"
	"github.com/pulumi/pulumi/pkg/v3/secrets"
	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/encoding"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/config"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"

	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
)

// stackFiles are a stack's settings and state, where the pulumi program keeps them. They are their own secrets' manager.
type stackFiles struct {
	checkpoint string
	config     config.Map
	crypter    config.Crypter
}

// crypters has one for each passphrase and salt, since deriving a key is slow by design.
var crypters = map[[2]string]config.Crypter{}

func openStack(dir, passphrase string) (stackFiles, error) {
	name := string(engine.URN.Stack())
	data, err := os.ReadFile(filepath.Join(dir, "Pulumi."+name+".yaml"))
	if err != nil {
		return stackFiles{}, err
	}
	var settings workspace.ProjectStack
	if err := encoding.YAML.Unmarshal(data, &settings); err != nil {
		return stackFiles{}, err
	}
	key := [2]string{passphrase, strings.Split(settings.EncryptionSalt, ":")[1]}
	if crypters[key] == nil {
		salt, err := base64.StdEncoding.DecodeString(key[1])
		if err != nil {
			return stackFiles{}, err
		}
		crypters[key] = config.NewSymmetricCrypterFromPassphrase(passphrase, salt)
	}
	return stackFiles{filepath.Join(dir, ".pulumi", "stacks", string(engine.URN.Project()), name+".json"), settings.Config, crypters[key]}, nil
}

func (f stackFiles) load(ctx context.Context) (*deploy.Snapshot, error) {
	data, err := os.ReadFile(f.checkpoint)
	if err != nil {
		return nil, err
	}
	checkpoint, _, _, err := stack.UnmarshalVersionedCheckpointToLatestCheckpoint(encoding.JSON, data)
	if err != nil {
		return nil, err
	}
	return stack.DeserializeCheckpoint(ctx, f, checkpoint)
}

func (f stackFiles) save(snapshot *deploy.Snapshot) error {
	snapshot.SecretsManager = f
	checkpoint, err := stack.SerializeCheckpoint(engine.URN.Stack(), snapshot, false)
	if err != nil {
		return err
	}
	data, err := json.Marshal(checkpoint)
	if err != nil {
		return err
	}
	return os.WriteFile(f.checkpoint, data, 0o600)
}

// importFrom is `pulumi stack import`.
func (f stackFiles) importFrom(ctx context.Context, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var deployment apitype.UntypedDeployment
	if err := json.Unmarshal(data, &deployment); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	snapshot, err := stack.DeserializeUntypedDeployment(ctx, &deployment, f)
	if err != nil {
		return err
	}
	return f.save(snapshot)
}

func (f stackFiles) OfType(context.Context, string, json.RawMessage) (secrets.Manager, error) {
	return f, nil
}

func (stackFiles) Type() string                  { return "passphrase" }
func (stackFiles) State() json.RawMessage        { return nil }
func (f stackFiles) Encrypter() config.Encrypter { return f.crypter }
func (f stackFiles) Decrypter() config.Decrypter { return f.crypter }
