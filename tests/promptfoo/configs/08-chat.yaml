prompts:
  - id: file://prompts/chat.json
    label: clerk
  - id: file://prompts/chat.yaml
    label: pirate
  - id: file://prompts/made.cjs
    label: made
providers:
  - openai:gpt-4.1-mini
  - id: anthropic:messages:claude-sonnet-4-5
    prompts: [pirate]
defaultTest: file://cases/default.yaml
tests:
  - file://cases/chat-*.yaml
  - file://cases/more.jsonl
  - vars: { question: 'He said "hi", then left' }
    prompts: [clerk]
    assert:
      - { type: contains, value: 'He said "hi"' }
