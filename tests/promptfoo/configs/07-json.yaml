prompts: ['Describe as JSON: {{ item }}']
providers: [openai:gpt-4.1-mini]
assertionTemplates:
  isProduct:
    type: is-json
    value: { type: object, required: [item, price] }
defaultTest:
  vars: { item: kettle }
tests:
  - assert: [{ $ref: '#/assertionTemplates/isProduct' }]
  - vars: { item: teapot }
    assert: [{ $ref: '#/assertionTemplates/isProduct' }]
  - vars: { item: teapot }
    assert: [{ type: contains-json }]
  - vars: { item: teapot }
    assert: [{ type: contains-json, value: file://data/product.schema.json }]
  - assert: [{ type: equals, value: file://data/kettle.json }]
  - assert: [{ type: javascript, value: 'JSON.parse(output).price < 20' }]
  - vars: { item: teapot }
    assert: [{ type: javascript, value: 'JSON.parse(output).price < 20' }]
  - assert:
      - type: javascript
        config: { most: 30 }
        value: |
          const { price } = JSON.parse(output);
          return { pass: price <= context.config.most, score: 0.2, reason: `It costs ${price}` };
  - options: { transform: JSON.parse(output) }
    assert:
      - { type: javascript, value: "output.tags.includes('red')" }
      - { type: equals, value: KETTLE, transform: output.item.toUpperCase() }
  - assert: [{ type: contains, value: steel, transform: 'JSON.parse(output).item' }]
