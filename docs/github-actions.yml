# Copy this to .github/workflows/stopline.yml, in a project that has Stopline among its devDependencies.
name: Stopline
on: [push, pull_request]

permissions:
  contents: read

env:
  RELEASE: ${{ github.head_ref || github.ref_name }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npx stopline doctor --install
      # The merge gives the verdict, since a minimum pass rate is one of the whole run.
      - run: npx stopline run --shard ${{ matrix.shard }}/3 --release "$RELEASE" --revision "$GITHUB_SHA"
        continue-on-error: true
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: reports
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - uses: actions/download-artifact@v4
        with: { pattern: 'shard-*', path: shards }
      # Exits with 1 for a failure, and with 3 for a shard that is missing.
      - run: npx stopline merge shards --release "$RELEASE" --out merged
      # Also fails if the release is not proven, as when no scenario met a gate.
      - if: ${{ !cancelled() }}
        run: npx stopline report --out merged --require-ship >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: stopline-report
          path: merged
