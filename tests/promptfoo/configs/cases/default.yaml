assert:
  - { type: not-contains, value: sorry }
