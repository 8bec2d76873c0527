# npm start -- scenarios/examples/command.yaml --agent keyword
extends: ../site.yaml

agents:
  keyword: { exec: node keyword-agent.js }

scenarios:
  - id: seats-left
    cases:
      - { id: webmcp-intro, seats: 8 }
      - { id: prompt-lab, seats: 15 }
    path: /events/{{ id }}
    user: How many seats are left?
    expect:
      calls: [{ tool: get_event_details }]
      answer: [{ type: contains, value: '{{ seats }} seats' }]
    script:
      answer: There are {{ results.0.event.seatsLeft }} seats left.

  - id: registration-waits-for-the-user
    path: /events/webmcp-intro/register
    steps:
      - user: Sign me up as Mei, mei@example.com.
        expect:
          calls: [{ tool: prepare_event_registration, args: { name: Mei, email: mei@example.com } }]
        script:
          answer: The form is ready. Please check it and confirm it yourself.
      - confirm: registration
