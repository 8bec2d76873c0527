- vars: { question: opening hours }
  assert:
    - { type: contains, value: matey }
