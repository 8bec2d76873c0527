import { splitReasoning } from '../../../base/text.js';
import { ConversationBuilder } from './conversation.js';
import { isDialogue, joinTexts, takeCall, type CallEntry, type Entry } from './entries.js';

/** Arranges entries into turns. A turn's answer is what the agent said after its last call and result. */
export function conversationOf(given: Entry[]): ConversationBuilder {
  const entries = withoutImageOnlyMessages(joinTexts(given, 'user', '\n')).flatMap(withReasoningApart);
  const answers = answersIn(entries);
  const builder = new ConversationBuilder();
  let open: CallEntry[] = [];
  for (const entry of entries) {
    switch (entry.kind) {
      case 'system':
        builder.system(entry.text);
        break;
      case 'user':
        builder.user(entry.text);
        open = [];
        break;
      case 'assistant':
        builder.assistant(entry.text, answers.has(entry), entry.cutOff);
        break;
      case 'thought':
        builder.thought(entry.text);
        break;
      case 'call':
        open.push(entry);
        builder.call(entry.tool, entry.input, entry, entry.builtIn);
        break;
      case 'result': {
        const call = takeCall(open, entry);
        if (call) builder.result(call, entry.outcome);
        else builder.unread('a result that no call waits for');
        break;
      }
      case 'tools':
        builder.tools(entry.tools);
        break;
      case 'unread':
        builder.unread(entry.what, entry.byAgent);
        break;
      case 'provider-error':
        builder.providerError(entry.message);
    }
  }
  return builder;
}

function withReasoningApart(entry: Entry): Entry[] {
  if (entry.kind !== 'assistant') return [entry];
  const { reasoning, answer } = splitReasoning(entry.text);
  return [
    ...(reasoning === '' ? [] : [{ kind: 'thought', text: reasoning } as const]),
    { ...entry, text: answer },
  ];
}

/** Frameworks pass a tool's image to the model in a user message with no text. That must not start a turn. */
function withoutImageOnlyMessages(entries: Entry[]): Entry[] {
  const dialogue = entries.filter(isDialogue);
  const imageOnly = new Set(
    dialogue.filter(
      (entry, index) => entry.kind === 'user' && entry.text === '' && dialogue[index - 1]?.kind === 'result',
    ),
  );
  return entries.filter((entry) => !imageOnly.has(entry));
}

function answersIn(entries: Entry[]): Set<Entry> {
  const answers = new Set<Entry>();
  let [actsLater, saysMore] = [false, false];
  for (const [index, entry] of [...entries.entries()].toReversed()) {
    if (entry.kind === 'user') [actsLater, saysMore] = [false, false];
    if (entry.kind === 'call' || entry.kind === 'result') actsLater = true;
    if (entry.kind === 'unread' && entry.byAgent) saysMore = true;
    if (entry.kind !== 'assistant' || entry.interim || actsLater) continue;
    // Logs put an empty text beside calls and images. It must not count as an empty answer.
    const before = entries[index - 1];
    const isFiller =
      saysMore ||
      before?.kind === 'call' ||
      before?.kind === 'assistant' ||
      (before?.kind === 'unread' && before.byAgent);
    if (entry.text !== '' || entry.cutOff || !isFiller) answers.add(entry);
    saysMore = true;
  }
  return answers;
}
