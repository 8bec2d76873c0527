import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { distinct, takeFirst } from '../../../base/group.js';
import { isObject, ownValue, sameJson } from '../../../base/json.js';
import type { ExpectedCall } from '../../../suite/schema/expect.js';
import { ClaimList, MarkedAnswer } from './claims.js';
import { Card, Lines, Scroll, TableHead, useFirst } from '../parts.js';
import type { CallData, Span, Turn } from './turn-data.js';
import { Highlighted, Json } from './values.js';

/** One turn: the prompt, then the tool result, the visible UI and the answer side by side. */
export function TurnView({ turn }: { turn: Turn }): VNode {
  return (
    <Card title={`Turn ${turn.number}`}>
      <UserWords {...turn} />
      {turn.replies.map((reply) => (
        <>
          <MarkedAnswer text={reply.answer} claims={reply.claims ?? []} />
          <UserWords {...reply} />
        </>
      ))}
      <SideBySide turn={turn} />
      {turn.actions.length > 0 && (
        <>
          <h3>What the agent did on the page</h3>
          <Lines>
            {turn.actions.map((line) => (
              <li>{line}</li>
            ))}
          </Lines>
        </>
      )}
      <ClaimList claims={turn.claims} />
      <Arguments turn={turn} />
      {turn.judgements.length > 0 && (
        <>
          <h3>Judges</h3>
          <Lines>
            {turn.judgements.map(({ title, reasoning }) => (
              <li>
                <strong>{title}</strong>
                {reasoning && <p class="words">{reasoning}</p>}
              </li>
            ))}
          </Lines>
        </>
      )}
    </Card>
  );
}

function UserWords({ user, isSimulated }: { user: string; isSimulated?: boolean | undefined }): VNode {
  return (
    <blockquote>
      {isSimulated && <small>Simulated user: </small>}
      {user}
    </blockquote>
  );
}

function SideBySide({
  turn: { calls, earlier, ui, wholeUi, answer, claims, quotes },
}: {
  turn: Turn;
}): VNode {
  const sides = useRef<HTMLDivElement>(null);
  useEffect(() => {
    for (const side of sides.current?.querySelectorAll<HTMLElement>('.scroll') ?? [])
      side.scrollTop = (side.querySelector('mark')?.offsetTop ?? 0) - side.clientHeight / 2;
  }, []);
  const [shown, more] = useFirst([...earlier, ...calls], 20);
  // Redaction may have shifted the quote, so it is searched for if it is not at `start`.
  const spans = quotes.flatMap(({ text, start }): Span[] => {
    const at = answer?.startsWith(text, start) ? start : (answer?.indexOf(text) ?? -1);
    return at < 0 ? [] : [[at, at + text.length]];
  });
  // Also marks quotes that have no claim: those of a contract's findings, and those in records of version 0.1.0.
  const quoted = spans
    .filter(([start]) => !claims.some((claim) => claim.start === start && claim.status === 'contradicted'))
    .map(([start, end]) => ({ status: 'contradicted' as const, start, end }));
  return (
    <div class="sides" ref={sides}>
      <div>
        <h3>Tool result</h3>
        <Scroll label="Tool result" kind="side">
          {shown.map((call) => (
            <>
              <p>
                <code>{call.tool}</code> {earlier.includes(call) && <small>in another step</small>}
              </p>
              <Json {...call.result} />
            </>
          ))}
          {more}
          {shown.length === 0 && <p class="quiet">No tool was called.</p>}
        </Scroll>
      </div>
      <div>
        <h3>Visible UI</h3>
        <Scroll label="Visible UI" kind="side">
          {ui.map(({ line, spans: marks }) => (
            <p>
              <Highlighted text={line} spans={marks} />
            </p>
          ))}
          {ui.length === 0 && <p class="quiet">No page was recorded.</p>}
          {wholeUi && (
            <details>
              <summary>The whole page</summary>
              <pre>{wholeUi}</pre>
            </details>
          )}
        </Scroll>
      </div>
      <div>
        <h3>Answer</h3>
        <Scroll label="Answer" kind="side">
          {answer ? (
            <MarkedAnswer text={answer} claims={[...claims, ...quoted]} />
          ) : (
            <p class="quiet">There was no answer.</p>
          )}
        </Scroll>
      </div>
    </div>
  );
}

type Pair = [expected: ExpectedCall | undefined, actual: CallData | undefined];

function Arguments({ turn: { calls, expected } }: { turn: Turn }): VNode | null {
  const unmatched = [...(expected ?? [])];
  const made = calls.map((call): Pair => [takeFirst(unmatched, ({ tool }) => tool === call.tool), call]);
  const pairs = [
    ...made,
    ...unmatched.filter(({ optional }) => !optional).map((call): Pair => [call, undefined]),
  ];
  const [shown, more] = useFirst(pairs, 20);
  const hasNothingToShow = ([wanted, call]: Pair): boolean =>
    call !== undefined &&
    sameJson(call.input.value, {}) &&
    (expected === null || (wanted !== undefined && !wanted.args));
  if (pairs.every(hasNothingToShow)) return null;
  return (
    <>
      <h3>Arguments</h3>
      <Scroll label="Arguments">
        <table class="arguments">
          <TableHead names={['Call', 'Argument', 'Expected', 'Actual']} />
          {shown.map((pair) => (
            <CallRows pair={pair} anyCallAllowed={expected === null} />
          ))}
        </table>
      </Scroll>
      {more}
    </>
  );
}

function CallRows({
  pair: [expected, actual],
  anyCallAllowed,
}: {
  pair: Pair;
  anyCallAllowed: boolean;
}): VNode {
  const wanted = expected?.args ?? {};
  const input = actual?.input.value ?? {};
  const given = isObject(input) ? input : { '(input)': input };
  const names = distinct([...Object.keys(wanted), ...Object.keys(given)]);
  const pathsIn = (name: string): string[] =>
    (actual?.input.paths ?? []).flatMap((path) =>
      path === name || path.startsWith(`${name}.`) ? path.slice(name.length + 1) : [],
    );
  const cell = (value: unknown, name: string, absent: string): VNode => {
    if (value !== undefined)
      return <Json value={typeof value === 'string' ? JSON.stringify(value) : value} paths={pathsIn(name)} />;
    return pathsIn(name).length > 0 ? <mark>left out</mark> : <span class="quiet">{absent}</span>;
  };
  const head = (
    <th scope="rowgroup" rowSpan={Math.max(1, names.length)}>
      <code>{expected?.tool ?? actual?.tool}</code>{' '}
      {!actual ? (
        <mark>not called</mark>
      ) : (
        !expected && !anyCallAllowed && <small>not among the expected calls</small>
      )}
    </th>
  );
  return (
    <tbody>
      {names.map((name, index) => (
        <tr>
          {index === 0 && head}
          <td>{name}</td>
          <td>{cell(ownValue(wanted, name), name, 'not specified')}</td>
          <td>{cell(ownValue(given, name), name, actual ? 'left out' : '')}</td>
        </tr>
      ))}
      {names.length === 0 && (
        <tr>
          {head}
          <td colSpan={3} class="quiet">
            no arguments
          </td>
        </tr>
      )}
    </tbody>
  );
}
