import stringWidth from 'string-width';
import { escapeControls, oneLine } from '../base/escape.js';
import { distinct } from '../base/group.js';
import { clip } from '../base/text.js';
import { CLAIM_STATUSES, type ClaimDigest } from '../record/claim.js';
import type { StepDigest } from '../record/digest.js';
import type { AttemptRecord } from '../record/record.js';
import {
  describeActualPath,
  describeAgent,
  describeCallScore,
  describeExpectedPath,
  describeGate,
  describeUsage,
  describeVerdict,
  shortNameOf,
} from './words.js';

type Row = [label: string, text: string | undefined];

interface CardStyle {
  width: number;
  /** Clips results and the UI, for a terminal. */
  brief: boolean;
  label(text: string): string;
  title(text: string): string;
}

const PLAIN: CardStyle = { width: 110, brief: false, label: (text) => text, title: (text) => text };
const LABEL_WIDTH = 14;

/** One attempt as text: the prompts, the calls, the findings and the next fix. */
export function renderCard(record: AttemptRecord, style: CardStyle = PLAIN): string {
  const { release, revision, attempt, mutationCount, tracePath } = record;
  const head: Row[] = [
    ['Release', `${release}, revision ${revision}`],
    ['Agent', `${describeAgent(record)}, attempt ${attempt}`],
    ['Command', shortNameOf(record.agent) === record.agent ? undefined : record.agent],
    ['Folder', record.cwd],
    ['Usage', record.usage && describeUsage(record.usage)],
    ["User's model", record.simulatedUserUsage && describeUsage(record.simulatedUserUsage)],
    ['Start path', record.startPath || undefined],
    ['Source', record.source && [record.source.file, record.source.line].filter(Boolean).join(':')],
  ];
  const reasons = distinct(Object.values(record.unassessedReasons)).join(' ');
  const mutations = mutationCount === null ? 'not observed' : `${mutationCount} while the agent had the turn`;
  const foot: Row[] = [
    ['Mutations', `${mutations}; gate: ${describeGate(record)}`],
    ['Calls', record.callScore && describeCallScore(record.callScore)],
    ['Not watched', record.gateNote],
    ['Expected path', record.contract && describeExpectedPath(record.contract)],
    ['Actual path', record.contract && describeActualPath(record.contract)],
    ['Verdict', [describeVerdict(record), record.notRunReason].filter(Boolean).join('. ')],
    ['Outcome', record.outcome ?? undefined],
    ['Failure class', record.failureClass ?? undefined],
    ...record.findings.map(({ check, message }): Row => ['Finding', `${message} [${check}]`]),
    ...record.warnings.map(({ check, message }): Row => ['Warning', `${message} [${check}]`]),
    ['Not assessed', reasons ? `${reasons} [${record.unassessed.join(', ')}]` : undefined],
    ['Next fix', record.nextFix ?? undefined],
  ];
  const blocks = [head, ...record.steps.map((step) => stepRows(step, style.brief)), foot];
  const lines = blocks.flatMap((rows, index) => [
    ...(index > 0 ? [''] : []),
    ...rows.flatMap((row) => renderRow(row, style)),
  ]);
  // A path is never wrapped, so that a terminal can open it.
  if (tracePath !== null) lines.push(style.label('Trace'.padEnd(LABEL_WIDTH + 1)) + oneLine(tracePath));
  const title = style.title(`${describeVerdict(record).toUpperCase()}  ${oneLine(record.scenario)}`);
  return [
    `┌ ${title}  ${style.label(oneLine(record.suite))}`,
    ...lines.map((line) => `│ ${line}`.trimEnd()),
    '└',
    '',
  ].join('\n');
}

function stepRows(step: StepDigest, brief: boolean): Row[] {
  const short = (text: string): string => (brief ? clip(text, 220) : text);
  const { replies = [] } = step;
  const callRows = (from = 0, to?: number): Row[] =>
    step.calls.slice(from, to).flatMap(({ tool, input, result }): Row[] => [
      ['Call', `${tool} ${input}`],
      ['Result', short(result)],
    ]);
  return [
    [step.isSimulated ? 'Simulated user' : 'User prompt', step.user],
    ['Step', step.action],
    ...(step.user !== undefined && step.calls.length === 0 ? [['Call', 'none'] satisfies Row] : []),
    ...replies.flatMap((reply, index): Row[] => [
      ...callRows(replies[index - 1]?.afterCalls, reply.afterCalls),
      ['AI result', reply.answer],
      ...claimRows(reply.claims ?? [], short),
      [reply.isSimulated ? 'Simulated user' : 'User reply', reply.user],
    ]),
    ...callRows(replies.at(-1)?.afterCalls),
    ...(step.agentActions ?? []).map((line): Row => ['Agent action', line]),
    ...step.requests.map((line): Row => ['Request', line]),
    ...step.probes.map(({ sent, result, detail }): Row => ['Probe', `${sent}: ${result} (${detail})`]),
    ['Visible UI', step.ui.length > 0 ? short(step.ui.join(' · ')) : undefined],
    ['AI result', step.user === undefined ? undefined : (step.answer ?? '(no answer)')],
    ...claimRows(step.claims ?? [], short),
    ...step.judgements.map((line): Row => ['Judge', line]),
    ['Screenshot', step.screenshot],
  ];
}

/** A row for each contradiction, with the true value between » and «, and a row for each other status. */
function claimRows(claims: ClaimDigest[], short: (text: string) => string): Row[] {
  const quoted = ({ text }: ClaimDigest): string => `"${clip(oneLine(text), 80)}"`;
  return CLAIM_STATUSES.flatMap((status): Row[] => {
    const matching = claims.filter((claim) => claim.status === status);
    const label = status.charAt(0).toUpperCase() + status.slice(1);
    if (status !== 'contradicted')
      return matching.length > 0 ? [[label, short(matching.map(quoted).join(', '))]] : [];
    return matching.map((claim): Row => {
      const { source, onPage: page } = claim;
      const lines = [
        quoted(claim),
        source && `in the result: ${source.path} is »${source.shown}«`,
        page &&
          `on the page: ${page.line.slice(0, page.start)}»${page.line.slice(page.start, page.end)}«${page.line.slice(page.end)}`,
      ];
      return [label, lines.filter(Boolean).join('\n')];
    });
  });
}

function renderRow([label, text]: Row, style: CardStyle): string[] {
  if (text === undefined) return [];
  const lines = escapeControls(text)
    .replaceAll('\t', '  ')
    .split('\n')
    .flatMap((line) => wrap(line, Math.max(30, style.width - LABEL_WIDTH - 3)));
  return lines.map((line, index) => `${style.label((index === 0 ? label : '').padEnd(LABEL_WIDTH))} ${line}`);
}

/** Breaks at spaces, after commas and between Chinese characters, and inside a word only where it can't fit. */
function wrap(text: string, width: number): string[] {
  if (text.length <= width && widthOf(text) <= width) return [text.trimEnd()];
  const pieces = (
    text.match(/\p{Script=Han}\p{P}*\s*|[^\s,\p{Script=Han}]*,\s*|[^\s,\p{Script=Han}]+\s*|\s+/gu) ?? []
  ).flatMap((piece) => (piece.length > width / 2 && widthOf(piece) > width ? Array.from(piece) : [piece]));
  const lines = [''];
  let used = 0;
  for (const piece of pieces) {
    if (used > 0 && used + widthOf(piece.trimEnd()) > width) {
      lines.push('');
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += widthOf(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/** `stringWidth` is slow, so text with only single-width characters skips it. */
function widthOf(text: string): number {
  return /^[ -~\u00a1-\u00ac\u00ae-\u00ff→…€‘’“”–—•]*$/.test(text) ? text.length : stringWidth(text);
}
