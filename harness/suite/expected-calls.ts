import type { CallNode, ExpectedCall } from './schema/expect.js';

/** An expected call, with the indexes of those that must come before it. */
export interface Slot {
  call: ExpectedCall;
  after: number[];
}

/** Turns nested `ordered` and `unordered` groups into a flat list, in the order of writing. */
export function slotsOf(nodes: readonly CallNode[]): Slot[] {
  const slots: Slot[] = [];
  const add = (node: CallNode, after: number[]): number[] => {
    if ('unordered' in node) return node.unordered.flatMap((child) => add(child, after));
    if ('ordered' in node) {
      return node.ordered.reduce<number[]>(
        (added, child) => [...added, ...add(child, [...after, ...added])],
        [],
      );
    }
    return [slots.push({ call: node, after }) - 1];
  };
  add({ ordered: [...nodes] }, []);
  return slots;
}

export function requiredCalls(nodes: readonly CallNode[] = []): ExpectedCall[] {
  return slotsOf(nodes)
    .map((slot) => slot.call)
    .filter((call) => !call.optional);
}

export function expectedTools(nodes: readonly CallNode[] = []): string[] {
  return slotsOf(nodes).map((slot) => slot.call.tool);
}
