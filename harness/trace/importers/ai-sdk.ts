import * as z from 'zod';
import { isList, valueAt } from '../../base/json.js';
import { show } from '../../base/text.js';
import { inputOf, toolOf } from './common/conversation.js';
import {
  catalogOf,
  joinTexts,
  messageEntries,
  unknownPart,
  unread,
  type Entry,
  type Speaker,
} from './common/entries.js';
import { bodyOf, importedFrom, messagesOf, objectsIn } from './common/envelope.js';
import { resultOf, unapproved } from './common/results.js';
import { anything, maybeList, maybeText, parse, readEach, reader, roleAmong } from './common/shapes.js';
import { conversationOf } from './common/turns.js';
import type { Importer } from './importer.js';
import { isChatMessage } from './transcript.js';

const request = z.object({ messages: z.array(z.unknown()), system: maybeText });
const anyPart = z.looseObject({ type: z.string() });
const textPart = z.object({ text: z.string(), state: maybeText });
const toolPart = z.object({
  toolName: z.string(),
  toolCallId: z.string(),
  state: z.string(),
  input: anything,
  rawInput: anything,
  output: anything,
  errorText: maybeText,
  preliminary: z.boolean().nullish(),
  providerExecuted: z.boolean().nullish(),
  approval: z.object({ approved: z.boolean().nullish(), reason: maybeText }).nullish(),
});

/** Version 4 has other names for the states of a call. */
const OLDER_STATES = new Map([
  ['partial-call', 'input-streaming'],
  ['call', 'input-available'],
  ['result', 'output-available'],
]);

/** The AI SDK's UI messages, as `useChat` keeps or posts them. */
export const aiSdk: Importer = {
  recognises(input) {
    const messages = messagesOf(input);
    return (
      messages.some(({ parts, toolInvocations }) => isList(parts ?? toolInvocations)) &&
      !messages.some(isChatMessage)
    );
  },
  read(input, name) {
    const body = bodyOf(input);
    const { messages, system } = parse(request, body);
    const entries: Entry[] = [
      ...catalogOf(objectsIn(body['tools']).flatMap(toolOf)),
      { kind: 'system', text: system ?? '' },
      ...readEach(messages, 'message', readMessage),
    ];
    return [importedFrom(conversationOf(entries), 'ai-sdk', body, name)];
  },
};

const readMessage = reader(
  {
    role: roleAmong('user', 'assistant', 'system'),
    parts: maybeList,
    content: anything,
    toolInvocations: maybeList,
    experimental_attachments: maybeList,
  },
  ({ role, parts, content, toolInvocations, experimental_attachments: attachments }) => {
    const given = parts ?? [
      ...(toolInvocations ?? []).map((toolInvocation) => ({ type: 'tool-invocation', toolInvocation })),
      ...(isList(content) ? content : [{ type: 'text', text: content ?? '' }]),
    ];
    const files = objectsIn(attachments).map(({ contentType }) => ({ type: 'file', mediaType: contentType }));
    const steps: Entry[][] = [[]];
    for (const part of [...given, ...files].map((each) => parse(anyPart, each))) {
      if (part.type === 'step-start') steps.push([]);
      else steps.at(-1)?.push(...readPart(part, role));
    }
    const entries = steps.filter((step) => step.length > 0).flatMap((step) => messageEntries(role, step));
    return joinTexts(entries, role, '\n\n');
  },
);

function readPart(part: z.infer<typeof anyPart>, speaker: Speaker): Entry[] {
  const { type } = part;
  if (type === 'text') {
    const { text, state } = parse(textPart, part);
    const interim = state === 'streaming';
    return [
      { kind: speaker, text, interim },
      ...(interim ? [unread('a text that was still streaming')] : []),
    ];
  }
  if (type === 'reasoning') {
    const text = part['text'] ?? part['reasoning'];
    return typeof text === 'string' ? [{ kind: 'thought', text }] : [];
  }
  if (type === 'tool-invocation' && 'toolInvocation' in part) {
    const older = bodyOf(part['toolInvocation']);
    return readCall({ ...older, input: older['args'], output: older['result'] });
  }
  if (type === 'dynamic-tool') return readCall(part);
  if (type.startsWith('tool-')) return readCall({ ...part, toolName: type.slice('tool-'.length) });
  if (type !== 'file') return [unread(unknownPart(type))];
  const mediaType = valueAt(part, 'mediaType');
  return [unread(typeof mediaType === 'string' && mediaType.startsWith('image/') ? 'an image' : 'a file')];
}

function readCall(value: unknown): Entry[] {
  const part = parse(toolPart, value);
  const { toolName: tool, toolCallId: id, approval } = part;
  // Input that broke its schema is kept only as `rawInput`.
  const input = inputOf(part.input ?? part.rawInput);
  const call: Entry = { kind: 'call', id, tool, input, builtIn: part.providerExecuted === true };
  switch (OLDER_STATES.get(part.state) ?? part.state) {
    case 'input-streaming':
      return [unread(`a call of ${show(tool, 60)} whose input was still streaming`)];
    case 'input-available':
      return [call];
    case 'approval-requested':
      return [call, unapproved(id)];
    case 'approval-responded':
      return approval?.approved === false ? [call, unapproved(id, approval)] : [call];
    case 'output-denied':
      return [call, unapproved(id, approval ?? {})];
    case 'output-error':
      return [call, ...resultOf({ id }, part.errorText, true)];
    case 'output-available':
      return [
        call,
        ...resultOf({ id }, part.output),
        ...(part.preliminary ? [unread(`the final result of ${show(tool, 60)} (not recorded)`)] : []),
      ];
    default:
      return [call, unread(`a call's state ${show(part.state, 60)}`)];
  }
}
