import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { distinct } from '../../base/group.js';
import { isObject, ownValue, sameJson } from '../../base/json.js';
import type { ExpectedCall } from '../../suite/schema/expect.js';
import { ClaimList, MarkedAnswer } from './claims.js';
import { Card, Scroll, useFirst } from './parts.js';
import type { CallData, Turn } from './turn-data.js';
import { Highlighted, Json } from './values.js';

/** What was asked, what was called, and the three things that must agree. */
export function TurnView({ turn }: { turn: Turn }): VNode {
  return (
    <Card title={`Turn ${turn.number}`}>
      <blockquote>{turn.user}</blockquote>
      <Sides turn={turn} />
      <ClaimList claims={turn.claims} />
      <Arguments turn={turn} />
      {turn.judgements.length > 0 && (
        <>
          <h3>Judges</h3>
          <ul class="lines">
            {turn.judgements.map(({ title, reasoning }) => (
              <li>
                <strong>{title}</strong>
                {reasoning && <p class="words">{reasoning}</p>}
              </li>
            ))}
          </ul>
        </>
      )}
    </Card>
  );
}

function Sides({ turn: { calls, earlier, ui, wholeUi, answer, claims, quotes } }: { turn: Turn }): VNode {
  const sides = useRef<HTMLDivElement>(null);
  useEffect(() => {
    for (const side of sides.current?.querySelectorAll<HTMLElement>('.scroll') ?? [])
      side.scrollTop = (side.querySelector('mark')?.offsetTop ?? 0) - side.clientHeight / 2;
  }, []);
  const [shown, more] = useFirst([...earlier, ...calls], 20);
  // Taking a secret out of the answer may have moved the words.
  const spans = quotes.flatMap(({ text, start }): [number, number][] => {
    const at = answer?.startsWith(text, start) ? start : (answer?.indexOf(text) ?? -1);
    return at < 0 ? [] : [[at, at + text.length]];
  });
  // A contract's finding quotes the answer too, and a record of release 0.1.0 has only its findings.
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
          {ui.map(({ line, spans: own }) => (
            <p>
              <Highlighted text={line} spans={own} />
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
  const owed = [...(expected ?? [])];
  const made = calls.map((call): Pair => {
    const index = owed.findIndex(({ tool }) => tool === call.tool);
    return [index < 0 ? undefined : owed.splice(index, 1)[0], call];
  });
  const pairs = [...made, ...owed.filter(({ optional }) => !optional).map((call): Pair => [call, undefined])];
  const [shown, more] = useFirst(pairs, 20);
  const isBare = ([wanted, call]: Pair): boolean =>
    call !== undefined &&
    sameJson(call.input.value, {}) &&
    (expected === null || (wanted !== undefined && !wanted.args));
  if (pairs.every(isBare)) return null;
  return (
    <>
      <h3>Arguments</h3>
      <Scroll label="Arguments">
        <table class="arguments">
          <thead>
            <tr>
              {['Call', 'Argument', 'Expected', 'Actual'].map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          {shown.map((pair) => (
            <CallRows pair={pair} free={expected === null} />
          ))}
        </table>
      </Scroll>
      {more}
    </>
  );
}

function CallRows({ pair: [expected, actual], free }: { pair: Pair; free: boolean }): VNode {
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
      {!actual ? <mark>not called</mark> : !expected && !free && <small>not among the expected calls</small>}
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
