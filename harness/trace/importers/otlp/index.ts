import { groupBy } from '../../../base/group.js';
import { show } from '../../../base/text.js';
import { importedFrom } from '../common/envelope.js';
import { conversationOf } from '../common/turns.js';
import { FormatError, orProblem, type Imported, type Importer, type ImportItem } from '../importer.js';
import { entriesOf, isGenAi, joinTraces, readSpans, type SpanConversation } from './conversations.js';
import { isExport, spansIn, textIn } from './spans.js';

/** OpenTelemetry's GenAI spans: one export in OTLP's JSON, or a list of them. */
export const otlp: Importer = {
  recognises: (input) => [input].flat().some(isExport),
  read(input, name) {
    const spans = spansIn([input].flat()).filter(isGenAi);
    if (spans.length === 0)
      throw new FormatError('it has no span of a conversation, with `gen_ai.*` attributes');
    const traces: SpanConversation[] = [];
    const problems = groupBy(spans, ({ traceId }) => traceId).flatMap((group) =>
      inTrace(group[0].traceId, () => {
        traces.push(readSpans(group));
        return [];
      }),
    );
    const joined = joinTraces(traces);
    const nameOf = ({ traceId }: SpanConversation): string =>
      joined.length + problems.length > 1 ? `${name}-${traceId}` : name;
    return [
      ...problems,
      ...joined.flatMap((each) => inTrace(each.traceId, () => [importOne(each, nameOf(each))])),
    ];
  },
};

function inTrace(id: string, read: () => Imported[]): ImportItem[] {
  return orProblem(read).map((item) =>
    'problem' in item ? { problem: `trace ${show(id, 60)}: ${item.problem}` } : item,
  );
}

function importOne(conversation: SpanConversation, name: string): Imported {
  const entries = entriesOf(conversation);
  if (!entries.some((entry) => entry.kind === 'user' && entry.text !== '')) {
    const unread = entries.find((entry) => entry.kind === 'unread');
    throw new FormatError(
      unread
        ? `it has no user message that can be read, but has ${unread.what}`
        : "its spans record no user message; turn on the instrumentation's capture of message content",
    );
  }
  const model = [...conversation.calls.map(({ span }) => span), ...conversation.spans]
    .map((span) => textIn(span, 'gen_ai.request.model', 'gen_ai.response.model'))
    .find(Boolean);
  return importedFrom(conversationOf(entries), 'otlp', { model }, name);
}
