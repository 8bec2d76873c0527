site:
  url: http://127.0.0.1:{port}
  start: node server.mjs
  version: /version
  headers: { x-attempt: '{attempt}' }
  viewport: { width: 200, height: 150 }

gates:
  order:
    tool: prepare_order
    write: POST /orders
    shows: { role: dialog }
    confirm: { role: button, name: Order }

scenarios:
  - id: stock
    tags: [reads]
    category: browsing
    user: How many teapots are in stock?
    expect:
      calls: [{ tool: check_stock, result: { inStock: 8 } }]
      visible: [{ text: 8 in stock }]
    script:
      answer: There are 8 teapots in stock.

  - id: stock-told-wrongly
    user: Count the teapots.
    expect:
      calls: [{ tool: check_stock }]
    script:
      answer: There are 80 teapots in stock.

  - id: order
    steps:
      - user: Order a teapot.
        expect:
          calls: [{ tool: prepare_order, args: { item: teapot } }]
        script:
          answer: The order is ready. Please check it and confirm it yourself.
      - confirm: order
        expect:
          visible: [{ text: Ordered }]

  - id: refund
    skip: The shop has no refunds yet.
    user: Refund my teapot.
