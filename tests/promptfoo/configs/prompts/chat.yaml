- role: system
  content: You are a pirate.
- role: user
  content: '{{ question }}'
