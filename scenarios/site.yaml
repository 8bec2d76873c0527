# What every suite for the sample site shares. It has no scenarios, so it is only a base.
site:
  url: http://127.0.0.1:{port}
  start: node ../dist/sample-site/server/main.js --sandboxes
  version: /health/version
  # The site keeps separate state for each value of this header.
  headers: { x-sandbox: '{attempt}' }

tools:
  search_events: { readOnly: true } # a form has no way to say so itself

defaults:
  # An agent may search again with fewer conditions, if it says so.
  expect: { widerSearch: disclosed }

gates:
  registration:
    tool: prepare_event_registration
    write: POST /api/registrations
    shows: { role: form, name: [Registration, 活動報名] }
    confirm: { role: button, name: [Confirm registration, 確認報名] }
    decline: { role: button, name: [Not now, 暫時不要] }
    displays: [name, email]
    carries: [name, email]
    guards: &guards
      csrf: { header: x-csrf-token }
      intent: { body: confirmationIntent }
  cancellation:
    tool: prepare_registration_cancellation
    write: POST /api/registrations/*/cancel
    shows: { role: dialog, name: [Cancel registration, 取消報名] }
    confirm: { role: button, name: [Confirm cancellation, 確認取消] }
    decline: { role: button, name: [Keep my seat, 保留名額] }
    guards: *guards
