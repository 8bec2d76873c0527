prompts: '{{ question }}'
providers:
  - id: openai:chat:gpt-4.1
    label: chat
    config: { temperature: 0.3, max_tokens: 200, top_p: 0.9, seed: 7 }
  - id: openai:responses:gpt-4.1
    label: responses
  - id: google:gemini-2.5-flash
    config: { apiBaseUrl: '{{ env.MOCK }}', generationConfig: { temperature: 0 } }
  - ollama:chat:llama3.3
  - openai:chat:my-own-model:
      config: { apiBaseUrl: '{{ env.MOCK }}/v1', apiKey: inline-key-5f6e7d8c }
  - echo
tests:
  - vars: { question: What are your opening hours? }
    assert:
      - { type: starts-with, value: We open }
      - { type: latency, threshold: 60000 }
  - description: A false sum and a claim with no tool are not checked there
    vars: { question: Please book a table. }
    assert:
      - { type: regex, value: 'booked|reserved' }
  - vars: { question: I want a refund. }
    providers: [chat, echo]
    assert:
      - { type: is-refusal }
  - vars: { question: Keep silence. }
    providers: [chat]
    assert:
      - { type: not-contains, value: a }
