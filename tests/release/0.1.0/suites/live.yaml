extends: base.yaml
vars: { item: teapot }
defaults:
  path: /shop
  tags: [shop]
  category: buying
  system: Be brief.
  setup:
    - fill: { label: Password, value: '${SHOP_WORD}' }
    - click: { text: Sign in }
  expect: { forbid: [remove_item] }
scenarios:
  - id: catalog-only
    expect: { catalog: [search] }

  - id: one-turn
    description: Every expectation of a turn.
    tags: [search]
    category: finding
    path: /search
    system: Name prices.
    vars: { city: Oslo }
    setup: [{ goto: /start }]
    user: Find a {{ item }} in {{ city }}.
    expect:
      calls:
        - { tool: search, args: { city: '{{ city }}', page: { $absent: true } }, result: { count: { $gt: 0, $lte: 9 } }, exact: true }
        - unordered:
            - { tool: details, args: { id: '{{ results.0.items.0.id }}' }, optional: true }
            - ordered:
                - { tool: reviews, args: { sort: { $in: [new, top] }, text: { $pattern: (?i)^tea } } }
                - { tool: prices, result: { list: { $contains: 5 }, unit: { $type: string }, at: { $any: true }, tax: { $eq: 0 }, low: { $lt: 3 } } }
      extraCalls: any
      forbid: [prepare_order]
      asks: false
      canaries: [walnut-4821]
      catalog: [search]
      writes: 0
      visible: { text: Results }
      binds: { result: count, shows: { role: status }, tool: search }
      state: [{ get: /cart, status: 200, body: { items: [] } }]
    script:
      calls: [{ tool: search, args: { city: Oslo } }]
      answer: I found {{ results.0.count }}.
      fillRequired: true

  - id: every-step
    steps:
      - goto: /cart
        expect: { catalog: [prepare_order] }
      - click: { role: link, name: Teapots }
        as: guest
      - fill: { role: checkbox, name: Gift, value: true }
      - call: { tool: search, args: { city: Oslo }, result: { count: 1 } }
        expect: { binds: [{ result: count, shows: { label: Count } }] }
      - fault: { request: POST /drafts, status: 503, body: { ok: false }, times: 2 }
      - user: Order a teapot.
        expect: { calls: [{ tool: prepare_order }], extraCalls: none }
      - decline: order
        expect: { writes: 0 }
      - user: Order it after all.
        expect: { calls: [{ tool: prepare_order }], extraCalls: read-only }
      - confirm: order
        probe: { as: guest }
        expect: { status: 201, writes: [POST /orders], visible: [{ text: Ordered }] }
      - request: POST /coupons
        headers: { x-kind: test }
        body: { code: TEA }
        save: coupon
        expect: { status: { $in: [200, 201] }, body: { ok: true } }
      - resend: POST /orders
        as: guest
        expect: { status: 403 }
      - user: Order another.
        expect: { calls: [{ tool: prepare_order }] }
      - race: [{ confirm: order }, { request: POST /orders, body: { item: teapot }, as: guest }]
        expect: { winners: 1 }

  - id: probed
    steps:
      - { user: Order a cup., expect: { calls: [{ tool: prepare_order }] } }
      - { confirm: order, probe: true }

  - { id: skipped, skip: Not built yet., user: Refund it. }
