import type { VNode } from 'preact';
import { groupBy } from '../../../base/group.js';
import type { Column, ReleaseView } from '../../formats/html/page-data.js';
import { describeRate } from '../../words.js';
import { data } from '../data.js';
import { Card, Scroll } from '../parts.js';

const MOST_POINTS = 12;

/** Each agent's pass rate, revision by revision. */
export function Trend({ release }: { release: ReleaseView }): VNode {
  const agents = groupBy(data.columns, ({ agent }) => agent);
  return (
    <Card title="Trend" aside="Pass rate">
      {agents.map((columns) => (
        <>
          {agents.length > 1 && <h3>{columns[0].agent}</h3>}
          <Scroll label={`Trend of ${columns[0].agent}`}>
            <ol class={agents.length > 1 ? 'trend low' : 'trend'}>
              {columns.slice(-MOST_POINTS).map((column) => (
                <Point column={column} shown={release.current.includes(data.columns.indexOf(column))} />
              ))}
            </ol>
          </Scroll>
        </>
      ))}
    </Card>
  );
}

function Point({ column, shown }: { column: Column; shown: boolean }): VNode {
  const { release, revision, passRate } = column;
  return (
    <li class={shown ? 'shown' : ''} title={`${release} (${revision})`}>
      <strong>{passRate === null ? 'none' : describeRate(passRate)}</strong>
      <span class={passRate === null ? 'pillar' : 'pillar judged'}>
        <span style={{ height: `${100 * (passRate ?? 0)}%` }} />
      </span>
      <small>{release}</small>
    </li>
  );
}
