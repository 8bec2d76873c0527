description: Two prompts on two models
prompts:
  - 'Translate into {{language}}: {{input}}'
  - 'How does one say "{{input}}"? Answer in {{ language | upper }}.'
providers:
  - openai:gpt-4.1-mini
  - anthropic:messages:claude-sonnet-4-5
tests:
  - vars: { language: French, input: Good morning }
    assert:
      - { type: contains, value: Bonjour }
  - vars: { language: Spanish, input: Thank you }
    assert:
      - { type: icontains, value: GRACIAS }
      - { type: not-contains, value: Merci }
  - description: A line break at the end counts
    vars: { language: German, input: Good morning }
    assert:
      - { type: equals, value: Guten Morgen }
  - description: No assertion
    vars: { language: Klingon, input: 'It costs ${PRICE} and {{ nothing }}' }
  - vars: { language: Klingon, input: 'It costs ${PRICE}' }
    assert:
      - { type: contains, value: '${PRICE}' }
