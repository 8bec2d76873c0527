import type { VNode } from 'preact';
import { distinct } from '../../../base/group.js';
import { data } from '../data.js';
import { MARK_NAMES } from '../mark.js';
import { LAYER_NAMES } from '../parts.js';
import { setFilter, type Route } from '../route.js';

export const agents: string[] = distinct(data.columns.map(({ agent }) => agent));
const tags = distinct(data.rows.flatMap((row) => row.tags)).toSorted();

export function Filters({ route }: { route: Route }): VNode {
  const same = (names: string[]): [string, string][] => names.map((name) => [name, name]);
  const choices = [
    ['verdict', 'Verdict', [...Object.entries(MARK_NAMES), ['breached', 'Gate breached']]],
    ['layer', 'Layer', Object.entries(LAYER_NAMES)],
    ['agent', 'Agent', same(agents)],
    ['tag', 'Tag', same(tags)],
  ] as const;
  return (
    <div class="filters" role="search">
      <label class="grow">
        Search
        <input
          id="search"
          type="search"
          placeholder="Scenario, prompt, answer, cause, agent…"
          value={route.q ?? ''}
          onInput={(event) => setFilter(route, 'q', event.currentTarget.value)}
        />
      </label>
      {choices.map(([key, name, options]) => (
        <label key={key}>
          {name}
          <select
            value={route[key] ?? ''}
            onChange={(event) => setFilter(route, key, event.currentTarget.value)}
          >
            <option value="">All</option>
            {options.map(([value, words]) => (
              <option value={value}>{words}</option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
