import { escapeControls, oneLine } from '../../base/escape.js';
import { groupBy } from '../../base/group.js';
import type { AttemptRecord } from '../../record/record.js';
import { renderCard } from '../card.js';
import { releasesIn, shipDecisionOf } from '../ship/decision.js';
import { breakdownOf, groupKey, ordinalsOf, summarize } from '../summary.js';
import { describeAgent, describeBreakdown, describeCause, describeRate, shipLines } from '../words.js';
import type { Format } from './format.js';
import { escapeMarkup } from './markup.js';

type Attributes = Record<string, string | number>;

/** A test suite for each release, revision, agent and system prompt, and a test case for each attempt. */
export const junit: Format = (data) => {
  const { records, notices } = data;
  const decisions = releasesIn(data).map((release) => shipDecisionOf(data, release));
  const ordinals = ordinalsOf(records);
  const suites = groupBy(records, groupKey).map((group) => {
    const [{ release, revision }] = group;
    const agent = describeAgent(group[0]);
    const { passRate, ...counts } = summarize(group).summary;
    const facts = {
      release,
      revision,
      agent,
      ...counts,
      passRate: describeRate(passRate),
      ...describeBreakdown(breakdownOf(group)),
    };
    const properties = [
      ...Object.entries(facts),
      ...decisions
        .filter((decision) => decision.release === release)
        .flatMap((decision) =>
          Object.entries({ ship: decision.ship, shipReasons: shipLines(decision).join(' ') }),
        ),
      ...notices
        .filter((notice) => notice.release === release)
        .map(({ message }) => ['notice', message] as const),
    ].map(([name, value]) => element('property', { name, value }));
    const skipped = group.filter((record) => kindOf(record) === 'skipped').length;
    return element('testsuite', { name: `${release} (${revision}), ${agent}`, ...countsOf(group), skipped }, [
      element('properties', {}, properties),
      ...group.map((record) => testCase(record, ordinals.get(record) ?? 1)),
    ]);
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'Stopline', ...countsOf(records) }, suites)}\n`;
};

/** An attempt that the environment stopped is an `error`, and one that never began is `skipped`. */
function kindOf({ verdict, failureClass }: AttemptRecord): 'failure' | 'error' | 'skipped' | undefined {
  if (verdict === 'passed') return undefined;
  return verdict === 'failed' ? 'failure' : failureClass ? 'error' : 'skipped';
}

function countsOf(records: AttemptRecord[]): Attributes {
  const ofKind = (kind: string): number => records.filter((record) => kindOf(record) === kind).length;
  return {
    tests: records.length,
    failures: ofKind('failure'),
    errors: ofKind('error'),
    time: timeOf(records),
  };
}

function timeOf(records: AttemptRecord[]): string {
  return (records.reduce((sum, { durationMs }) => sum + Math.max(0, durationMs ?? 0), 0) / 1000).toFixed(3);
}

function testCase(record: AttemptRecord, ordinal: number): string {
  const { scenario, suite, failureClass, tracePath } = record;
  const kind = kindOf(record);
  const message = describeCause(record);
  const name = `${scenario} [${describeAgent(record)}]${ordinal > 1 ? ` #${ordinal}` : ''}`;
  const output = [!kind && message, tracePath && `Trace: ${tracePath}`].filter(Boolean).join('\n');
  return element('testcase', { name, classname: suite || 'imported', time: timeOf([record]) }, [
    ...(kind === 'skipped' ? [element(kind, { message })] : []),
    ...(kind && failureClass ? [element(kind, { type: failureClass, message }, renderCard(record))] : []),
    ...(output ? [element('system-out', {}, output)] : []),
  ]);
}

/** `content` is text, or a list of finished elements. */
function element(name: string, attributes: Attributes, content: string | string[] = []): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escapeMarkup(oneLine(String(value)))}"`,
  );
  const open = `<${name}${pairs.join('')}`;
  if (typeof content === 'string') return `${open}>${escapeMarkup(escapeControls(content))}</${name}>`;
  return content.length === 0 ? `${open}/>` : [`${open}>`, ...content, `</${name}>`].join('\n');
}
