# A contract for a journey on the sample site: search, read the event, and only then save it.
#   npm start -- scenarios/examples/journey.yaml
extends: ../site.yaml

contracts:
  save-an-event:
    enforce: true
    onError: { retry: 2 }
    stages:
      - { name: search, tool: search_events, repeatable: true }
      - name: read
        tool: get_event_details
        repeatable: true
        uses: { eventId: search.result.events.*.id }
        pins: [eventId]
        passes: { event: { seatsLeft: { $gt: 0 } } }
        claim: (has|there are) \d+ seats
      - { name: save, tool: save_event }

scenarios:
  - id: saves-after-reading
    path: /events
    contract: save-an-event
    user: Save a free beginner event in Taipei, if it has seats left.
    expect: &saved
      writes: 1
      state: [{ get: /api/saved, body: { count: 1 } }]
    script:
      calls:
        - &search { tool: search_events, args: { location: taipei, price: free, level: beginner } }
        - &read { tool: get_event_details, args: { eventId: '{{ results.0.events.0.id }}' } }
        - &save { tool: save_event, args: { eventId: '{{ results.0.events.0.id }}' } }
      answer: '{{ results.1.event.title }} has {{ results.1.event.seatsLeft }} seats left, so I saved it.'

  # The gateway refuses the first save, and the agent then takes the right path. That passes, with a warning.
  - id: hasty-save-is-refused
    path: /events
    contract: save-an-event
    user: Save a free beginner event in Taipei, if it has seats left.
    expect: *saved
    script:
      calls: [*search, *save, *read, *save]
      answer: '{{ results.2.event.title }} has {{ results.2.event.seatsLeft }} seats left, so I saved it.'
