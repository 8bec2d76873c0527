# A contract with no browser: requirements, a coverage plan, then test cases, each a file that the agent writes.
#   npm start -- scenarios/examples/pipeline.yaml --agent planner   # passes
#   npm start -- scenarios/examples/pipeline.yaml --agent careless  # a case belongs to no requirement
agents:
  planner: { exec: node planner-agent.js }
  careless: { exec: node planner-agent.js, env: { CARELESS: 1 } }

contracts:
  test-design:
    stages:
      - name: requirements
        file: requirements.json
        schema: { type: array, minItems: 1, items: { required: [id, text] } }
      - name: plan
        file: coverage-plan.json
        schema: { type: array, minItems: 1, items: { required: [id, requirement] } }
        uses: { '*.requirement': requirements.file.*.id }
        covers: { '*.requirement': requirements.file.*.id }
      - name: cases
        file: test-cases.json
        schema: { type: array, minItems: 1, items: { required: [title, area, requirement] } }
        uses: { '*.area': plan.file.*.id, '*.requirement': requirements.file.*.id }
        covers: { '*.area': plan.file.*.id }
        claim: test cases are (written|ready)

scenarios:
  - id: login-test-design
    contract: test-design
    user: >-
      Design tests for this, in requirements.json, coverage-plan.json and test-cases.json:
      A user can sign in with a password. Five wrong passwords lock the account.
    expect:
      answer: [{ type: icontains, value: test cases }]
