version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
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
