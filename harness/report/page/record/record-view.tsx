import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { seconds } from '../../../base/text.js';
import type { Finding } from '../../../record/finding.js';
import { isPartial } from '../../summary.js';
import {
  describeActualPath,
  describeAgent,
  describeCallScore,
  describeExpectedPath,
  describeGate,
  describeUsage,
} from '../../words.js';
import { Command } from '../command.js';
import { cells, data, detailOf, type OpenDetail } from '../data.js';
import { MARK_NAMES, markOf } from '../mark.js';
import { Badge, Card, Facts, Icon, LAYER_NAMES, Lines, Prose, useFirst } from '../parts.js';
import { addressOf, type Route } from '../route.js';
import { LayerStrip } from './layer-strip.js';
import { Screenshots } from './screenshots.js';
import { eventName, showEvent, Timeline } from './timeline.js';
import { TurnView } from './turn.js';
import { turnsOf } from './turn-data.js';

export function RecordView({ index, route }: { index: number; route: Route }): VNode {
  const [detail, setDetail] = useState<OpenDetail | 'damaged'>();
  useEffect(() => {
    detailOf(index).then(setDetail, () => setDetail('damaged'));
  }, [index]);
  return (
    <>
      <nav aria-label="Report">
        <a href={addressOf({ ...route, record: undefined })}>← All scenarios</a>
      </nav>
      {detail === 'damaged' && (
        <p class="notice">This part of the report is damaged. Write the report again.</p>
      )}
      {typeof detail === 'object' && <Attempt detail={detail} index={index} route={route} />}
    </>
  );
}

function Attempt({ detail, index, route }: { detail: OpenDetail; index: number; route: Route }): VNode {
  const { record, command, trace } = detail;
  const partial = isPartial(record);
  const mark = markOf({ verdict: record.verdict, partial });
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  const reasons = Object.entries(record.unassessedReasons);
  return (
    <>
      <section class="title">
        <h1 ref={heading} tabIndex={-1}>
          <Badge mark={mark}>{MARK_NAMES[record.verdict] + (partial ? ' (partial)' : '')}</Badge>{' '}
          {record.scenario}
        </h1>
        <Facts
          facts={[
            ['Release', `${record.release}, revision ${record.revision}`],
            ['Agent', describeAgent(record)],
            ['Folder', record.cwd],
            ['Suite', record.suite],
            ['Start path', record.startPath],
            ['Tags', record.tags.join(', ')],
            ['Mutations', record.mutationCount ?? 'not observed'],
            ['Gate', record.gate === 'none' ? undefined : describeGate(record)],
            ['Time', record.durationMs === null ? undefined : seconds(record.durationMs)],
            ['Usage', record.usage && describeUsage(record.usage)],
            ['Simulated user', record.simulatedUserUsage && describeUsage(record.simulatedUserUsage)],
            ['Calls', record.callScore && describeCallScore(record.callScore)],
            ['Evidence', trace && <RawTrace trace={trace} />],
          ]}
        />
        <OtherAttempts index={index} route={route} />
      </section>
      <LayerStrip record={record} />
      {record.notRunReason && <p class="notice">{record.notRunReason}</p>}
      {record.gateNote && (
        <p class="notice">
          <Prose text={record.gateNote} />
        </p>
      )}
      {record.findings.length > 0 && <Findings title="Findings" findings={record.findings} detail={detail} />}
      {record.warnings.length > 0 && <Findings title="Warnings" findings={record.warnings} detail={detail} />}
      {reasons.length > 0 && (
        <Card title="Not assessed">
          <Lines>
            {reasons.map(([check, reason]) => (
              <li>
                <code>{check}</code> <Prose text={reason} />
              </li>
            ))}
          </Lines>
        </Card>
      )}
      {record.contract && (
        <Card title={`Contract ${record.contract.name}`} aside={record.outcome}>
          <Facts
            facts={[
              ['Expected path', describeExpectedPath(record.contract)],
              ['Actual path', describeActualPath(record.contract)],
            ]}
          />
        </Card>
      )}
      {turnsOf(detail).map((turn) => (
        <TurnView turn={turn} />
      ))}
      <div class="columns evidence">
        <Timeline detail={detail} />
        <Screenshots detail={detail} />
      </div>
      <Card title="Run this case again">
        <Command command={command} />
      </Card>
    </>
  );
}

function OtherAttempts({ index, route }: { index: number; route: Route }): VNode | null {
  const current = data.attempts[index];
  const attempts = (current && cells[current.row]?.get(current.column)) ?? [];
  const [shown, more] = useFirst(attempts, 20);
  if (attempts.length < 2) return null;
  return (
    <nav class="siblings" aria-label="Attempts">
      {shown.map((attempt, place) => (
        <a
          href={addressOf({ ...route, record: attempt.id })}
          aria-current={attempt === current ? 'page' : undefined}
          aria-label={`Attempt ${place + 1}: ${MARK_NAMES[markOf(attempt)]}`}
        >
          <Icon mark={markOf(attempt)} /> Attempt {place + 1}
        </a>
      ))}
      {more}
    </nav>
  );
}

type FindingsProps = { title: string; findings: Finding[]; detail: OpenDetail };

function Findings({ title, findings, detail }: FindingsProps): VNode {
  const [shown, more] = useFirst(findings, 20);
  return (
    <Card title={title}>
      <ol class="findings">
        {shown.map(({ check, layer, turn, message, nextFix, evidence }) => (
          <li>
            <p class="quiet">
              {LAYER_NAMES[layer]}
              {turn > 0 && `, turn ${turn}`} <code>{check}</code>
            </p>
            <p class="message">
              <Prose text={message} />
            </p>
            <p class="fix">
              <strong>Next fix</strong> <Prose text={nextFix} />
            </p>
            <p class="jumps">
              {evidence
                .slice(0, 12)
                .flatMap((id) => detail.events[id - 1] ?? [])
                .map((event) => (
                  <button type="button" onClick={() => showEvent(event.id)}>
                    {eventName(event, detail)}
                  </button>
                ))}
            </p>
          </li>
        ))}
      </ol>
      {more}
    </Card>
  );
}

/** The trace comes out of this file, so the link works in a copy too. */
function RawTrace({ trace }: { trace: string }): VNode {
  const address = useMemo(
    () => URL.createObjectURL(new Blob([trace], { type: 'application/jsonl' })),
    [trace],
  );
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <a href={address} download="trace.jsonl">
      Raw trace
    </a>
  );
}
