package realcli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
)

// Versions asks the programs which they are, for example "OpenTofu v1.11.5, Pulumi v3.246.0".
func (p *Programs) Versions(ctx context.Context) (versions string, err error) {
	var s sandbox
	if err := s.open(); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	env := []string{
		"TF_CLI_CONFIG_FILE=" + os.DevNull, "CHECKPOINT_DISABLE=1",
		"PULUMI_HOME=" + s.path("home"), "PULUMI_SKIP_UPDATE_CHECK=true",
	}
	var lines []string
	for _, program := range []string{p.Terraform, p.Pulumi} {
		result, err := s.run(ctx, env, program, "version")
		if err != nil {
			return "", err
		}
		if result.failed {
			return "", aborted(fmt.Errorf("%s version: %s", program, result.text()))
		}
		line, _, _ := strings.Cut(result.stdout, "\n")
		lines = append(lines, line)
	}
	return lines[0] + ", Pulumi v" + strings.TrimPrefix(lines[1], "v"), nil
}
