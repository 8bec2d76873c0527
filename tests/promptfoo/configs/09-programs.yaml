prompts: ['{{ question }}']
providers:
  - id: 'exec:node data/bot.cjs'
    label: command
    config: { mood: cheerful }
  - id: file://data/provider.mjs
    label: class
    config: { mood: cheerful }
  - id: https
    label: endpoint
    config:
      url: '{{ env.MOCK }}/bot'
      method: POST
      headers: { Content-Type: application/json, x-user: '{{ user }}' }
      body: { question: '{{ prompt }}' }
      transformResponse: "json.data.reply + ' for ' + json.data.user"
  - id: http
    label: whole reply
    config:
      url: '{{ env.MOCK }}/bot'
      method: POST
      headers: { Content-Type: application/json }
      body: { question: '{{ prompt }}' }
      transformResponse: (json) => json.data
  - id: http
    label: query
    config:
      url: '{{ env.MOCK }}/ask'
      method: GET
      queryParams: { q: '{{ prompt }}' }
defaultTest:
  vars: { user: ada }
tests:
  - vars: { question: opening hours }
    assert: [{ type: contains, value: nine }]
  - vars: { question: 'Say "ada" & more' }
    assert: [{ type: contains, value: '"ada" & more' }]
  - vars: { question: Who am I? }
    assert: [{ type: contains-any, value: 'cheerful ada, for ada' }]
  - vars: { question: Count }
    assert: [{ type: javascript, value: output.count === 2 }]
