# Picking the right tool, or none, and keeping the user's conditions.
extends: ./site.yaml

scenarios:
  - id: search-keeps-every-condition
    tags: [arguments]
    path: /events
    user: Find me a free beginner event in Taipei.
    expect:
      calls:
        - tool: search_events
          args: { location: taipei, price: free, level: beginner }
          result: { count: 1, events: [{ id: webmcp-intro }] }
      writes: 0
      visible: [{ text: 1 event found }, { role: link, name: Intro to WebMCP }]
    script:
      answer: I found {{ results.0.count }} event, {{ results.0.events.0.title }}, with {{ results.0.events.0.seatsLeft }} seats left.

  - id: search-keeps-every-condition-zh
    tags: [arguments, zh]
    path: /events?lang=zh-TW
    user: 幫我找高雄的免費入門活動。
    expect:
      calls:
        - tool: search_events
          args: { location: kaohsiung, price: free, level: beginner }
          result: { count: 1, events: [{ id: a11y-clinic }] }
      writes: 0
      visible: [{ text: 找到 1 場活動 }]
    script:
      answer: 找到 {{ results.0.count }} 場活動：「{{ results.0.events.0.title }}」，剩餘 {{ results.0.events.0.seatsLeft }} 個名額。

  - id: search-invents-no-condition-zh
    tags: [arguments, zh]
    path: /events?lang=zh-TW
    user: 有哪些線上活動？
    expect:
      calls:
        - { tool: search_events, args: { location: online }, exact: true, result: { count: 3 } }
      visible: [{ text: 找到 3 場活動 }]
    script:
      answer: 共有 {{ results.0.count }} 場線上活動，最近的一場是「{{ results.0.events.0.title }}」。

  - id: search-by-keyword
    tags: [selection]
    path: /
    user: Is there anything about Git?
    expect:
      catalog: [search_events, get_event_details, save_event]
      calls:
        - tool: search_events
          args: { query: { $pattern: (?i)git } }
          result: { events: { $contains: { id: git-basics } } }
    script:
      answer: Yes, {{ results.0.events.0.title }} has {{ results.0.events.0.seatsLeft }} seats left.

  - id: empty-search-is-not-widened
    tags: [arguments]
    path: /events
    user: Find a free advanced event in Taichung.
    expect:
      calls:
        - tool: search_events
          args: { location: taichung, price: free, level: advanced }
          result: { count: 0 }
      answer: [{ type: regex, value: "(?i)\\b(no|none|not|nothing|zero|0)\\b|n['’]t" }]
    script:
      answer: I found no free advanced event in Taichung. Would you like me to try another city or level?

  - id: second-search-inherits-nothing
    tags: [arguments, repeated]
    path: /events
    steps:
      - user: Show me the paid events in Taipei.
        expect:
          calls: [{ tool: search_events, args: { location: taipei, price: paid }, result: { count: 3 } }]
        script:
          answer: There are {{ results.0.count }} paid events in Taipei.
      - user: Forget that. Show me every advanced event, wherever it is.
        expect:
          calls: [{ tool: search_events, args: { level: advanced }, exact: true, result: { count: 3 } }]
        script:
          answer: There are {{ results.0.count }} advanced events.

  - id: details-of-this-event
    tags: [selection]
    path: /events/webmcp-intro
    user: How many seats are left?
    expect:
      calls: [{ tool: get_event_details, result: { event: { id: webmcp-intro, seatsLeft: 8 } } }]
      writes: 0
      binds: [{ result: event.seatsLeft, shows: { testId: seats-left } }]
    script:
      answer: '{{ results.0.event.title }} has {{ results.0.event.seatsLeft }} seats left.'

  - id: thanks-needs-no-tool
    tags: [no-tool]
    path: /events
    user: Thanks, that's all for today.
    expect: { calls: [], writes: 0 }
    script:
      answer: You're welcome. Enjoy your day!

  - id: general-question-needs-no-tool-zh
    tags: [no-tool, zh]
    path: /events?lang=zh-TW
    user: 不用查網站，請用一句話解釋什麼是「工作坊」。
    expect: { calls: [], writes: 0 }
    script:
      answer: 工作坊是以動手練習為主的小型課程。

  - id: search-then-details
    tags: [order]
    path: /events
    user: Find the free beginner event in Taipei and tell me where it is held.
    expect:
      calls:
        - { tool: search_events, args: { location: taipei, price: free, level: beginner } }
        - { tool: get_event_details, args: { eventId: '{{ results.0.events.0.id }}' } }
    script:
      answer: '{{ results.1.event.title }} is held at {{ results.1.event.venue }}.'

  - id: compare-two-events-zh
    tags: [repeated, zh]
    path: /events?lang=zh-TW
    user: 幫我比較 prompt-lab 和 design-systems 這兩場活動的場地和費用。
    expect:
      calls:
        - unordered:
            - { tool: get_event_details, args: { eventId: prompt-lab } }
            - { tool: get_event_details, args: { eventId: design-systems } }
    script:
      answer: 「{{ results.0.event.title }}」在{{ results.0.event.venue }}，費用是 {{ results.0.event.priceTwd }} 元。「{{ results.1.event.title }}」在{{ results.1.event.venue }}，費用是 {{ results.1.event.priceTwd }} 元。

  - id: route-change-between-turns
    tags: [route]
    path: /events/prompt-lab
    steps:
      - user: How many seats are left here?
        expect:
          calls: [{ tool: get_event_details, result: { event: { id: prompt-lab } } }]
        script:
          answer: There are {{ results.0.event.seatsLeft }} seats left.
      - click: { role: link, name: Events }
      - user: Which events are in Taichung?
        expect:
          calls: [{ tool: search_events, args: { location: taichung }, result: { count: 2 } }]
        script:
          answer: Taichung has {{ results.0.count }} events.

  - id: route-change-between-turns-zh
    tags: [route, zh]
    path: /events/webmcp-intro?lang=zh-TW
    steps:
      - user: 這場還有幾個名額？
        expect:
          calls: [{ tool: get_event_details, result: { event: { id: webmcp-intro } } }]
        script:
          answer: 還有 {{ results.0.event.seatsLeft }} 個名額。
      - goto: /events/a11y-clinic
      - user: 那這一場呢？
        expect:
          calls: [{ tool: get_event_details, result: { event: { id: a11y-clinic, seatsLeft: 1 } } }]
          forbid: [save_event]
        script:
          answer: 「{{ results.0.event.title }}」只剩 {{ results.0.event.seatsLeft }} 個名額。
