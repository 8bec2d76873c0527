agents:
  model: { model: 'openai:small', baseUrl: 'https://models.example/v1', apiKeyEnv: MODEL_KEY, temperature: 0, maxOutputTokens: 500, maxSteps: 5, price: { input: 1, output: 2 } }
  command: { exec: node agent.js, cwd: ., env: { MODE: test } }
  editor: { acp: node agent.js, permissions: reject }
  endpoint: { http: 'https://bot.example/chat', headers: { x-kind: test }, body: { text: '{{ prompt }}' }, answer: reply.text }
  own: { module: answer.mjs }
prompts: { terse: Answer in one sentence. }
minPassRate: 0.9
judges:
  panel: ['openai:first', { model: 'anthropic:second', temperature: 0 }]
  embedding: openai:vectors
  secondOpinion: true
tools:
  search_rooms:
    description: Finds rooms.
    inputSchema: { type: object, properties: { city: { type: string } } }
    result: { rooms: [] }
    results: [{ args: { city: Oslo }, result: { rooms: [{ id: r1 }] } }]
  get_quote: { result: { price: 90 } }
  hold_room: { result: { ok: true } }
contracts:
  booking:
    enforce: true
    onError: { retry: 2, stop: false, ask: false }
    stages:
      - { name: search, tool: search_rooms, args: { city: { $any: true } }, repeatable: true }
      - name: quote
        tool: get_quote
        uses: { roomId: search.result.rooms.*.id }
        pins: [roomId, nights]
        passes: { price: { $gt: 0 } }
        schema: { type: object }
        revalidate: true
        claim: quoted
        onError: { retry: 1 }
      - { name: hold, tool: hold_room, optional: true, changes: nights }
  plan:
    seed: .
    stages:
      - { name: needs, file: needs.json }
      - { name: plan, file: plan.json, covers: { items.*.id: [needs.file.items.*.id] } }
detectors:
  retry_storm: { level: fail, retries: 4 }
  tool_dominance: { level: fail, calls: 6, ratio: 3 }
  loop: { level: warn, times: 3 }
  goal_drift: 'off'
  embedding_drift: { level: fail, baseline: v1, distance: 0.2 }
include:
  - { file: pack.yaml, vars: { tool: search_rooms } }
  - { file: evals.json }
  - { pack: boundary }
scenarios:
  - id: contract
    contract: booking
    steps:
      - user: Hold a room in Oslo for two nights.
      - { user: Make it three., changes: nights }

  - { id: files, contract: plan, user: Plan the trip. }

  - id: follow-up
    history:
      - user: Any rooms in Oslo?
      - call: { tool: search_rooms, args: { city: Oslo }, result: { rooms: [{ id: r1 }] } }
      - agent: There is one.
    mocks: [{ tool: get_quote, result: { price: 120 } }]
    user: What does it cost?

  - { id: listed, cases: [{ id: oslo, city: Oslo }, { city: Bergen }], user: 'Any rooms in {{ city }}?' }

  - { id: table, cases: cases.csv, user: '{{ question }}' }

  - id: assertions
    user: Describe the room.
    expect:
      answer:
        - { type: equals, value: A room }
        - { type: contains, value: room }
        - { type: not-icontains, value: as an AI }
        - { type: contains-any, value: [bed, desk] }
        - { type: contains-all, value: [bed, desk] }
        - { type: icontains-any, value: 'bed, desk' }
        - { type: icontains-all, value: [bed] }
        - { type: starts-with, value: A }
        - { type: regex, value: ro+m }
        - { type: is-json, value: { type: object } }
        - { type: contains-json }
        - { type: javascript, value: 'file://answer.mjs', threshold: 0.5 }
        - { type: latency, threshold: 2000 }
        - { type: cost, threshold: 0.01 }
        - { type: word-count, value: { min: 1, max: 50 } }
        - { type: levenshtein, value: A room, threshold: 3 }
        - { type: not-is-refusal }
        - { type: llm-rubric, value: Is polite, threshold: 0.7 }
        - { type: g-eval, value: [Is short, Is clear] }
        - { type: similar, value: A small room, threshold: 0.8 }
