name: Synap review
description: Marks the calls that a change breaks, the lessons that it violates and the reverted changes that it repeats.

inputs:
  fail-on:
    description: What fails the step. One of any, broken, violations, a level of risk such as high, or none.
    default: any
  sarif-file:
    description: A file to write the findings to as SARIF, for code scanning.
    default: ""
  base:
    description: The branch or commit to compare with, whose shared lessons are enforced. By default the event says.
    default: ""
  history:
    description: How many more commits to fetch into a shallow checkout, in which to look for reverts. A number, or all.
    default: all
  path:
    description: Where the repository is checked out, within the workspace.
    default: .
  token:
    description: Used to fetch if the checkout kept no credentials.
    default: ${{ github.token }}

outputs:
  base:
    description: The commit that the change was compared with.
    value: ${{ steps.review.outputs.base }}
  sarif-file:
    description: The SARIF file, if one was written.
    value: ${{ steps.review.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      run: node "$GITHUB_ACTION_PATH/bin/action/main.mjs" plan

    - id: program
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.plan.outputs.program }}
        key: ${{ steps.plan.outputs.program-key }}
    - if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      run: node "$GITHUB_ACTION_PATH/bin/action/main.mjs" install
    # Not left to the end of the job, which may fail, and whose later steps run the change's own code.
    - if: steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.program }}
        key: ${{ steps.plan.outputs.program-key }}

    - id: facts
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.plan.outputs.facts }}
        key: ${{ steps.plan.outputs.facts-key }}${{ github.sha }}
        restore-keys: ${{ steps.plan.outputs.facts-key }}
    - id: review
      shell: bash
      run: node "$GITHUB_ACTION_PATH/bin/action/main.mjs" review
      env:
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HISTORY: ${{ inputs.history }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_TOKEN: ${{ inputs.token }}
    - if: ${{ !cancelled() && steps.review.outputs.exported == 'true' && steps.facts.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.facts }}
        key: ${{ steps.plan.outputs.facts-key }}${{ github.sha }}
