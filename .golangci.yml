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
    - lll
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
        cli:
          files: ["**/internal/cli/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
        report:
          files: ["**/internal/report/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
        bridges:
          files: ["**/internal/bridges/**", "!$test", "!**/internal/bridges/cmd/**"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
        providers:
          files: ["**/internal/providers/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/bridges
        search:
          files: ["**/internal/search/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/bridges
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/providers/triage
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/providers/upgrades
        check:
          files: ["**/internal/check/**", "${config-path}/corpus/*.go", "${config-path}/fixes/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/bridges
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/providers
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
        props:
          files: ["${config-path}/props/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/bridges
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/providers
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/check
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
            - pkg: github.com/bridgefuzz/bridgefuzz/fixes
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/run
            - pkg: github.com/pulumi/pulumi-terraform-bridge
        run:
          files: ["**/internal/run/**", "${config-path}/oracle/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/bridges
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/providers
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/check
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
            - pkg: github.com/bridgefuzz/bridgefuzz/fixes
            - pkg: github.com/bridgefuzz/bridgefuzz/props
        model:
          files: ["**/internal/model/**", "${config-path}/gen/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/bridges
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/providers
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/check
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
            - pkg: github.com/bridgefuzz/bridgefuzz/fixes
            - pkg: github.com/bridgefuzz/bridgefuzz/props
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/run
            - pkg: github.com/bridgefuzz/bridgefuzz/oracle
        support:
          files: ["**/internal/support/**", "${config-path}/scenario/*.go", "${config-path}/trace/*.go", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/selfcheck
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/cli
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/report
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/bridges
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/providers
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/check
            - pkg: github.com/bridgefuzz/bridgefuzz/corpus
            - pkg: github.com/bridgefuzz/bridgefuzz/fixes
            - pkg: github.com/bridgefuzz/bridgefuzz/props
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/run
            - pkg: github.com/bridgefuzz/bridgefuzz/oracle
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/model
            - pkg: github.com/bridgefuzz/bridgefuzz/gen
        resources: # a search makes its cases of real resources with these
          files: ["**/internal/providers/draw/**", "**/internal/providers/dump/**", "!$test"]
          deny:
            - pkg: github.com/bridgefuzz/bridgefuzz/internal/search
    exhaustive:
      default-signifies-exhaustive: true
    lll:
      line-length: 140
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Deprecated for providers, but Terraform core and the case format have to use them.
      - linters: [staticcheck]
        text: "SA1019: .*(UnsafeToUseLegacyTypeSystem|Type.MarshalJSON|EnableAccurateBridgePreview)"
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
