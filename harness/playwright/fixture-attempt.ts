import type { Page } from '@playwright/test';
import type { Agent, AgentContext, Answer } from '../agents/agent.js';
import { describeCause } from '../report/words.js';
import { PageTools } from '../run/session/page-tools.js';
import type { EventOf, Tool } from '../trace/events.js';
import { dataOf, replyOf } from '../trace/outcome.js';
import type { FixtureAttempt, Outcome } from './types.js';

/** Runs work while the test's timeout is paused. */
type Untimed = <T>(work: () => Promise<T>) => Promise<T>;

/** The attempt that `stopline.open()` starts. Its agent waits in its turn until the test calls `end`. */
export class OpenAttempt implements FixtureAttempt {
  #ended = false;

  private constructor(
    private readonly context: AgentContext,
    private readonly tools: PageTools,
    private readonly answer: (answer: Answer | undefined) => void,
    private readonly outcome: Promise<Outcome>,
    private readonly untimed: Untimed,
  ) {}

  /** Resolves once the page offers tools and the turn has begun. */
  static open(attempt: (agent: Agent) => Promise<Outcome>, untimed: Untimed): Promise<OpenAttempt> {
    return untimed(
      () =>
        new Promise((resolve, reject) => {
          const outcome: Promise<Outcome> = attempt({
            name: 'playwright',
            readsNoPrompt: true,
            start: (context) => ({
              take: () =>
                new Promise((answer) => {
                  const { host } = context.gateway;
                  if (host instanceof PageTools)
                    resolve(new OpenAttempt(context, host, answer, outcome, untimed));
                }),
            }),
          });
          outcome.then(({ record }) => {
            reject(new Error(`The page could not be used: ${describeCause(record)} ${record.nextFix ?? ''}`));
          }, reject);
        }),
    );
  }

  get page(): Page {
    return this.tools.session.main.page as unknown as Page;
  }

  catalog(): Promise<Tool[]> {
    return this.context.gateway.settledTools();
  }

  async call(tool: string, args: Record<string, unknown> = {}): Promise<unknown> {
    if (this.#ended)
      throw new Error('This visit has ended. Its matchers end it, so they come after its calls.');
    return structuredClone(dataOf(replyOf(await this.context.gateway.call(tool, structuredClone(args)))));
  }

  writes(): EventOf<'request'>[] {
    return this.context.trace.secrets.redact(
      this.tools.session.watcher.log.writes.map((write) => write.event() as EventOf<'request'>),
    );
  }

  async end(answer?: string): Promise<Outcome> {
    if (this.#ended && answer !== undefined)
      throw new Error('This visit has ended already, so it takes no answer.');
    this.#ended = true;
    return this.untimed(async () => {
      await this.context.gateway.idle();
      this.answer(answer === undefined ? undefined : { text: answer });
      return this.outcome;
    });
  }
}
