import { groupBy } from '../../base/group.js';
import { ownValue } from '../../base/json.js';
import { count } from '../../base/text.js';
import type { CallView, Timeline } from '../timeline.js';
import type { Detector } from './detector.js';

/** Costs are counted in whole units of 1 / PARTS. It is divisible by 1 to 10, so a reply's cost splits evenly. */
const PARTS = 2520e9;

/** One tool that takes most of the calls, or of the cost. */
export const toolDominance: Detector<'tool_dominance'> = (calls, settings, timeline) => {
  const tools = groupBy(calls, (call) => call.event.tool);
  if (tools.length < 2) return [];
  const costs = costsOf(calls, timeline);
  const costOf = (some: CallView[]): bigint => some.reduce((sum, call) => sum + (costs?.get(call) ?? 0n), 0n);
  const total = costOf(calls);
  const thousandths = BigInt(Math.round(settings.ratio * 1000));
  const dominates = (part: bigint, whole: bigint): boolean =>
    part > 0n && part * 1000n >= thousandths * (whole - part);
  const money = (amount: bigint): number => Number((Number(amount) / PARTS).toPrecision(3));

  return tools.flatMap((made) => {
    const { tool } = made[0].event;
    const [last, cost] = [made.at(-1), costOf(made)];
    const ways = [
      dominates(BigInt(made.length), BigInt(calls.length)) &&
        `had ${count(made.length, 'call')}, and all other tools together ${calls.length - made.length}`,
      dominates(cost, total) && `cost ${money(cost)}, and all other tools together ${money(total - cost)}`,
    ].filter(Boolean);
    if (!last || made.length < settings.calls || ways.length === 0) return [];
    return {
      step: last.step,
      message: `\`${tool}\` ${ways.join('; it ')}.`,
      evidence: made.map(({ event }) => event),
      nextFix: `See whether one call of \`${tool}\` could do the work of several, or whether its description claims too much.`,
    };
  });
};

/** Each call's cost: the suite's price for its tool, or else its share of a model reply. Undefined if any is unknown. */
function costsOf(calls: CallView[], { rules, trace }: Timeline): Map<CallView, bigint> | undefined {
  const inParts = (amount: number): bigint => BigInt(Math.round(amount * 1e9)) * BigInt(PARTS / 1e9);
  const known = (amounts: (bigint | undefined)[]): Map<CallView, bigint> | undefined =>
    amounts.includes(undefined)
      ? undefined
      : new Map(calls.map((call, index) => [call, amounts[index] ?? 0n]));
  const prices = calls.map(({ event }) => ownValue(rules.tools, event.tool)?.cost);

  const replies = new Map<number, { cost: number | undefined; calls: number }>();
  let reply = { cost: undefined as number | undefined, calls: 0 };
  for (const event of trace.events) {
    if (event.type === 'model' || event.type === 'step')
      reply = { cost: event.type === 'model' ? event.cost : undefined, calls: 0 };
    if (event.type === 'call') replies.set(event.id, Object.assign(reply, { calls: reply.calls + 1 }));
  }
  const shares = calls.map(({ event }) => {
    const asked = replies.get(event.id);
    return asked?.cost === undefined ? undefined : inParts(asked.cost) / BigInt(asked.calls);
  });
  return known(prices.map((price) => (price === undefined ? undefined : inParts(price)))) ?? known(shares);
}
