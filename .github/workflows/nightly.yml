# Searches the bridge's newest release on several machines, and goes on from the night before.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard searches
        default: 2h

permissions:
  contents: read

# Two runs at once would each save a state that lacks the other's.
concurrency: nightly

env:
  TIME: ${{ inputs.time || '2h' }}

jobs:
  newest:
    runs-on: ubuntu-latest
    outputs:
      bridge: ${{ steps.newest.outputs.bridge }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - id: newest
        run: |
          bridge=$(make --silent newest)
          echo "bridge=$bridge" >>"$GITHUB_OUTPUT"
        env:
          GOTOOLCHAIN: auto

  shard:
    needs: newest
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3, 4, 5, 6, 7]
    env:
      BRIDGE: ${{ needs.newest.outputs.bridge }}
      SEED: ${{ github.run_id }}${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/cache/restore@v5
        with:
          path: out
          key: search-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: search-
      - run: make shard
        env:
          # setup-go pins the toolchain, and the newest bridge may need a newer one.
          GOTOOLCHAIN: auto
      # Even a shard that was killed leaves whole files.
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: out
          include-hidden-files: true
          overwrite: true
          retention-days: 3

  join:
    needs: [newest, shard]
    if: ${{ !cancelled() && needs.newest.result == 'success' }}
    runs-on: ubuntu-latest
    env:
      BRIDGE: ${{ needs.newest.outputs.bridge }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/cache/restore@v5
        with:
          path: out
          key: search-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: search-
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      # If the join cannot run, last night's summary must not pass for tonight's.
      - run: rm -f out/summary.md out/report.html
      # This fails if a shard brought a new failure, or lacks something.
      - run: make join SHARDS=shards
        env:
          GOTOOLCHAIN: auto
      - if: always() && hashFiles('out/summary.md') != ''
        run: cat out/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always() && hashFiles('out/summary.md') != ''
        uses: actions/cache/save@v5
        with:
          path: out
          key: search-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: search
          path: out
          include-hidden-files: true
          overwrite: true

  mended:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make fuzz ARGS="--mended --time $TIME"
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: mended
          path: out

  mutants:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make mutants

  exports:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v3
      - run: make exports
