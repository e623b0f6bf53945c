# Python, Pango and aba-worksheet together, with no administrator's rights. See docs/install.md.
name: aba-worksheet
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pango
  - glib
  - pip:
      - .
