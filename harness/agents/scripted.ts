import type { Gateway } from '../gateway/gateway.js';
import { expectedTools, requiredCalls } from '../suite/expected-calls.js';
import { fill, fillPattern, fillText, resultScope } from '../suite/patterns/template.js';
import { sampleOf } from '../suite/sample.js';
import { withExamples } from '../suite/sample-values.js';
import type { Turn } from '../suite/schema/step.js';
import { callStatusOf, dataOf, replyOf } from '../trace/outcome.js';
import type { Agent } from './agent.js';

/** Makes the scenario's calls for real, and fills its answer from the real results. It needs no model. */
export const scriptedAgent: Agent = {
  name: 'scripted',
  readsNoPrompt: true,
  start({ gateway }) {
    const turnResults: unknown[][] = [];
    return {
      async take(turn, isReply) {
        if (!isReply) turnResults.push([]);
        await makeCalls(turn, gateway, turnResults);
        const answer = turn.script?.answer;
        return answer === undefined ? undefined : { text: fillText(answer, resultScope(turnResults)) };
      },
    };
  },
};

async function makeCalls({ expect, script }: Turn, gateway: Gateway, turns: unknown[][]): Promise<void> {
  const results = turns.at(-1) ?? [];
  const expected = expectedTools(expect?.calls);
  const calls =
    script?.calls?.map((call) => ({ ...call, mayFail: true })) ??
    requiredCalls(expect?.calls).map(({ tool, args, result }) => ({
      tool,
      args,
      mayFail: result !== undefined,
    }));
  for (const [index, { tool, args = {}, mayFail }] of calls.entries()) {
    // The run waits only for a turn's first tool. A later one may be on a page that an earlier call opens.
    if (index > 0 && (expected.includes(tool) || !expect?.calls)) await gateway.host.waitFor([tool]);
    const offered = gateway.host.tools().find(({ name }) => name === tool);
    const examples = script?.calls ? undefined : await gateway.host.examplesFor?.(tool);
    const schema = withExamples(offered?.inputSchema, examples ?? {});
    const scope = resultScope(turns);
    const input = script?.calls
      ? fill(args, scope)
      : sampleOf(fillPattern(args, scope), { schema, fillRequired: script?.fillRequired });
    const outcome = await gateway.call(tool, input);
    results.push(dataOf(replyOf(outcome)));
    // Expected calls depend on each other, so a failure stops them. A written script always continues.
    if (!mayFail && callStatusOf(outcome).is === 'failed') return;
  }
}
