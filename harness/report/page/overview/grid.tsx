import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { count } from '../../../base/text.js';
import type { AttemptView, Column } from '../../formats/html/page-data.js';
import { cells, data } from '../data.js';
import { markOf, rankOf, worstAttempt } from '../mark.js';
import { Badge, Card, Prose, Scroll, useFirst } from '../parts.js';
import type { Route } from '../route.js';
import { agents, Filters } from './filters.js';
import type { Props } from './props.js';
import { RecordLink } from './record-link.js';
import { notesOn, useSearch } from './search.js';

/** How many releases get columns: the selected one and those before it. */
const MOST_RELEASES = 6;

/** `isJudged`: it is of the revision that the banner speaks of. */
type GridColumn = Column & { index: number; isJudged: boolean };

/** The judged columns come last. */
function columnsOf({ release, route }: Props): GridColumn[] {
  const releases = data.releases.slice(0, data.releases.indexOf(release) + 1).slice(-MOST_RELEASES);
  const all = data.columns.map((column, index) => ({
    ...column,
    index,
    isJudged: release.current.includes(index),
  }));
  return releases
    .flatMap((each) =>
      all.filter(({ release: name, agent }) => name === each.release && (route.agent ?? agent) === agent),
    )
    .toSorted((a, b) => Number(a.isJudged) - Number(b.isJudged));
}

/** Scenarios × revisions and agents. Filters, the search and a row's link go by the judged revision alone. */
export function Grid({ release, route }: Props): VNode {
  const columns = columnsOf({ release, route });
  const matches = useSearch(route.q);
  const isFiltered = Boolean(route.verdict ?? route.layer ?? route.q?.trim());
  const fits = (attempt: AttemptView): boolean =>
    (route.layer ?? attempt.layer) === attempt.layer &&
    [markOf(attempt), attempt.gate, undefined].some((name) => name === route.verdict);
  const rows = data.rows
    .map((row, index) => {
      const judged = columns
        .filter(({ isJudged }) => isJudged)
        .map((column) => cells[index]?.get(column.index) ?? []);
      return {
        ...row,
        index,
        worst: worstAttempt(
          judged
            .filter((cell) => matches?.(cell))
            .flat()
            .filter(fits),
        ),
      };
    })
    .filter(({ tags }) => route.tag === undefined || tags.includes(route.tag))
    .filter(({ index, worst }) =>
      isFiltered ? worst : columns.some((column) => cells[index]?.has(column.index)),
    )
    .toSorted((a, b) => rankOf(b.worst) - rankOf(a.worst));
  const [shown, more] = useFirst(rows, 100, 'rows');
  const total = count(data.rows.length, 'scenario');
  const status = rows.length === data.rows.length ? total : `${rows.length} of ${total}`;

  return (
    <Card title="Scenarios" aside={<span role="status">{matches ? status : 'Searching…'}</span>}>
      <Filters route={route} />
      {rows.length === 0 ? (
        <p class="empty">{matches && 'No scenario fits these filters.'}</p>
      ) : (
        <Scroll label="Scenarios">
          <table class="grid">
            <Head columns={columns} release={release.release} />
            <tbody>
              {shown.map(({ index, scenario, suite, worst }) => (
                <tr key={index}>
                  <th scope="row">
                    {worst ? (
                      <RecordLink id={worst.id} at={`row-${index}`} route={route}>
                        {scenario}
                      </RecordLink>
                    ) : (
                      scenario
                    )}{' '}
                    <small>{suite}</small>
                    {worst && markOf(worst) !== 'passed' && (
                      <p>
                        <Prose text={worst.cause} />
                      </p>
                    )}
                  </th>
                  {columns.map((column) => (
                    <td
                      key={column.index}
                      class={column.isJudged ? 'judged' : 'earlier'}
                      data-agent={agents.length > 1 ? column.agent : undefined}
                    >
                      <Cell attempts={cells[index]?.get(column.index) ?? []} route={route} />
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

function Head({ columns, release }: { columns: GridColumn[]; release: string }): VNode {
  const head = useRef<HTMLTableSectionElement>(null);
  // In a table too wide for the window, the judged columns are those in view.
  useLayoutEffect(
    () => head.current?.closest('.scroll')?.scrollTo({ left: head.current.scrollWidth }),
    [release, columns.length],
  );
  return (
    <thead ref={head}>
      <tr>
        <th scope="col">Scenario</th>
        {columns.map(({ release: name, revision, agent, isJudged }) => (
          <th scope="col" class={isJudged ? 'judged' : 'earlier'}>
            {agents.length > 1 ? agent : name}
            <small>
              {agents.length > 1 ? `${name}, ${revision}` : revision}
              {name === release && !isJudged && ' (earlier revision)'}
            </small>
          </th>
        ))}
      </tr>
    </thead>
  );
}

function Cell({ attempts, route }: { attempts: AttemptView[]; route: Route }): VNode {
  const worst = worstAttempt(attempts);
  if (!worst) return <span class="quiet">absent</span>;
  const judged = attempts.filter(({ verdict }) => verdict !== 'not_run');
  const passed = judged.filter(({ verdict }) => verdict === 'passed');
  const notes = notesOn(attempts, worst);
  const mark = markOf(worst);
  return (
    <RecordLink id={worst.id} at={`cell-${worst.row}-${worst.column}`} route={route} kind="cell">
      <Badge mark={mark}>
        {attempts.length > 1 && judged.length > 0
          ? `${passed.length} of ${judged.length} ${mark === 'partial' ? 'in part' : 'passed'}`
          : undefined}
      </Badge>
      {notes.length > 0 && <small class={worst.gate === 'breached' ? 'bad' : ''}>{notes.join(', ')}</small>}
    </RecordLink>
  );
}
