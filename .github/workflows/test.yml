name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-14, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - uses: conda-incubator/setup-miniconda@v3
        with:
          miniforge-version: latest
          environment-file: environment.yml
          activate-environment: aba-worksheet
      - name: Make and verify a report, as a user would
        run: |
          cd "$RUNNER_TEMP"
          worksheet new "My Records/José" --sample-of study
          worksheet report "My Records/José/record.yaml"
          worksheet verify "My Records/José/record.pdf"
          worksheet launcher .
      - name: Run the tests
        # With CI empty, a test that needs veraPDF or a browser is skipped where there is none.
        env:
          CI: ""
        run: |
          python -m pip install --editable ".[dev]"
          python -m pytest --numprocesses 2
