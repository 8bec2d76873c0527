import { createHash } from 'node:crypto';

// What each provider refuses in a request, from its documentation and the errors that its users report.
// Each function returns the reason, or undefined for a request that the provider would take.

const first = (...problems) => problems.flat(Infinity).find(Boolean) || undefined;
const nested = (schema) =>
  [Object.values(schema.properties ?? {}), schema.items, schema.anyOf, schema.oneOf, schema.allOf]
    .flat()
    .filter((inner) => inner && typeof inner === 'object');
const everySchema = (schema) => [schema, ...nested(schema).flatMap(everySchema)];
const repeats = (names) => new Set(names).size < names.length;
const unanswered = (calls, results) =>
  calls.join() !== results.join() && 'Each call needs its result, in order.';

function openAiTools(tools) {
  return first(
    repeats(tools.map(({ name }) => name)) && 'Duplicate function name.',
    tools.map(({ name, parameters }) => [
      !/^[\w-]{1,64}$/.test(name) && `Invalid function name ${name}.`,
      (parameters.type !== 'object' ||
        ['oneOf', 'anyOf', 'allOf', 'enum', 'not'].some((key) => key in parameters)) &&
        "The schema must have type 'object' and no 'oneOf', 'anyOf', 'allOf', 'enum' or 'not' at the top level.",
      everySchema(parameters).some(({ type, items }) => type === 'array' && !items) &&
        'array schema missing items',
    ]),
  );
}

function chatMessages({ messages }) {
  const results = messages.filter(({ role }) => role === 'tool');
  return first(
    unanswered(
      messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
      results.map((each) => each.tool_call_id),
    ),
    results.some(({ content }) => typeof content !== 'string') &&
      'Images are allowed only in messages of the user.',
  );
}

export function chatCompletions(body) {
  return first(
    openAiTools((body.tools ?? []).map((tool) => tool.function)),
    body.tools?.length === 0 && "Invalid 'tools': empty array.",
    body.model.startsWith('gpt-5') && 'max_tokens' in body && "Unsupported parameter: 'max_tokens'.",
    chatMessages(body),
  );
}

export function responses({ tools = [], input, store }) {
  const idsOf = (kind) => input.flatMap(({ type, call_id }) => (type === kind ? call_id : []));
  return first(
    openAiTools(tools),
    unanswered(idsOf('function_call'), idsOf('function_call_output')),
    store === false &&
      input.some(
        (item) => item.type === 'item_reference' || (item.type === 'reasoning' && !item.encrypted_content),
      ) &&
      'Items are not persisted when `store` is set to false.',
  );
}

export function ollama(body) {
  const schemas = (body.tools ?? []).flatMap((tool) => Object.values(tool.function.parameters.properties));
  return first(
    schemas.some((schema) => typeof schema !== 'object') &&
      'json: cannot unmarshal bool into Go struct field',
    chatMessages(body),
  );
}

const BINDS_THINKING = /claude-(?:fable-5-[12]|(?:opus|sonnet)-5-5)(?!\d)/;

/** What the newest Claude models put in a thinking block's signature, to bind it to the tools of its request. */
export function bindingOf({ model, tools = [] }) {
  const plain = JSON.stringify(tools, (key, value) => (key === 'cache_control' ? undefined : value));
  return BINDS_THINKING.test(model) ? createHash('sha1').update(plain).digest('hex') : '';
}

export function anthropic(body, headers) {
  const { tools = [], messages, thinking, model } = body;
  const blocks = messages.flatMap(({ content }) => content);
  const ofType = (kind) => blocks.filter(({ type }) => type === kind);
  const drops = thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block';
  const hasBeta = String(headers['anthropic-beta']).includes('thinking-binding-controls');
  return first(
    repeats(tools.map(({ name }) => name)) && 'Tool names must be unique.',
    tools.map(({ name, input_schema: schema }) => [
      !/^[\w-]{1,128}$/.test(name) && `tools: the name ${name} does not match the pattern.`,
      schema.type !== 'object' && "input_schema.type: Input should be 'object'",
      ['oneOf', 'anyOf', 'allOf'].some((key) => key in schema) &&
        'input_schema does not support oneOf, allOf, or anyOf at the top level',
      Object.keys(schema.properties ?? {}).some((key) => !/^[\w.-]{1,64}$/.test(key)) &&
        'Property keys should match the pattern.',
    ]),
    ofType('text').some(({ text }) => text.trim() === '') &&
      'text content blocks must contain non-whitespace text',
    unanswered(
      ofType('tool_use').map(({ id }) => id),
      ofType('tool_result').map((each) => each.tool_use_id),
    ),
    JSON.stringify(body).split('"cache_control"').length > 5 &&
      'A maximum of 4 blocks with cache_control may be provided.',
    thinking?.block_binding &&
      !(hasBeta && BINDS_THINKING.test(model)) &&
      'thinking.block_binding: Extra inputs are not permitted',
    !drops &&
      ofType('thinking').some(({ signature }) => !signature.endsWith(bindingOf(body))) &&
      'The block is bound to a different conversation.',
  );
}

const GEMINI_FIELDS =
  'type format title description nullable enum items properties required anyOf default example pattern minimum maximum minLength maxLength minItems maxItems propertyOrdering'.split(
    ' ',
  );

function geminiSchema(schema) {
  const { type, format, items, properties = {}, required = [], anyOf } = schema;
  return [
    Object.keys(schema).map(
      (key) => !GEMINI_FIELDS.includes(key) && `Unknown name "${key}": Cannot find field.`,
    ),
    schema.enum?.some((choice) => choice === '' || typeof choice !== 'string') && 'enum: cannot be empty',
    anyOf
      ? Object.keys(schema).length > 1 && 'When using any_of, it must be the only field set.'
      : typeof type !== 'string' && 'The schema has no type.',
    type === 'string' &&
      format &&
      !['enum', 'date-time'].includes(format) &&
      "only 'enum' and 'date-time' are supported for STRING type",
    type === 'array' && !items && 'items: missing field',
    required.some((name) => !(name in properties)) && 'required: property is not defined',
    Object.keys(properties).some((name) => !/^[A-Za-z_]\w{0,63}$/.test(name)) && 'Invalid parameter name.',
  ];
}

export function gemini({ tools = [], contents }) {
  const declarations = tools.flatMap(({ functionDeclarations }) => functionDeclarations);
  const namesOf = (key) => contents.flatMap(({ parts }) => parts.flatMap((part) => part[key]?.name ?? []));
  return first(
    repeats(declarations.map(({ name }) => name)) && 'Duplicate function declaration found.',
    declarations.map(({ name, parameters }) => [
      !/^[A-Za-z_][\w.:-]{0,63}$/.test(name) && 'Invalid function name.',
      parameters && everySchema(parameters).map(geminiSchema),
    ]),
    unanswered(namesOf('functionCall'), namesOf('functionResponse')),
    contents.some(({ parts }) => parts.length === 0) && 'contents.parts must not be empty',
    contents
      .map(({ parts }) => parts.find((part) => part.functionCall))
      .some((call) => call && !call.thoughtSignature) && 'Function call is missing a thought_signature.',
  );
}
