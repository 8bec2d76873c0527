import { UserError } from '../base/errors.js';
import { formatNumber } from '../base/limits.js';
import type { Trace } from '../trace/events.js';
import type { Job } from './plan/jobs.js';
import { spentIn } from './usage.js';

export interface BudgetLimits {
  maxCost?: number | undefined;
  maxTokens?: number | undefined;
}

/** What a run may spend on models. It is looked at between attempts, so that none is paid for and then thrown away. */
export class Budget {
  #tokens = 0;
  #cost = 0;
  readonly #warned = new Set<string>();

  constructor(
    readonly limits: BudgetLimits,
    jobs: Job[],
    readonly warn: (message: string) => void,
  ) {
    const unpriced =
      limits.maxCost === undefined ? undefined : jobs.flatMap(modelsOf).find(({ price }) => !price);
    if (unpriced)
      throw new UserError(
        'usage',
        `\`--max-cost\` needs a price for ${unpriced.model}.`,
        `Write it in the suite as \`{ model: '${unpriced.model}', price: { input: …, output: … } }\`, or use \`--max-tokens\`.`,
      );
  }

  add({ agent }: Job, trace: Trace): void {
    const { tokens, cost } = spentIn(trace);
    this.#tokens += tokens;
    this.#cost += cost;
    const { maxCost, maxTokens } = this.limits;
    const isUncounted = (maxCost === undefined || cost === 0) && (maxTokens === undefined || tokens === 0);
    const hasAnswered = trace.events.some((event) => event.type === 'message' && event.final);
    if ((maxCost ?? maxTokens) === undefined || agent.readsNoPrompt || !isUncounted || !hasAnswered) return;
    if (!this.#warned.has(agent.name)) this.warn(`${agent.name} reports nothing that the limit could count.`);
    this.#warned.add(agent.name);
  }

  /** Says which limit has been reached, if one has. */
  reached(): string | undefined {
    const { maxCost = Infinity, maxTokens = Infinity } = this.limits;
    const cost = Number(this.#cost.toPrecision(6));
    if (cost >= maxCost) return `The run reached \`--max-cost ${maxCost}\`, with a cost of ${cost}.`;
    if (this.#tokens < maxTokens) return undefined;
    return `The run reached \`--max-tokens ${maxTokens}\`, with ${formatNumber(this.#tokens)} tokens.`;
  }
}

/** The models that an attempt may ask. An embedding's cost is not counted. */
function modelsOf({ agent, suite, scenario }: Job): NonNullable<Job['agent']['model']>[] {
  const users = scenario.steps.flatMap(
    (step) => (step.kind === 'user' && !agent.readsNoPrompt && step.simulate?.model) || [],
  );
  return scenario.skip === undefined
    ? [...(agent.model ? [agent.model] : []), ...users, ...(suite.judges?.panel ?? [])]
    : [];
}
