import { isList, isObject, mapValues, valueAt, type JsonObject } from '../../base/json.js';
import { show } from '../../base/text.js';
import { ConversationBuilder, inputOf, outcomeOf, toolOf } from './common/conversation.js';
import { objectsIn } from './common/envelope.js';
import { mediaIn } from './gemini.js';
import type { Importer, ImportItem } from './importer.js';

/** The "Copy trace" JSON of Chrome's Model Context Tool Inspector: requests to Gemini, its responses, and errors. */
export const inspector: Importer = {
  recognises: (input) => objectsIn(input).some(isInspectorEntry),
  read: (input, name) => [readTrace([input].flat(), name)],
};

function isInspectorEntry(entry: JsonObject): boolean {
  return ['userPrompt', 'response', 'error'].some((key) => key in entry) && !('messages' in entry);
}

/** The Inspector prefixes a tool's name with its frame, as in `_0_name`. */
export function withoutFrame(name: string): string {
  return name.replace(/^_\d+_/, '');
}

function readTrace(entries: unknown[], name: string): ImportItem {
  const builder = new ConversationBuilder();
  let agent = 'inspector';
  for (const [index, entry] of entries.entries()) {
    const { userPrompt, response, error } = isObject(entry) ? entry : {};
    if (isObject(userPrompt)) addPrompt(builder, userPrompt);
    else if (isObject(response)) addResponse(builder, response);
    // A thrown `Error` becomes `{}` in JSON, so an empty `error` counts too.
    else if (error !== undefined) builder.providerError(typeof error === 'string' ? error : show(error, 500));
    else return { problem: `entry ${index + 1} is none of \`userPrompt\`, \`response\` and \`error\`` };
    const parts = [valueAt(userPrompt, 'message'), valueAt(response, 'candidates.0.content.parts')].flat();
    for (const what of parts.flatMap(mediaIn)) builder.unread(`${what} in entry ${index + 1}`);
    const model = valueAt(response, 'modelVersion');
    if (typeof model === 'string') agent = model;
  }
  if (!builder.hasTurn) return { problem: 'the trace has no user prompt' };
  return { trace: builder.finish({ source: 'inspector', scenario: name, agent }) };
}

function addPrompt(builder: ConversationBuilder, { message, config }: JsonObject): void {
  const parts = [message].flat();
  const results = objectsIn(parts)
    .map((part) => part['functionResponse'])
    .filter(isObject);
  const configure = (): void => {
    if (!isObject(config)) return;
    builder.system(textOf([config['systemInstruction']].flat(), '\n'));
    const declared = [config['tools']]
      .flat()
      .flatMap((group) => valueAt(group, 'functionDeclarations') ?? []);
    const tools = declared.flatMap(toolOf);
    builder.tools(
      tools.map((tool) => ({
        ...tool,
        name: withoutFrame(tool.name),
        inputSchema: asJsonSchema(tool.inputSchema),
      })),
    );
  };
  if (results.length === 0) return builder.user(textOf(parts, '\n'), configure);
  for (const { name, response } of results) {
    const { result = response, error } = isObject(response) ? response : {};
    const outcome =
      error === undefined
        ? outcomeOf(result)
        : ({ status: 'error', error: typeof error === 'string' ? error : show(error) } as const);
    builder.result(withoutFrame(String(name)), outcome);
  }
  configure();
}

function addResponse(builder: ConversationBuilder, response: JsonObject): void {
  const parts = [valueAt(response, 'candidates.0.content.parts') ?? []].flat().filter(isObject);
  const calls = parts.map((part) => part['functionCall']).filter(isObject);
  const cutOff = valueAt(response, 'candidates.0.finishReason') === 'MAX_TOKENS';
  const spoken = parts.filter((part) => part['thought'] !== true);
  builder.assistant(textOf(spoken, ''), calls.length === 0, cutOff);
  for (const { name, args } of calls)
    builder.call(withoutFrame(String(name)), inputOf(args), withoutFrame(String(name)));
}

function textOf(parts: unknown[], separator: string): string {
  const texts = parts.flatMap((part) =>
    isObject(part) ? (isList(part['parts']) ? textOf(part['parts'], separator) : part['text']) : part,
  );
  return texts.filter((text) => typeof text === 'string').join(separator);
}

/** Gemini's own schemas spell types in capitals. */
function asJsonSchema(schema: unknown): unknown {
  if (isList(schema)) return schema.map(asJsonSchema);
  if (!isObject(schema)) return schema;
  return mapValues(schema, (value, key) =>
    key === 'type' && typeof value === 'string' ? value.toLowerCase() : asJsonSchema(value),
  );
}
