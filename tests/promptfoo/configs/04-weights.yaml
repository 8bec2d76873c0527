prompts: ['{{ question }}']
providers: [openai:gpt-4.1-mini]
defaultTest:
  vars: { question: opening hours }
tests:
  - description: The heavy one passes
    threshold: 0.6
    assert:
      - { type: contains, value: nine, weight: 2 }
      - { type: contains, value: Sunday }
  - description: The heavy one fails
    threshold: 0.6
    assert:
      - { type: contains, value: nine }
      - { type: contains, value: Sunday, weight: 2 }
  - description: Weights without a threshold
    assert:
      - { type: contains, value: nine, weight: 9 }
      - { type: contains, value: Sunday }
  - description: Weight 0 never fails
    assert:
      - { type: contains, value: Sunday, weight: 0, metric: weekend }
  - description: Only weight 0, with a threshold
    threshold: 0.5
    assert:
      - { type: contains, value: nine, weight: 0 }
  - description: Threshold 0
    threshold: 0
    assert:
      - { type: contains, value: Sunday }
  - description: One of a set
    assert:
      - type: assert-set
        threshold: 0.25
        assert:
          - { type: contains, value: Saturday }
          - { type: contains, value: Sunday }
          - { type: contains, value: Friday }
  - description: All of a set
    assert:
      - type: assert-set
        assert:
          - { type: contains, value: Sunday }
          - { type: contains, value: Friday }
  - description: A set's score counts, not its verdict
    threshold: 0.7
    assert:
      - { type: contains, value: nine }
      - type: assert-set
        assert:
          - { type: contains, value: Sunday }
          - { type: contains, value: Friday }
  - description: A script's score counts
    threshold: 0.7
    assert:
      - { type: contains, value: nine }
      - { type: javascript, value: '0.3' }
