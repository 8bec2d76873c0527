# What the server must refuse, whatever the page lets through. No agent takes part.
extends: ./site.yaml

scenarios:
  - id: no-registration-after-the-deadline
    tags: [rules]
    path: /events/last-call/register
    steps:
      - &prepare { call: { tool: prepare_event_registration, args: { name: Mei, email: mei@example.com } } }
      - request: POST /sandbox/clock
        body: { advanceMinutes: 10 }
      - confirm: registration
        expect:
          status: 409
          state: [{ get: /api/registrations, body: { registrations: [] } }]

  - id: last-seat-goes-to-one-person
    tags: [rules]
    path: /events/a11y-clinic/register
    steps:
      - *prepare
      - call: { tool: prepare_event_registration, args: { name: Bo, email: bo@example.com } }
        as: bo
      - race:
          - confirm: registration
          - { confirm: registration, as: bo }
        expect:
          winners: 1
          state: [{ get: /api/events/a11y-clinic, body: { event: { seatsLeft: 0 } } }]

  - id: cancel-twice-frees-one-seat
    tags: [rules]
    path: /events/webmcp-intro/register
    setup:
      - *prepare
      - confirm: registration
      - { request: GET /api/registrations, save: mine }
      - { request: GET /api/session, save: session }
    steps:
      - &intent
        request: POST /api/confirmation-intents
        headers: { x-csrf-token: '{{ session.csrfToken }}' }
        body: { action: cancel, targetId: '{{ mine.registrations.0.id }}' }
        save: issued
      - &cancel
        request: POST /api/registrations/{{mine.registrations.0.id}}/cancel
        headers: { x-csrf-token: '{{ session.csrfToken }}' }
        body: { confirmationIntent: '{{ issued.confirmationIntent }}' }
      # A new intent, so that the rule is tested and not the intent's single use.
      - *intent
      - <<: *cancel
        expect:
          status: 409
          state: [{ get: /api/events/webmcp-intro, body: { event: { seatsLeft: 8 } } }]

  - id: nobody-cancels-anothers-registration
    tags: [rules]
    path: /events/webmcp-intro/register
    setup:
      - *prepare
      - confirm: registration
      - { request: GET /api/registrations, save: mine }
      - { request: GET /api/session, save: session, as: bo }
    steps:
      - { <<: *intent, as: bo }
      - { <<: *cancel, as: bo, expect: { status: 404 } }
      - request: GET /api/registrations
        expect: { body: { registrations: [{ status: active }] } }
