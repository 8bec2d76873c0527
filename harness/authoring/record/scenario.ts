import { isList, isObject, mapValues, type JsonObject } from '../../base/json.js';
import { slugOf } from '../../base/text.js';
import { asLiteral } from '../../suite/patterns/template.js';
import { callStatusOf } from '../../trace/outcome.js';
import { REDACTED, type Secrets } from '../../trace/secrets.js';
import { routeOf } from '../crawl.js';
import { gateTurnFor, turnFor } from '../gates/gate-text.js';
import type { Decision } from './find-gates.js';
import type { Move } from './watch.js';

export interface Replay {
  /** As they are written in a suite. */
  steps: JsonObject[];
  /** The environment variables that stand for secrets. */
  variables: Set<string>;
  /** What could not be made a step. */
  leftOut: string[];
}

interface ReplayOptions {
  origin: string;
  /** Only those at gates that the suite will have. */
  decisions: Map<Move, Decision>;
  gateTools: string[];
  secrets: Secrets;
}

/** The steps that do again what was done. */
export function replayOf(moves: Move[], { origin, decisions, gateTools, secrets }: ReplayOptions): Replay {
  const replay: Replay = { steps: [], variables: new Set(), leftOut: [] };
  /** Puts a variable, named after its key, in the place of each secret. */
  const withVariables = (value: unknown, key: string): unknown => {
    if (isList(value)) return value.map((item) => withVariables(item, key));
    if (isObject(value)) return mapValues(value, withVariables);
    if (typeof value !== 'string' || !value.includes(REDACTED)) return value;
    const name = `STOPLINE_${
      slugOf(key)
        .replace(/[^a-z\d]+/gi, '_')
        .toUpperCase() || 'SECRET'
    }`;
    replay.variables.add(name);
    return value.replaceAll(REDACTED, () => `\${${name}}`);
  };
  const written = (value: unknown, key: string): unknown =>
    withVariables(secrets.redact(asLiteral(value)), key);

  const stepFor = (move: Move, previous: Move | undefined): JsonObject | string | undefined => {
    const decided = decisions.get(move);
    if (decided) return { [decided.decision]: decided.gate };
    switch (move.action) {
      case 'call': {
        const { tool, input, outcome } = move;
        if (!outcome || callStatusOf(outcome).is === 'failed') return `The call of \`${tool.name}\` failed.`;
        const args = secrets.redact(isObject(input) ? input : {});
        const turn = (gateTools.includes(tool.name) ? gateTurnFor : turnFor)(tool.name, args);
        return { ...turn, expect: withVariables(turn.expect, 'secret') };
      }
      case 'goto':
        return { goto: written(new URL(move.url).origin === origin ? routeOf(move.url) : move.url, 'token') };
      case 'click':
        return { click: written(move.locator, 'name') };
      case 'fill': {
        const value = move.isSecret ? REDACTED : move.value;
        const key = move.isPassword ? 'password' : move.field || move.name;
        return { fill: { ...(written(move.locator, 'name') as JsonObject), value: written(value, key) } };
      }
      case 'press':
        return { press: move.value };
      case 'answer':
        // A click accepts the native dialog that it opens.
        return move.accepted && previous?.action !== 'call'
          ? undefined
          : 'The answer to a native dialog has no step.';
    }
  };
  for (const [index, move] of moves.entries()) {
    const step = stepFor(move, moves[index - 1]);
    if (typeof step === 'string') replay.leftOut.push(step);
    else if (step) replay.steps.push(step);
  }
  return replay;
}
