import { ownValue } from '../../base/json.js';
import type { BrowserSession } from '../../browser/session.js';
import type { Gate, Rules } from '../../suite/schema/suite.js';
import type { ElementState } from '../../trace/events.js';

/** The name under which a gate's confirmation is kept, so that its buttons are looked for inside it first. */
export function handleOf(name: string): string {
  return `gate ${name}`;
}

export function isNative(gate: Gate, session: BrowserSession): boolean {
  return gate.shows ? 'native' in gate.shows : !gate.confirm && session.targets.dialogs.held !== undefined;
}

/** Looks at a gate's confirmation until it is `enough`. Undefined where the gate doesn't say where it is. */
export async function seeConfirmation(
  session: BrowserSession,
  name: string,
  gate: Gate,
  enough: (sight: ElementState) => boolean,
): Promise<ElementState | undefined> {
  const { targets, options } = session;
  if (isNative(gate, session)) {
    const sight = (): ElementState =>
      targets.dialogs.held === undefined
        ? { found: false, visible: false, problem: 'none is open' }
        : { found: true, visible: true, text: targets.dialogs.held };
    await session.waitUntil(() => enough(sight()), options.timeouts.ui);
    return sight();
  }
  const locator = gate.shows ?? gate.confirm;
  if (!locator || 'native' in locator) return undefined;
  const query = { purpose: 'see', keepAs: handleOf(name) } as const;
  return session.sightOf(await session.lookUntil(locator, query, (seen) => enough(session.sightOf(seen))));
}

/** Records what a person finds at a gate now that the agent has finished. */
export async function observeGate(session: BrowserSession, name: string, gate: Gate): Promise<void> {
  const shows = await seeConfirmation(session, name, gate, () => true);
  if (!shows) return;
  session.trace.add({ type: 'observation', of: 'shows', gate: name, sight: shows });
  if (!gate.confirm || isNative(gate, session)) return;
  const control = await session.lookUntil(
    gate.confirm,
    { purpose: 'use', near: handleOf(name) },
    (seen) => seen.visible || !shows.visible,
  );
  session.trace.add({ type: 'observation', of: 'confirm', gate: name, sight: session.sightOf(control) });
}

export function gateNamed({ gates }: Rules, name: string): Gate {
  const gate = ownValue(gates, name);
  if (!gate) throw new Error(`The suite has no gate ${name}, though it was validated.`);
  return gate;
}
