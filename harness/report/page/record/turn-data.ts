import { distinct } from '../../../base/group.js';
import { parseJson } from '../../../base/json.js';
import { escapeRegExp } from '../../../base/text.js';
import type { ClaimDigest } from '../../../record/claim.js';
import type { ReplyDigest, StepDigest } from '../../../record/digest.js';
import type { Finding, Layer } from '../../../record/finding.js';
import type { ExpectedCall } from '../../../suite/schema/expect.js';
import { eventsOf, uiLines, type EventOf, type TraceEvent } from '../../../trace/events.js';
import { dataOf, replyOf } from '../../../trace/outcome.js';
import type { OpenDetail } from '../data.js';

export type Span = [start: number, end: number];

/** A JSON value, and the dotted paths in it that a finding points to. */
export interface Marked {
  value: unknown;
  paths: string[];
  /** Values to mark inside a string, such as YAML, that a path points into. */
  inText?: { path: string; value: string }[];
}

export interface CallData {
  tool: string;
  input: Marked;
  result: Marked;
}

/** One turn, with what its findings mark in it. */
export interface Turn {
  number: number;
  user: string;
  isSimulated: boolean;
  replies: ReplyDigest[];
  calls: CallData[];
  actions: string[];
  /** Calls of earlier turns whose results contradict this answer. */
  earlier: CallData[];
  expected: ExpectedCall[] | null;
  /** The lines that the turn added to the page, and those that hold a marked value. */
  ui: { line: string; spans: Span[] }[];
  wholeUi: string | undefined;
  answer: string | undefined;
  claims: ClaimDigest[];
  quotes: NonNullable<Finding['quote']>[];
  judgements: { title: string; reasoning?: string }[];
}

/** Reads the trace if the report embeds it, and otherwise the record's digest. */
export function turnsOf({ record, events, expected }: OpenDetail): Turn[] {
  const starts = eventsOf(events, 'step');
  const eventsByTurn = starts.flatMap((start, index) =>
    start.actor === 'agent' ? [events.slice(start.id, (starts[index + 1]?.id ?? Infinity) - 1)] : [],
  );
  return record.steps
    .filter(({ user }) => user !== undefined)
    .map((step, index): Turn => {
      const number = index + 1;
      const turnEvents = eventsByTurn[index];
      // Under `grounding: warn` a contradiction is a warning, so warnings count too. Unverified claims mark nothing.
      const findings = [...record.findings, ...record.warnings.filter(({ quote }) => quote)].filter(
        ({ turn, check }) => turn === number && check !== 'grounding.unverified',
      );
      const claims = step.claims ?? [];
      const onPage = claims.flatMap((claim) => claim.onPage ?? []);
      const cited = findings.flatMap(({ evidence }) => evidence.flatMap((id) => events[id - 1] ?? []));
      const calls = eventsOf(turnEvents ?? [], 'call');
      const earlier = eventsOf(events, 'call').filter(
        (call) =>
          !calls.includes(call) && eventsOf(cited, 'result').some((result) => result.call === call.id),
      );
      const wholeUi = eventsOf(turnEvents ?? [], 'ui').at(-1)?.tree;
      const bound = eventsOf(cited, 'observation').flatMap(({ of, sight }) =>
        of === 'binding' && sight.text ? sight.text : [],
      );
      const values = findings.flatMap(({ source, check }) =>
        ['string', 'number'].includes(typeof source?.value) &&
        !(step.claims && check.startsWith('grounding.'))
          ? String(source?.value)
          : [],
      );
      const uiMarks = [...bound, ...values].filter(Boolean);
      const marked = [...uiLines(wholeUi ?? ''), ...bound].filter((line) =>
        uiMarks.some((mark) => placesOf(mark, line).length > 0),
      );
      return {
        number,
        actions: step.agentActions ?? [],
        user: step.user ?? '',
        isSimulated: step.isSimulated ?? false,
        replies: step.replies ?? [],
        calls: turnEvents
          ? calls.map((call) => callOf(call, events, findings))
          : step.calls.map((call) => callFromDigest(call, findings)),
        earlier: earlier.map((call) => callOf(call, events, findings)),
        expected: expected[index] ?? null,
        ui: distinct([...step.ui, ...marked.slice(0, 6), ...onPage.map(({ line }) => line)]).map((line) => ({
          line,
          spans: [
            ...uiMarks.flatMap((mark) => placesOf(mark, line)),
            ...onPage.flatMap((mark): Span[] => (mark.line === line ? [[mark.start, mark.end]] : [])),
          ],
        })),
        wholeUi,
        claims,
        answer:
          eventsOf(turnEvents ?? [], 'message').filter(({ final }) => final)[step.replies?.length ?? 0]
            ?.text ?? step.answer,
        quotes: findings.flatMap(({ quote }) => quote ?? []),
        judgements: turnEvents ? judgementsOf(events, number) : step.judgements.map((title) => ({ title })),
      };
    });
}

/** Finds a value as a whole token, so that 8 is not found in 80 or in 18:00. */
export function placesOf(value: string, text: string): Span[] {
  const pattern = new RegExp(
    String.raw`(?<![A-Za-z\d]|\d[:.,/-])${escapeRegExp(value)}(?![A-Za-z\d]|[:.,/-]\d)`,
    'g',
  );
  return Array.from(text.matchAll(pattern), ({ index }) => [index, index + value.length]);
}

function pathsAt(layer: Layer, findings: Finding[]): string[] {
  return findings.flatMap((finding) => (finding.layer === layer ? (finding.paths ?? []) : []));
}

function markedResult(value: unknown, findings: Finding[]): Marked {
  const sources = findings.flatMap(({ source }) => {
    if (!source?.path.startsWith('result')) return [];
    const path = source.path.replace(/\[(\d+)\]/g, '.$1').replace(/^result\.?/, '');
    return { path, value: String(source.value) };
  });
  const paths = [...pathsAt('execution', findings), ...sources.map(({ path }) => path)];
  return { value, paths, inText: sources };
}

function callOf(call: EventOf<'call'>, events: TraceEvent[], findings: Finding[]): CallData {
  const result = eventsOf(events, 'result').find((each) => each.call === call.id);
  const citing = (id: number | undefined): Finding[] =>
    findings.filter(({ evidence }) => id !== undefined && evidence.includes(id));
  return {
    tool: call.tool,
    input: { value: call.input, paths: pathsAt('arguments', citing(call.id)) },
    result: markedResult(result ? dataOf(replyOf(result)) : 'no result', citing(result?.id)),
  };
}

/** A digest has no event ids, so only a finding's message can tell which call it is about. */
function callFromDigest({ tool, input, result }: StepDigest['calls'][number], all: Finding[]): CallData {
  const findings = all.filter(({ message }) => message.includes(tool));
  return {
    tool,
    input: { value: parseJson(input) ?? input, paths: pathsAt('arguments', findings) },
    result: markedResult(parseJson(result) ?? result, findings),
  };
}

function judgementsOf(events: TraceEvent[], turn: number): Turn['judgements'] {
  return eventsOf(events, 'judgement')
    .filter((event) => event.turn === turn)
    .map((event) => {
      const asked = `${event.judge} on ${[event.question, ...event.criteria].join(': ')}`;
      if ('error' in event) return { title: `${asked} → no opinion`, reasoning: event.error };
      const opinion = [event.verdict, `score ${Number(event.score.toFixed(2))}`].filter(Boolean).join(', ');
      return { title: `${asked} → ${opinion}`, reasoning: event.reasoning };
    });
}
