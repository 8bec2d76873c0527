import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Layer } from '../../record/finding.js';
import { MARK_NAMES, type Mark } from './mark.js';
import { currentRoute, replaceRoute } from './route.js';

export const LAYER_NAMES: Record<Layer, string> = {
  environment: 'Environment',
  selection: 'Selection',
  arguments: 'Arguments',
  execution: 'Execution',
  grounding: 'Grounding',
  human_authority: 'Human authority',
};

const ICONS: Record<Mark, string> = {
  passed: 'M4.5 8.3l2.4 2.4 4.6-5',
  partial: 'M8 4a4 4 0 000 8zm0 0a4 4 0 010 8',
  failed: 'M5.2 5.2l5.6 5.6m0-5.6l-5.6 5.6',
  not_run: 'M4.8 8h6.4',
};

/** Each mark has its own shape, so that colour is never the only cue. Words always stand beside it. */
export function Icon({ mark }: { mark: Mark }): VNode {
  return (
    <svg class={`icon ${mark}`} viewBox="0 0 16 16" aria-hidden="true">
      <rect width="16" height="16" rx={mark === 'failed' ? 3 : 8} />
      <path d={ICONS[mark]} />
    </svg>
  );
}

export function Badge({ mark, children }: { mark: Mark; children?: ComponentChildren }): VNode {
  return (
    <span class={`badge ${mark}`}>
      <Icon mark={mark} />
      {children ?? MARK_NAMES[mark]}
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

/** The start of a list that may be long, and a button for more of it. The address keeps the length of a list with a `name`. */
export function useFirst<T>(items: T[], first: number, name?: string): [shown: T[], more: VNode | null] {
  const [ownLimit, setLimit] = useState(first);
  const limit = Math.max(ownLimit, Number(currentRoute()[`more-${name}`]) || 0);
  const step = Math.max(first, 100);
  const showMore = (): void =>
    name === undefined
      ? setLimit(limit + step)
      : replaceRoute({ ...currentRoute(), at: undefined, [`more-${name}`]: String(limit + step) });
  // A button for one more item would take as much room as the item.
  const rest = items.length > limit + 1 ? items.length - limit : 0;
  const more = (
    <button type="button" class="more" onClick={showMore}>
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
export function Lines({
  first = Infinity,
  name,
  children,
}: {
  first?: number;
  name?: string;
  children: VNode[];
}): VNode {
  const [shown, more] = useFirst(children, first, name);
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
