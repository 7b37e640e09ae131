package binary

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/bridgefuzz/bridgefuzz/internal/run/confine"
	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ErrLost marks a call in which the binary died, hung or needed its API. That is nobody's bug, and costs the case.
var ErrLost = errors.New("the case was not judged")

// CallLimit is how long the binary has for one answer.
var CallLimit = 15 * time.Second

const startLimit = 2 * time.Minute

var handshake = plugin.HandshakeConfig{
	MagicCookieKey: "TF_PLUGIN_MAGIC_COOKIE", MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// An Address is where a running binary listens. Another process of ours can share it.
type Address struct {
	Path, Socket string
	Protocol     int
	Cell         confine.Dir
}

type process struct {
	Address
	conn *grpc.ClientConn
	// These are nil for a process that another of ours has started.
	client *plugin.Client
	cell   *confine.Cell
	said   *lastWords
	// unconfigured says why, if the provider could not be configured without its API.
	unconfigured error
}

func start(p *Provider) (*process, error) {
	cell, err := confine.New(p.Path, p.Unconfined)
	if err != nil {
		return nil, err
	}
	loggers := []string{"SDK", "SDK_PROTO", "SDK_MUX", "SDK_FRAMEWORK", "SDK_HELPER_SCHEMA", "PROVIDER", "PROVIDER_" + strings.ToUpper(p.Name)}
	for _, logger := range loggers {
		cell.Cmd.Env = append(cell.Cmd.Env, "TF_LOG_"+logger+"=off") // a provider logs everything otherwise, for its host to filter
	}
	started := &process{cell: cell, said: new(lastWords)}
	started.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: handshake, VersionedPlugins: map[int]plugin.PluginSet{5: {}, 6: {}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC}, Cmd: cell.Cmd, SkipHostEnv: true,
		StartTimeout: startLimit, Logger: hclog.NewNullLogger(), Stderr: started.said,
	})
	socket, err := started.client.Start()
	var protocol plugin.ClientProtocol
	if err == nil {
		protocol, err = started.client.Client()
	}
	if err != nil {
		started.stop()
		cause, _, _ := strings.Cut(err.Error(), "\n")
		cause = strings.TrimSuffix(cause, ": ")
		return nil, fmt.Errorf("%s does not start as a Terraform provider of protocol 5 or 6: %s", p.Path, cmp.Or(started.said.String(), cause))
	}
	started.conn = protocol.(*plugin.GRPCClient).Conn
	started.Address = Address{p.Path, socket.String(), started.client.NegotiatedVersion(), cell.Dir}
	return started, nil
}

func (p *process) stop() {
	if p.client == nil {
		_ = p.conn.Close()
		return
	}
	p.cell.Close()
	for start := time.Now(); p.cell.Cmd.Process != nil && !p.client.Exited() && time.Since(start) < 5*time.Second; {
		time.Sleep(5 * time.Millisecond) // a warden that is killed leaves its folder
	}
	p.client.Kill()
	_ = os.RemoveAll(string(p.Cell))
}

// ensureRunning starts and configures the provider's process, if it has none. The caller holds the lock.
func (p *Provider) ensureRunning() (err error) {
	if p.process != nil && p.process.client != nil && p.process.client.Exited() {
		p.drop()
	}
	if p.process == nil {
		defer effort.Waiting()()
		if p.process, err = start(p); err != nil {
			return err
		}
		if err = p.readSchemas(); err == nil {
			err = p.configure(scenario.Value{})
		}
		for name, contents := range p.lent {
			if err == nil {
				err = p.process.Cell.Put(name, contents)
			}
		}
	} else {
		err = p.readSchemas()
	}
	if err != nil {
		p.drop()
	}
	return err
}

// Lend gives the binary a file to read, and returns its relative path. The contents decide that, so no kept answer goes stale.
func (p *Provider) Lend(contents []byte) (path string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.ensureRunning(); err != nil {
		return "", err
	}
	path = fmt.Sprintf("asset-%x", sha256.Sum256(contents))
	p.lent[path] = contents
	return path, p.process.Cell.Put(path, contents)
}

func (p *Provider) drop() {
	if p.process != nil {
		p.process.stop()
		p.process = nil
	}
}

// Addresses returns those of the binaries that are running.
func Addresses() (all []Address) {
	for _, p := range Given() {
		if p.mu.Lock(); p.process != nil {
			all = append(all, p.process.Address)
		}
		p.mu.Unlock()
	}
	return all
}

// Share has this process use the binaries that another has started.
func Share(all []Address) (err error) {
	for _, p := range Given() {
		p.mu.Lock()
		i := slices.IndexFunc(all, func(a Address) bool { return a.Path == p.Path })
		if i >= 0 && (p.process == nil || p.process.Address != all[i]) {
			p.drop()
			conn, failed := grpc.NewClient("unix://"+all[i].Socket, grpc.WithTransportCredentials(insecure.NewCredentials()),
				grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)))
			if err = cmp.Or(err, failed); failed == nil {
				p.process = &process{Address: all[i], conn: conn}
			}
		}
		p.mu.Unlock()
	}
	return err
}

// lastWords keeps the line in which a process says why it ends.
type lastWords struct{ line atomic.Pointer[string] }

func (w *lastWords) Write(text []byte) (int, error) {
	line, kept := string(bytes.TrimSpace(text)), w.String()
	if logged, err := scenario.ParseJSON(text); err == nil { // a line of its log
		line = logged.Get("error").Text()
	}
	if line != "" && line[0] != '{' && !strings.HasPrefix(kept, "panic: ") && (kept == "" || !strings.HasPrefix(line, "exit status ")) {
		w.line.Store(&line)
	}
	return len(text), nil
}

func (w *lastWords) String() string {
	if w == nil {
		return ""
	}
	return *cmp.Or(w.line.Load(), new(string))
}
