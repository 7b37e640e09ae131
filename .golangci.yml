version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    # Imports point only down the list of stages in docs/architecture.md. Each public package belongs to one.
    depguard:
      rules:
        model:
          files: ["**/internal/model/**", "${config-path}/gen/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/dev
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/output
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/explain
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/judge
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/run
            - pkg: github.com/bridgefuzz/bridgefuzz/props
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
        run:
          files: ["**/internal/run/**", "${config-path}/oracle/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/dev
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/output
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/explain
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/judge
            - pkg: github.com/bridgefuzz/bridgefuzz/props
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
        judge:
          files: ["**/internal/judge/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/dev
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/output
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/explain
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/run
            - pkg: github.com/bridgefuzz/bridgefuzz/props
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
            - pkg: github.com/pulumi/pulumi-terraform-bridge
        explain:
          files: ["**/internal/explain/**", "${config-path}/corpus/*.go", "${config-path}/props/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/dev
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/output
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
        search:
          files: ["**/internal/search/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/dev
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/output
        output:
          files: ["**/internal/output/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/dev
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
        support:
          files: ["**/internal/support/**", "${config-path}/scenario/*.go", "${config-path}/trace/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/dev
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/output
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/explain
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/judge
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/run
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/model
            - pkg: github.com/bridgefuzz/bridgefuzz/props
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Deprecated for providers, but Terraform core and the case format have to use them.
      - linters: [staticcheck]
        text: "SA1019: .*(UnsafeToUseLegacyTypeSystem|Type.MarshalJSON|tftypes.Object.*MarshalJSON|EnableAccurateBridgePreview)"
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/bridgefuzz/bridgefuzz
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
