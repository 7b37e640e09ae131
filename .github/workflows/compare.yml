# For the bridge's own repository to call on a pull request; see docs/ci.md.
name: Compare

on:
  workflow_call:
    inputs:
      corpus:
        description: A directory in the calling repository, with its own cases and findings
        type: string
        default: ""
      args:
        description: More flags for the comparison, such as --time 10m
        type: string
        default: ""
      repository:
        description: Where bridgefuzz is
        type: string
        default: bridgefuzz/bridgefuzz
      ref:
        description: The branch, tag or commit of bridgefuzz
        type: string
        default: main

permissions:
  contents: read

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          repository: ${{ inputs.repository }}
          ref: ${{ inputs.ref }}
          path: bridgefuzz
          persist-credentials: false
      # On a pull request this is the merge commit, whose first parent is the base that it was merged with.
      - uses: actions/checkout@v5
        with:
          path: head
          fetch-depth: 2
          persist-credentials: false
      - run: git -C head worktree add --detach ../base HEAD^1
      - uses: actions/setup-go@v6
        with:
          go-version-file: bridgefuzz/go.mod
          cache-dependency-path: |
            bridgefuzz/go.sum
            head/go.sum
      - run: make --no-print-directory -C bridgefuzz compare BASE=../base BRIDGE=../head
        env:
          ARGS: ${{ inputs.args }}
          CORPUS: ${{ inputs.corpus && format('../head/{0}', inputs.corpus) || '' }}
          # The pull request may need a newer Go than bridgefuzz does.
          GOTOOLCHAIN: auto
      - if: always() && hashFiles('bridgefuzz/out/compare.md') != ''
        run: cat bridgefuzz/out/compare.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: bridgefuzz-compare
          path: bridgefuzz/out
          if-no-files-found: ignore
