package cli

import (
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// SDKs reads the value of --sdk. The empty one stands for both.
func SDKs(name string) ([]scenario.SDK, error) {
	sdks := slices.DeleteFunc([]scenario.SDK{scenario.SDKv2, scenario.Framework}, func(sdk scenario.SDK) bool { return name != "" && sdk.String() != name })
	if len(sdks) == 0 {
		return nil, fmt.Errorf("--sdk is sdkv2 or framework, not %q", name)
	}
	return sdks, nil
}
