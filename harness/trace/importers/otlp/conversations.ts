import { fingerprint } from '../../../base/hash.js';
import { count } from '../../../base/text.js';
import { unread, type Entry } from '../common/entries.js';
import { History, keyOf } from './history.js';
import { modelCallOf, type ModelCall } from './model-call.js';
import { ancestorsOf, textIn, type Span } from './spans.js';
import { isToolSpan, toolRunsOf, type ToolRun } from './tool-run.js';

export interface SpanConversation {
  traceId: string;
  spans: Span[];
  calls: ModelCall[];
  runs: ToolRun[];
  /** How many model calls were made inside tools, as a sub-agent's are. */
  nested: number;
}

const INFERENCE = ['chat', 'text_completion', 'generate_content'];
const NO_CONVERSATION = ['embeddings', 'retrieval', 'create_agent', 'embedding', 'rerank'];

/** Whether a span is a part of a conversation with a model. */
export function isGenAi(span: Span): boolean {
  const operation = textIn(span, 'gen_ai.operation.name', 'llm.request.type') ?? '';
  const names = [...Object.keys(span.attributes), ...span.events.map(({ name }) => name)];
  return (
    !NO_CONVERSATION.includes(operation) &&
    names.some((name) => /^(?:gen_ai|gcp\.vertex\.agent)\./.test(name))
  );
}

export function readSpans(spans: [Span, ...Span[]]): SpanConversation {
  const isInTool = (span: Span): boolean => ancestorsOf(span).some(isToolSpan);
  const all = spans.flatMap((span) => (isToolSpan(span) ? [] : (modelCallOf(span) ?? [])));
  // Model calls inside tools are skipped, unless all are: then the trace is a sub-agent's.
  const outer = all.some(({ span }) => !isInTool(span)) ? all.filter(({ span }) => !isInTool(span)) : all;
  const ofModels = outer.filter(({ span }) => isInference(span));
  // An agent's span repeats its model's spans, so it is used only if those record no user message.
  const calls = ofModels.some(({ input }) => input.some(({ kind }) => kind === 'user'))
    ? ofModels.filter((call, index) => !ofModels.slice(index + 1).some((inner) => repeats(call, inner)))
    : outer.filter(({ span }) => !outer.some((other) => ancestorsOf(span).includes(other.span)));
  const runs = spans.filter((span) => isToolSpan(span) && !isInTool(span)).flatMap(toolRunsOf);
  return { traceId: spans[0].traceId, spans, calls, runs, nested: all.length - outer.length };
}

function isInference(span: Span): boolean {
  const operation = textIn(span, 'gen_ai.operation.name');
  return operation ? INFERENCE.includes(operation) : !/^(?:invoke_agent|execute_event_loop)/.test(span.name);
}

/** A framework and its model's client may each record the same request, one inside the other. */
function repeats(outer: ModelCall, inner: ModelCall): boolean {
  const same = (side: 'input' | 'output'): boolean =>
    keysOf(outer[side]).join() === keysOf(inner[side]).join();
  // A span between the two may be missing from the export.
  const isInside =
    ancestorsOf(inner.span).includes(outer.span) || (inner.span.start < outer.span.end && same('input'));
  return isInside && same('output');
}

function keysOf(entries: Entry[]): string[] {
  return entries.flatMap((entry) => keyOf(entry) ?? []);
}

/** Joins a trace to an earlier one whose whole conversation it repeats, or whose call it runs. */
export function joinTraces(traces: SpanConversation[]): SpanConversation[] {
  const joined: SpanConversation[] = [];
  const byEnd = new Map<string, SpanConversation>();
  const byCall = new Map<unknown, SpanConversation>();
  for (const trace of traces) {
    const conversation = trace.spans.map((span) => textIn(span, 'gen_ai.conversation.id')).find(Boolean);
    const stateOf = (entries: Entry[]): string => {
      const replied = entries.slice(
        0,
        entries.findLastIndex((entry) => entry.kind !== 'user' && keyOf(entry)) + 1,
      );
      return fingerprint([conversation, keysOf(replied), callIdsOf(replied)]);
    };
    const [first] = trace.calls;
    const earlier = first ? byEnd.get(stateOf(first.input)) : byCall.get(trace.runs[0]?.call.id);
    const whole = earlier ?? trace;
    if (earlier) {
      if (first) byEnd.delete(stateOf(first.input));
      earlier.spans = [...earlier.spans, ...trace.spans];
      earlier.calls = [...earlier.calls, ...trace.calls];
      earlier.runs = [...earlier.runs, ...trace.runs];
      earlier.nested += trace.nested;
    } else joined.push(trace);
    const last = trace.calls.at(-1);
    const said = last ? [...last.input, ...last.output] : [];
    if (said.some((entry) => entry.kind !== 'user' && keyOf(entry))) byEnd.set(stateOf(said), whole);
    for (const id of callIdsOf(last?.output ?? [])) byCall.set(id, whole);
  }
  return joined;
}

function callIdsOf(entries: Entry[]): string[] {
  return entries.flatMap((entry) => (entry.kind === 'call' && entry.id ? [entry.id] : []));
}

/** Each message once. Model calls that share no user message, as those of separate agents, become separate turns. */
export function entriesOf({ calls, runs, nested }: SpanConversation): Entry[] {
  const histories: History[] = [];
  for (const call of calls) {
    const history = histories.findLast((each) => each.isContinuedBy(call)) ?? new History();
    if (!histories.includes(history)) histories.push(history);
    history.add(call);
  }
  for (const run of runs) (histories.find((each) => each.callOf(run)) ?? histories[0])?.addRun(run);
  const entries = histories.flatMap((history) => history.entries());
  if (nested > 0) entries.push(unread(`${count(nested, 'model call')} inside a tool`));
  // Only the last call matters: an earlier failure was retried.
  const last = calls.at(-1);
  if (last?.span.error !== undefined && keysOf(last.output).length === 0)
    entries.push({ kind: 'provider-error', message: last.span.error || 'its span gives no reason' });
  return entries;
}
