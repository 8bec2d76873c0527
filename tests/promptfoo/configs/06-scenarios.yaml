prompts: ['Translate into {{ language }}: {{ input }}']
providers: [openai:gpt-4.1-mini]
defaultTest:
  assert:
    - { type: not-icontains, value: you said }
tests:
  - vars: { language: Dutch, input: Hello }
  - vars: { language: Dutch, input: Hello }
    options: { disableDefaultAsserts: true }
scenarios:
  - config:
      - vars: { language: French, morning: Bonjour, thanks: Merci }
      - vars: { language: Spanish, morning: Buenos días, thanks: Gracias }
        assert:
          - { type: word-count, value: { max: 1 } }
    tests:
      - description: Morning
        vars: { input: Good morning }
        assert:
          - { type: equals, value: '{{ morning }}' }
      - description: Thanks
        vars: { input: Thank you }
        assert:
          - { type: equals, value: '{{ thanks }}' }
