import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Layer } from '../../record/finding.js';
import type { Verdict } from '../../record/verdict.js';

export const LAYER_NAMES: Record<Layer, string> = {
  environment: 'Environment',
  selection: 'Selection',
  arguments: 'Arguments',
  execution: 'Execution',
  grounding: 'Grounding',
  human_authority: 'Human authority',
};

export const VERDICT_NAMES: Record<Verdict, string> = {
  passed: 'Passed',
  failed: 'Failed',
  not_run: 'Not run',
};

const ICONS: Record<Verdict, string> = {
  passed: 'M4.5 8.3l2.4 2.4 4.6-5',
  failed: 'M5.2 5.2l5.6 5.6m0-5.6l-5.6 5.6',
  not_run: 'M4.8 8h6.4',
};

/** Each verdict has its own shape, so that colour is never the only cue. Words always stand beside it. */
export function Icon({ verdict }: { verdict: Verdict }): VNode {
  return (
    <svg class={`icon ${verdict}`} viewBox="0 0 16 16" aria-hidden="true">
      <rect width="16" height="16" rx={verdict === 'failed' ? 3 : 8} />
      <path d={ICONS[verdict]} />
    </svg>
  );
}

export function Badge({ verdict, children }: { verdict: Verdict; children?: ComponentChildren }): VNode {
  return (
    <span class={`badge ${verdict}`}>
      <Icon verdict={verdict} />
      {children ?? VERDICT_NAMES[verdict]}
    </span>
  );
}

/** Renders a message, with the text between backticks as code. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}

interface CardProps {
  title: string;
  aside?: ComponentChildren;
  kind?: string;
  children: ComponentChildren;
}

export function Card({ title, aside, kind = '', children }: CardProps): VNode {
  return (
    <section class={`card ${kind}`}>
      <div class="card-head">
        <h2>{title}</h2>
        {aside && <p class="quiet">{aside}</p>}
      </div>
      {children}
    </section>
  );
}

/** The start of a list that may be long, and a button for more of it. */
export function useFirst<T>(items: T[], first: number, step = 100): [shown: T[], more: VNode | null] {
  const [limit, setLimit] = useState(first);
  // A button for one more item would take as much room as the item.
  const rest = items.length > limit + 1 ? items.length - limit : 0;
  const more = (
    <button type="button" class="more" onClick={() => setLimit(limit + step)}>
      {rest > step ? `Show ${step} more of ${rest}` : `Show ${rest} more`}
    </button>
  );
  return [items.slice(0, items.length - rest), rest > 0 ? more : null];
}

type ScrollProps = Pick<CardProps, 'kind' | 'children'> & { label: string };

/** A region that may overflow. It takes focus, so that a keyboard can scroll it. */
export function Scroll({ label, kind = '', children }: ScrollProps): VNode {
  return (
    <div class={`scroll ${kind}`} role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

/** A list that shows its `first` items, and the rest on request. */
export function Lines({ first = Infinity, children }: { first?: number; children: VNode[] }): VNode {
  const [shown, more] = useFirst(children, first);
  return (
    <>
      <ul class="lines">{shown}</ul>
      {more}
    </>
  );
}

export function TableHead({ names }: { names: ComponentChildren[] }): VNode {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th scope="col">{name}</th>
        ))}
      </tr>
    </thead>
  );
}

export function Facts({ facts }: { facts: [name: string, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value !== undefined && value !== null && value !== '')
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
