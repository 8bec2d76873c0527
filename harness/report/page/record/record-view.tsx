import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { seconds } from '../../../base/text.js';
import type { Finding } from '../../../record/finding.js';
import type { Detail } from '../../formats/html/page-data.js';
import { isPartial } from '../../summary.js';
import {
  describeActualPath,
  describeAgent,
  describeExpectedPath,
  describeGate,
  describeUsage,
} from '../../words.js';
import { cells, data, detailOf, imageOf } from '../data.js';
import {
  Badge,
  Card,
  Facts,
  Icon,
  LAYER_NAMES,
  Lines,
  Prose,
  Scroll,
  useFirst,
  VERDICT_NAMES,
} from '../parts.js';
import { addressOf, type Route } from '../route.js';
import { LayerStrip } from './layer-strip.js';
import { eventName, showEvent, Timeline } from './timeline.js';
import { TurnView } from './turn.js';
import { turnsOf } from './turn-data.js';

export function RecordView({ index, route }: { index: number; route: Route }): VNode {
  const [detail, setDetail] = useState<Detail | 'damaged'>();
  useEffect(() => {
    detailOf(index).then(
      (found) => setDetail(found ?? 'damaged'),
      () => setDetail('damaged'),
    );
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

function Attempt({ detail, index, route }: { detail: Detail; index: number; route: Route }): VNode {
  const { record, command, events } = detail;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  const reasons = Object.entries(record.unassessedReasons);
  return (
    <>
      <section class="title">
        <h1 ref={heading} tabIndex={-1}>
          <Badge verdict={record.verdict}>
            {VERDICT_NAMES[record.verdict] + (isPartial(record) ? ' (partial)' : '')}
          </Badge>{' '}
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
            ['Evidence', record.tracePath && <a href={`./${record.tracePath}`}>Raw trace</a>],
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
      {record.findings.length > 0 && <Findings title="Findings" findings={record.findings} events={events} />}
      {record.warnings.length > 0 && <Findings title="Warnings" findings={record.warnings} events={events} />}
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
      <Command command={command} />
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
          aria-label={`Attempt ${place + 1}: ${VERDICT_NAMES[attempt.verdict]}`}
        >
          <Icon verdict={attempt.verdict} /> Attempt {place + 1}
        </a>
      ))}
      {more}
    </nav>
  );
}

type FindingsProps = { title: string; findings: Finding[]; events: Detail['events'] };

function Findings({ title, findings, events = [] }: FindingsProps): VNode {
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
                .flatMap((id) => events[id - 1] ?? [])
                .map((event) => (
                  <button type="button" onClick={() => showEvent(event.id)}>
                    {eventName(event)} #{event.id}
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

function Screenshots({ detail: { screenshots = {}, record } }: { detail: Detail }): VNode | null {
  const files = Object.entries(screenshots);
  if (files.length === 0) return null;
  const captionOf = (file: string): string => {
    const step = record.steps.find(({ screenshot }) => screenshot === file);
    return `The page after ${step?.user === undefined ? (step?.action ?? file) : `“${step.user}”`}`;
  };
  return (
    <Card title="Screenshots">
      {files.map(([file, id]) => (
        <figure>
          <img src={imageOf(id)} alt={`Screenshot ${file}`} />
          <figcaption class="quiet">{captionOf(file)}</figcaption>
        </figure>
      ))}
    </Card>
  );
}

function Command({ command }: { command: string }): VNode {
  const [label, setLabel] = useState('Copy');
  const copy = (): void =>
    void Promise.resolve()
      .then(() => navigator.clipboard.writeText(command))
      .then(
        () => setLabel('Copied'),
        () => setLabel('Select it to copy'),
      );
  return (
    <Card title="Run this case again">
      <div class="command">
        <Scroll label="Command">
          <pre>{command}</pre>
        </Scroll>
        <button type="button" onClick={copy} aria-live="polite">
          {label}
        </button>
      </div>
    </Card>
  );
}
