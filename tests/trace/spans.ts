/** A value as OTLP's `AnyValue`. */
export function anyValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === 'object') return { kvlistValue: { values: pairs(value) } };
  if (typeof value === 'number') return { intValue: String(value) };
  return typeof value === 'boolean' ? { boolValue: value } : { stringValue: value };
}

export const pairs = (fields) =>
  Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : [{ key, value: anyValue(value) }],
  );

/** A span that begins at the second `start`, which is also its id. */
export const span = (start, attributes, { seconds = 1, ...more } = {}) => ({
  traceId: 't1',
  spanId: `s${start}`,
  name: 'span',
  startTimeUnixNano: String(start * 1e9),
  endTimeUnixNano: String((start + seconds) * 1e9),
  attributes: pairs(attributes),
  ...more,
});

export const exported = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

export const user = (content) => ({ role: 'user', parts: [{ type: 'text', content }] });
export const says = (content) => ({ role: 'assistant', parts: [{ type: 'text', content }] });
export const calls = (...ids) => ({
  role: 'assistant',
  parts: ids.map((id) => ({ type: 'tool_call', id, name: 'dock', arguments: { name: 'pier' } })),
});
export const result = (id, response) => ({
  role: 'tool',
  parts: [{ type: 'tool_call_response', id, response }],
});

export const chat = (start, input, output, { attributes = {}, ...more } = {}) =>
  span(
    start,
    {
      'gen_ai.operation.name': 'chat',
      'gen_ai.input.messages': JSON.stringify(input),
      'gen_ai.output.messages': JSON.stringify(output),
      ...attributes,
    },
    more,
  );

export const tool = (start, id, attributes = {}, more = {}) =>
  span(
    start,
    {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': 'dock',
      'gen_ai.tool.call.id': id,
      ...attributes,
    },
    more,
  );
