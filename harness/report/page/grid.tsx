import type { VNode } from 'preact';
import { distinct } from '../../base/group.js';
import { count } from '../../base/text.js';
import type { AttemptView, ReleaseView } from '../formats/html/page-data.js';
import { cells, data, severity, worst } from './data.js';
import { Badge, Card, LAYER_NAMES, Prose, Scroll, useFirst, VERDICT_NAMES } from './parts.js';
import { addressOf, replaceRoute, type Route } from './route.js';

/** The shown release, and so many before it. */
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
  const own = columns.filter(([, column]) => column.release === release.release).map(([index]) => index);
  const words = (route.q ?? '').toLowerCase().split(/\s+/);
  const fits = ({ verdict, layer, gate }: AttemptView): boolean =>
    (route.layer ?? layer) === layer && [verdict, gate, undefined].some((name) => name === route.verdict);

  const rows = data.rows
    .map((row, index) => {
      const attempts = own.flatMap((column) => cells[index]?.get(column) ?? []);
      return { ...row, index, attempts, lead: worst(attempts.filter(fits)) };
    })
    .filter(
      ({ index, lead, tags: own }) =>
        (route.tag === undefined || own.includes(route.tag)) &&
        ((route.verdict ?? route.layer) ? lead : columns.some(([column]) => cells[index]?.has(column))),
    )
    .filter(({ scenario, suite, tags: own, attempts }) => {
      const text = route.q
        ? [scenario, suite, ...own, ...attempts.map(({ cause }) => cause)].join('\n').toLowerCase()
        : '';
      return words.every((word) => text.includes(word));
    })
    .toSorted((a, b) => (b.lead ? severity(b.lead) : 0.5) - (a.lead ? severity(a.lead) : 0.5));
  const [shown, more] = useFirst(rows, 100);

  return (
    <Card
      title="Scenarios"
      aside={
        <span role="status">
          {rows.length === data.rows.length
            ? count(rows.length, 'scenario')
            : `${rows.length} of ${count(data.rows.length, 'scenario')}`}
        </span>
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
              {shown.map(({ index, scenario, suite, lead }) => (
                <tr key={index}>
                  <th scope="row">
                    {lead ? <a href={addressOf({ ...route, record: lead.id })}>{scenario}</a> : scenario}{' '}
                    <small>{suite}</small>
                    {lead && lead.verdict !== 'passed' && (
                      <p>
                        <Prose text={lead.cause} />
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
  const lead = worst(attempts);
  if (!lead) return <span class="quiet">absent</span>;
  const having = (verdict: string): number => attempts.filter((each) => each.verdict === verdict).length;
  const [passed, judged] = [having('passed'), attempts.length - having('not_run')];
  const notes = [
    lead.layer && LAYER_NAMES[lead.layer],
    lead.gate !== 'none' && `gate ${lead.gate}`,
    passed > 0 && passed < judged && 'flaky',
    judged > 0 && judged < attempts.length && `${attempts.length - judged} not run`,
    attempts.some(({ partial }) => partial) && 'partial',
    distinct(attempts.map(({ version }) => version)).length > 1 && 'scenario changed',
  ].filter(Boolean);
  return (
    <a class="cell" href={addressOf({ ...route, record: lead.id })}>
      <Badge verdict={lead.verdict}>
        {attempts.length > 1 && judged > 0 ? `${passed} of ${judged} passed` : undefined}
      </Badge>
      {notes.length > 0 && <small class={lead.gate === 'breached' ? 'bad' : ''}>{notes.join(', ')}</small>}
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
