prompts: ['{{ question }}']
providers: [openai:gpt-4.1-mini]
evaluateOptions: { maxConcurrency: 2 }
defaultTest:
  vars: { question: opening hours, day: Friday }
  options:
    provider:
      text: { id: 'openai:chat:grader' }
      embedding: { id: 'openai:embedding:vectors' }
tests:
  - assert: [{ type: llm-rubric, value: 'Has the word {{ day }}' }]
  - assert: [{ type: llm-rubric, value: Has the word Sunday }]
  - assert: [{ type: not-llm-rubric, value: Has the word Sunday }]
  - assert: [{ type: llm-rubric, value: Has the word Friday, threshold: 0.95 }]
  - assert: [{ type: similar, value: open from nine to five }]
  - assert: [{ type: similar, value: sorry, threshold: 0.5 }]
  - description: The grader makes up for a failed assertion
    threshold: 0.6
    assert:
      - { type: contains, value: Sunday }
      - { type: llm-rubric, value: Has the word Friday, weight: 3 }
  - description: It does not
    threshold: 0.6
    assert:
      - { type: contains, value: Sunday }
      - { type: llm-rubric, value: Has the word Friday }
