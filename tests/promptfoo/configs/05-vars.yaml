prompts:
  - |
    {% if formal %}Kindly translate{% else %}Translate{% endif %} into {{ language }}: {{ input }}
    {% for note in notes %}- {{ note.text | capitalize }}
    {% endfor %}
providers: [openai:gpt-4.1-mini]
tests:
  - vars:
      language: [French, Spanish, Dutch]
      input: [Good morning, Thank you]
    assert:
      - { type: contains-any, value: [Bonjour, Gracias] }
  - vars:
      {
        language: Dutch,
        input: '{{ greeting }}, {{ user.name }}',
        greeting: Hello,
        user: { name: Ada },
        formal: true,
      }
    assert:
      - { type: contains, value: 'Kindly translate into {{ language }}: Hello, Ada' }
  - vars:
      language: Dutch
      input: file://data/phrase.txt
      notes: [{ text: be brief }, { text: no slang }]
    assert:
      - { type: contains-all, value: ['Good evening', '- No slang'] }
  - vars: { language: [Dutch, Danish], input: Hello }
    options: { disableVarExpansion: true }
    assert:
      - { type: contains, value: 'Dutch,Danish' }
  - vars: data/vars.yaml
    options: { prefix: 'Please. ', suffix: ' Thanks.' }
    assert:
      - { type: regex, value: '^You said: Please\. [\s\S]*Welsh[\s\S]* Thanks\.$' }
      - { type: not-contains, value: file://data/phrase.txt }
  - vars: { language: Dutch, input: Good evening }
    assert:
      - { type: not-contains, value: file://data/phrase.txt }
