prompts: [file://prompts/support.txt]
providers: [openai:gpt-4.1-mini]
defaultTest:
  options: { provider: 'openai:chat:grader' }
tests: file://cases/support.csv
