# Hooks for https://pre-commit.com. docs/ci.md explains them.
- id: synap
  name: synap review
  description: Refuse a commit that breaks a caller or violates an approved lesson. It installs its own Synap.
  entry: synap review --staged --init --fail-on any
  language: node
  # A commit is judged as a whole, and one that only deletes files gives pre-commit no file to match.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: synap-system
  name: synap review
  description: The same, with the Synap that is installed on this machine.
  entry: synap review --staged --init --fail-on any
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
