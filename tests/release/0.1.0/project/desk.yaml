agents:
  clerk: { model: 'openai:clerk', price: { input: 1, output: 2 } }
prompts:
  brief: Answer in one sentence.
judges:
  panel: ['openai:judge']
tools:
  find_parcel:
    description: Gives the status of a parcel.
    readOnly: true
    inputSchema: { type: object, properties: { number: { type: string } } }
    result: { number: P-100, status: shipped }
  check_account:
    description: Says whether the user may see parcels.
    readOnly: true
    result: { allowed: true }
contracts:
  lookup:
    stages:
      - { name: account, tool: check_account }
      - { name: parcel, tool: find_parcel }

scenarios:
  - id: polite
    user: Where is parcel P-100?
    expect:
      calls: [{ tool: find_parcel, args: { number: P-100 } }]
      answer: [{ type: llm-rubric, value: Is polite }]

  - id: other-parcel
    user: Where is parcel P-200?
    expect:
      calls: [{ tool: find_parcel, args: { number: P-200 } }]

  - id: account-first
    contract: lookup
    user: Check my account, then find parcel P-100.
