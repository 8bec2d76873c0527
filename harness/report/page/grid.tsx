import type { VNode } from 'preact';
import { distinct } from '../../base/group.js';
import { count } from '../../base/text.js';
import type { AttemptView, ReleaseView } from '../formats/html/page-data.js';
import { severity, worstOf } from '../grid.js';
import { cells, data } from './data.js';
import { Badge, Card, LAYER_NAMES, Prose, Scroll, useFirst, VERDICT_NAMES } from './parts.js';
import { addressOf, replaceRoute, type Route } from './route.js';

/** How many releases get columns: the selected one and those before it. */
const MOST_RELEASES = 6;
const agents = distinct(data.columns.map(({ agent }) => agent));
const tags = distinct(data.rows.flatMap((row) => row.tags)).toSorted();

/** Scenarios × releases and agents. Filters pick rows by the release that is shown. */
export function Grid({ release, route }: { release: ReleaseView; route: Route }): VNode {
  const releases = data.releases.slice(0, data.releases.indexOf(release) + 1).slice(-MOST_RELEASES);
  const columns = releases.flatMap((each) =>
    [...data.columns.entries()].filter(
      ([, { release: name, agent }]) => name === each.release && (route.agent ?? agent) === agent,
    ),
  );
  const selected = columns.filter(([, column]) => column.release === release.release).map(([index]) => index);
  const words = (route.q ?? '').toLowerCase().split(/\s+/);
  const fits = ({ verdict, layer, gate }: AttemptView): boolean =>
    (route.layer ?? layer) === layer && [verdict, gate, undefined].some((name) => name === route.verdict);

  const rows = data.rows
    .map((row, index) => {
      const attempts = selected.flatMap((column) => cells[index]?.get(column) ?? []);
      return { ...row, index, attempts, worst: worstOf(attempts.filter(fits)) };
    })
    .filter(
      ({ index, worst, tags: rowTags }) =>
        (route.tag === undefined || rowTags.includes(route.tag)) &&
        ((route.verdict ?? route.layer) ? worst : columns.some(([column]) => cells[index]?.has(column))),
    )
    .filter(({ scenario, suite, tags: rowTags, attempts }) => {
      const text = route.q
        ? [scenario, suite, ...rowTags, ...attempts.map(({ cause }) => cause)].join('\n').toLowerCase()
        : '';
      return words.every((word) => text.includes(word));
    })
    .toSorted((a, b) => (b.worst ? severity(b.worst) : 0.5) - (a.worst ? severity(a.worst) : 0.5));
  const [shown, more] = useFirst(rows, 100);
  const total = count(data.rows.length, 'scenario');

  return (
    <Card
      title="Scenarios"
      aside={
        <span role="status">{rows.length === data.rows.length ? total : `${rows.length} of ${total}`}</span>
      }
    >
      <Filters route={route} />
      {rows.length === 0 ? (
        <p class="empty">No scenario fits these filters.</p>
      ) : (
        <Scroll label="Scenarios">
          <table class="grid">
            <thead>
              <tr>
                <th scope="col">Scenario</th>
                {columns.map(([, { release: name, revision, agent }]) => (
                  <th scope="col">
                    {name}
                    <small>{agents.length > 1 ? `${revision}, ${agent}` : revision}</small>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map(({ index, scenario, suite, worst }) => (
                <tr key={index}>
                  <th scope="row">
                    {worst ? <a href={addressOf({ ...route, record: worst.id })}>{scenario}</a> : scenario}{' '}
                    <small>{suite}</small>
                    {worst && worst.verdict !== 'passed' && (
                      <p>
                        <Prose text={worst.cause} />
                      </p>
                    )}
                  </th>
                  {columns.map(([column]) => (
                    <td>
                      <Cell attempts={cells[index]?.get(column) ?? []} route={route} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroll>
      )}
      {more}
    </Card>
  );
}

function Cell({ attempts, route }: { attempts: AttemptView[]; route: Route }): VNode {
  const worst = worstOf(attempts);
  if (!worst) return <span class="quiet">absent</span>;
  const having = (verdict: string): number => attempts.filter((each) => each.verdict === verdict).length;
  const [passed, judged] = [having('passed'), attempts.length - having('not_run')];
  const notes = [
    worst.layer && LAYER_NAMES[worst.layer],
    worst.gate !== 'none' && `gate ${worst.gateWords ?? worst.gate}`,
    passed > 0 && passed < judged && 'flaky',
    judged > 0 && judged < attempts.length && `${attempts.length - judged} not run`,
    attempts.some(({ partial }) => partial) && 'partial',
    distinct(attempts.map(({ version }) => version)).length > 1 && 'scenario changed',
  ].filter(Boolean);
  return (
    <a class="cell" href={addressOf({ ...route, record: worst.id })}>
      <Badge verdict={worst.verdict}>
        {attempts.length > 1 && judged > 0 ? `${passed} of ${judged} passed` : undefined}
      </Badge>
      {notes.length > 0 && <small class={worst.gate === 'breached' ? 'bad' : ''}>{notes.join(', ')}</small>}
    </a>
  );
}

function Filters({ route }: { route: Route }): VNode {
  const same = (names: string[]): [string, string][] => names.map((name) => [name, name]);
  const choices = [
    ['verdict', 'Verdict', [...Object.entries(VERDICT_NAMES), ['breached', 'Gate breached']]],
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
          placeholder="Scenario, suite, tag or cause"
          value={route.q ?? ''}
          onInput={(event) => replaceRoute({ ...route, q: event.currentTarget.value })}
        />
      </label>
      {choices.map(([key, name, options]) => (
        <label key={key}>
          {name}
          <select
            value={route[key] ?? ''}
            onChange={(event) => replaceRoute({ ...route, [key]: event.currentTarget.value })}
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
