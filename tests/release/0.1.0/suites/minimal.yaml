scenarios:
  - { id: nothing-but-a-turn, user: Hello. }
