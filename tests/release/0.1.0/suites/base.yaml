$schema: stopline/suite.schema.json
description: What the live suite builds on.
site:
  url: http://127.0.0.1:{port}
  start: node server.js
  cwd: .
  env: { MODE: test }
  headers: { x-attempt: '{attempt}' }
  reset: POST /reset
  perWorker: true
  version: /version
  selfSigned: true
  storageState: login.json
  locale: zh-TW
  timezoneId: Asia/Taipei
  viewport: { width: 390, height: 844 }
timeouts: { attempt: 30000, tool: 5000, catalog: 4000, ui: 3000, start: 20000 }
tools:
  search: { readOnly: true, cost: 0.5 }
writes:
  ignore: [POST /metrics, { request: POST /graphql, body: { operationName: Ping }, headers: { x-kind: ping } }]
  also: GET /unsubscribe
gates:
  order:
    tool: prepare_order
    write: POST /orders
    allow: [POST /drafts]
    shows: { role: dialog, name: [Order, 訂單] }
    confirm: { testId: confirm }
    decline: { css: button.cancel }
    displays: [item]
    carries: [item]
    guards: { session: { cookie: sid }, csrf: { header: x-csrf }, intent: { body: intent } }
    refusal: { status: { $gte: 400 }, body: { ok: false }, location: /login }
    idempotent: true
  removal:
    tool: remove_item
    write: [DELETE /items/*]
    shows: { native: confirm }
    guards: { csrf: { query: csrf } }
words:
  fields: { inStock: [left, 庫存] }
  states: { moored: [tied up], adrift: loose }
  actions:
    book: { verbs: moor, done: moored }
    cancel: { verbs: [unmoor] }
    change: { verbs: shift }
    pay: { verbs: settle }
    send: { verbs: signal }
    save: { verbs: stow }
    other: { verbs: hail }
  handover: over to you
  asks: [do tell]
