#!/bin/sh
# Installs the pinned tofu, pulumi, dynamic bridge and Node SDK where `bridgefuzz confirm` looks for them, and a small
# real provider for the tests. It does nothing for a program that is already there at its pinned version.
set -eu
cd "$(dirname "$0")"

tofu_version=1.11.5
random_version=3.9.0
node_version=24.16.0
pulumi_version=$(awk '$1 == "github.com/pulumi/pulumi/pkg/v3" { print substr($2, 2) }' go.mod)

# The same directory as Go's os.UserCacheDir.
case $(uname -s) in
Darwin) home=$HOME/Library/Caches/bridgefuzz ;;
*) home=${XDG_CACHE_HOME:-$HOME/.cache}/bridgefuzz ;;
esac
mkdir -p "$home/bin"

# A stamp is written last, so an install that was interrupted starts again.
has_stamp() { [ "$(cat "$home/$1.stamp" 2>/dev/null)" = "$2" ]; }

# from_conda NAME PACKAGE VERSION FILE installs a package of conda-forge's, and links its FILE, a pattern, into bin as NAME.
from_conda() {
	if [ -x "$home/bin/$1" ] && has_stamp "$1" "$3"; then
		return
	fi
	if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
		echo "$2 $3 comes from conda-forge, which needs micromamba, mamba or conda on PATH." >&2
		echo "Install one and run this again, or put your own tofu or terraform on PATH." >&2
		return 1
	fi
	echo "Installing $2 $3" >&2
	rm -rf "${home:?}/$2" "$home/$1.stamp"
	"$conda" create --yes --quiet --prefix "$home/$2" --override-channels --channel conda-forge "$2=$3" >&2
	ln -sf "$(find "$home/$2" -type f -name "$4" | head -n 1)" "$home/bin/$1"
	echo "$3" >"$home/$1.stamp"
}

install_pulumi() {
	pins=$(cksum <go.mod)
	if [ -x "$home/bin/pulumi" ] && [ -x "$home/bin/pulumi-language-yaml" ] && has_stamp pulumi "$pins"; then
		return
	fi
	echo "Building Pulumi $pulumi_version and its YAML host, which takes minutes the first time" >&2
	rm -f "$home/pulumi.stamp"
	# The caller's flags may name a module file of the main module.
	GOFLAGS='' GOWORK=off go build -buildvcs=false -o "$home/bin/" \
		-ldflags "-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=$pulumi_version" tool
	echo "$pins" >"$home/pulumi.stamp"
}

# It comes from the main module, so Go's build cache has most of it, and knows whether it is current.
install_dynamic_bridge() {
	GOFLAGS='' GOWORK=off go -C .. build -buildvcs=false -ldflags '-s -w' -o "$home/bin/pulumi-resource-terraform-provider" \
		github.com/pulumi/pulumi-terraform-bridge/v3/dynamic
}

# The SDK needs a newer Node than many machines have, so it gets one of its own.
install_node_sdk() {
	GOFLAGS='' GOWORK=off go build -buildvcs=false -ldflags '-s -w' -o "$home/bin/" ./generate-nodejs
	from_conda node nodejs "$node_version" node
	pins=$(cksum <nodejs/package-lock.json)
	if [ -d "$home/node-sdk/node_modules" ] && has_stamp node-sdk "$pins"; then
		return
	fi
	echo "Installing Pulumi's Node SDK" >&2
	rm -f "$home/node-sdk.stamp"
	mkdir -p "$home/node-sdk"
	cp nodejs/package.json nodejs/package-lock.json "$home/node-sdk/"
	PATH="$home/nodejs/bin:$PATH" npm ci --prefix "$home/node-sdk" --ignore-scripts --no-audit --no-fund --no-update-notifier >&2
	echo "$pins" >"$home/node-sdk.stamp"
}

install_pulumi
install_dynamic_bridge
from_conda tofu opentofu "$tofu_version" tofu
from_conda terraform-provider-random terraform-provider-random "$random_version" "terraform-provider-random_v*"
install_node_sdk
