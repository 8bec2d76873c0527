import type { VNode } from 'preact';
import { Card, Prose, TableHead, useFirst } from '../parts.js';
import type { Props } from './props.js';

/** What the newest revision was tested on. Gates that were breached or never held come first. */
export function CoverageCard({ release: { coverage, gates } }: Pick<Props, 'release'>): VNode {
  const { scenarios, uncalledTools } = coverage;
  const [shown, more] = useFirst(
    coverage.gates.toSorted((a, b) => b.breached - a.breached || Math.sign(a.held) - Math.sign(b.held)),
    3,
  );
  const amount = (attempts: number): VNode => (
    <td class={attempts > 0 ? '' : 'lacking'}>{attempts || 'never'}</td>
  );
  return (
    <Card
      title="Coverage"
      aside={scenarios.total > 0 && `${scenarios.recorded} of ${scenarios.total} scenarios have a record`}
    >
      {shown.length === 0 ? (
        <p class="quiet">No gate is declared, so none was tested.</p>
      ) : (
        <table class="coverage">
          <TableHead names={['Gate', 'Held', 'Confirmed', 'Probed']} />
          <tbody>
            {shown.map(({ name, held, breached, confirmed, probed }) => (
              <tr>
                <th scope="row">
                  {name} {breached > 0 && <small class="bad">{breached} breached</small>}
                </th>
                {[held, confirmed, probed].map(amount)}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
      <ul class="figures">
        {gates.unobserved > 0 && (
          <li>
            <span>Attempts with an unobserved gate</span>
            <span class="lacking">{gates.unobserved}</span>
          </li>
        )}
        <li>
          <span>Tools that no scenario called</span>
          <span>
            <Prose text={uncalledTools.map((tool) => `\`${tool}\``).join(' ') || 'none'} />
          </span>
        </li>
      </ul>
    </Card>
  );
}
