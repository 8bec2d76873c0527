import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { clip, show } from '../../../base/text.js';
import { describeAgentAction } from '../../../trace/agent-action.js';
import type { TraceEvent } from '../../../trace/events.js';
import { dataOf, replyOf } from '../../../trace/outcome.js';
import { requestAndOutcome, requestLine } from '../../../trace/request-line.js';
import type { OpenDetail } from '../data.js';
import { Card, useFirst } from '../parts.js';
import { Json } from './values.js';

const ROLES = { system: 'System', user: 'User', assistant: 'Agent' };
const ACTORS = {
  agent: "in the agent's turn",
  person: "in the person's turn",
  scenario: 'by the scenario',
  page: 'with nobody acting',
};

/** These are shown only where a finding cites them, or on request. */
const MINOR = new Set<TraceEvent['type']>([
  'step-end',
  'settled',
  'ui',
  'observation',
  'screenshot',
  'watch-end',
  'workspace',
]);

function describe(event: TraceEvent, writes: OpenDetail['writes'] = {}): [name: string, words: string] {
  switch (event.type) {
    case 'step':
      if (event.actor === 'agent') return ['Turn', 'the agent acts'];
      return [event.phase === 'setup' ? 'Set-up' : 'Step', event.label];
    case 'message':
      return [event.final ? 'Answer' : event.simulated ? 'Simulated user' : ROLES[event.role], event.text];
    case 'catalog':
      return ['Catalog', event.tools.map(({ name }) => name).join(', ') || 'no tool'];
    case 'call':
      return ['Call', `${event.tool} ${show(event.input, 300)}`];
    case 'result':
      return [
        'Result',
        event.status === 'waiting' ? 'waits for the user' : show(dataOf(replyOf(event)), 130),
      ];
    case 'request': {
      const gates = writes[event.id];
      const words = `${requestAndOutcome(event)}, ${ACTORS[event.actor]}`;
      return gates?.length
        ? ['Final write', `${words} (gate ${gates.join(', ')})`]
        : [gates ? 'Write' : 'Request', words];
    }
    case 'exchange':
      return ['Request', `${requestAndOutcome(event)}, ${ACTORS.scenario}`];
    case 'probe':
      return ['Probe', `${event.kind} → ${event.status ?? event.skipped ?? event.error}`];
    case 'action':
      return [
        'Person',
        `${event.action} ${event.target}${event.error === undefined ? '' : `: ${event.error}`}`,
      ];
    case 'agent-action':
      return ['Agent action', describeAgentAction(event)];
    case 'navigation':
      return ['Page', event.url];
    case 'ui':
      return ['Visible UI', event.url];
    case 'observation':
      return [
        'Seen',
        `${'locator' in event ? event.locator : `${event.of} of ${event.gate}`}: ${(event.of === 'hidden' ? event.obstacle : undefined) ?? event.sight.problem ?? event.sight.text ?? 'visible'}`,
      ];
    case 'dialog':
      return ['Dialog', event.text];
    case 'model':
      return ['Model', event.text || event.model];
    case 'judgement':
      return ['Judge', 'error' in event ? event.error : event.reasoning];
    case 'halt':
      return ['Halt', `The later steps were not played (${event.cause}).`];
    default:
      return [
        event.type.charAt(0).toUpperCase() + event.type.slice(1).replace('-', ' '),
        'message' in event
          ? event.message
          : 'detail' in event && typeof event.detail === 'string'
            ? event.detail
            : '',
      ];
  }
}

/** Such as `Final write #26: POST /api/orders`. */
export function eventName(event: TraceEvent, { writes }: OpenDetail): string {
  const subject = event.type === 'request' ? requestLine(event) : event.type === 'call' ? event.tool : '';
  return `${describe(event, writes)[0]} #${event.id}${subject && `: ${clip(subject, 60)}`}`;
}

export function showEvent(id: number): void {
  const row = document.querySelector<HTMLDetailsElement>(`#event-${id} details`);
  if (!row) return;
  row.open = true;
  row.querySelector('summary')?.focus({ preventScroll: true });
  row.scrollIntoView({ block: 'center' });
}

export function Timeline({ detail: { events, record, writes } }: { detail: OpenDetail }): VNode | null {
  const [all, setAll] = useState(false);
  const cited = new Set([...record.findings, ...record.warnings].flatMap(({ evidence }) => evidence));
  const wanted = events.filter(({ id, type }) => all || cited.has(id) || !MINOR.has(type));
  const [first, more] = useFirst(wanted, 300);
  const shown = [...first, ...wanted.slice(first.length).filter(({ id }) => cited.has(id))];
  if (record.tracePath === null) return null;
  if (events.length === 0)
    return (
      <Card title="Timeline">
        <p class="quiet">
          This attempt's events are not in this file. They are in its{' '}
          <a href={`./${record.tracePath}`}>raw trace</a>, <code>{record.tracePath}</code>. That link works
          only while this file stays beside its store.
        </p>
      </Card>
    );
  const toggle = (
    <label class="inline">
      <input type="checkbox" checked={all} onChange={() => setAll(!all)} /> Every event
    </label>
  );
  return (
    <Card title="Timeline" aside={toggle}>
      <ol class="timeline">
        {shown.map((event) => (
          <Row key={event.id} event={event} cited={cited.has(event.id)} writes={writes} />
        ))}
      </ol>
      {more}
    </Card>
  );
}

function Row({
  event,
  cited,
  writes,
}: {
  event: TraceEvent;
  cited: boolean;
  writes: OpenDetail['writes'];
}): VNode {
  const [open, setOpen] = useState(false);
  const [name, words] = describe(event, writes);
  return (
    <li id={`event-${event.id}`} class={`${cited ? 'cited' : ''} ${event.type === 'step' ? 'step' : ''}`}>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <small>{(event.at / 1000).toFixed(2)} s</small>
          <strong>{name}</strong>
          <span>
            {cited && <em>Evidence #{event.id}</em>} {event.person !== undefined && `(as ${event.person}) `}
            {clip(words, 400)}
          </span>
        </summary>
        {open && <Json value={event} paths={[]} />}
      </details>
    </li>
  );
}
