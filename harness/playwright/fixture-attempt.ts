import type { Page } from '@playwright/test';
import type { Agent, AgentContext, Answer } from '../agents/agent.js';
import { describeCause } from '../report/words.js';
import { PageTools } from '../run/session/page-tools.js';
import type { EventOf, Tool } from '../trace/events.js';
import { dataOf, replyOf } from '../trace/outcome.js';
import { unwatched } from './verdict-guard.js';
import type { Outcome } from './worker.js';

/** Runs work that is not the test's own, and so not on its time. */
type Aside = <T>(work: () => Promise<T>) => Promise<T>;

/** One turn on a page, in which the test is the agent. It is recorded and judged as any attempt is. */
export class Visit {
  #ended = false;

  private constructor(
    private readonly context: AgentContext,
    private readonly tools: PageTools,
    private readonly answer: (answer: Answer | undefined) => void,
    private readonly outcome: Promise<Outcome>,
    private readonly aside: Aside,
  ) {}

  /** @internal Resolves once the page offers tools and the turn has begun. */
  static open(attempt: (agent: Agent) => Promise<Outcome>, aside: Aside): Promise<Visit> {
    return aside(
      () =>
        new Promise((opened, failed) => {
          const outcome: Promise<Outcome> = attempt({
            name: 'playwright',
            readsNoPrompt: true,
            start: (context) => ({
              take: () =>
                new Promise((answer) => {
                  const { host } = context.gateway;
                  if (host instanceof PageTools) opened(new Visit(context, host, answer, outcome, aside));
                }),
            }),
          });
          outcome.then((ended) => {
            const { record } = unwatched(ended).plain;
            failed(new Error(`The page could not be used: ${describeCause(record)} ${record.nextFix ?? ''}`));
          }, failed);
        }),
    );
  }

  /** For looking. Whatever is done through it counts as the agent's doing. */
  get page(): Page {
    return this.tools.session.main.page as unknown as Page;
  }

  /** The tools on offer, once the page has settled. */
  catalog(): Promise<Tool[]> {
    return this.context.gateway.settledTools();
  }

  /** Calls a tool as an agent does, and resolves with its result. A failure is a result with an `error`. */
  async call(tool: string, args: Record<string, unknown> = {}): Promise<unknown> {
    if (this.#ended)
      throw new Error('This visit has ended. Its matchers end it, so they come after its calls.');
    return structuredClone(dataOf(replyOf(await this.context.gateway.call(tool, structuredClone(args)))));
  }

  /** The writes so far. Late ones are only in the outcome, since the page's timers run when the visit ends. */
  writes(): EventOf<'request'>[] {
    return this.context.trace.secrets.redact(
      this.tools.session.watcher.log.writes.map((write) => write.event() as EventOf<'request'>),
    );
  }

  /** Ends the turn, with the agent's answer if there is one, and stores its record. */
  async end(answer?: string): Promise<Outcome> {
    if (this.#ended && answer !== undefined)
      throw new Error('This visit has ended already, so it takes no answer.');
    this.#ended = true;
    return this.aside(async () => {
      await this.context.gateway.idle();
      this.answer(answer === undefined ? undefined : { text: answer });
      return this.outcome;
    });
  }
}
