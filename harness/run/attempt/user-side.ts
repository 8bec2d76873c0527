import type { SimulatedUser } from '../../agents/simulated-user.js';
import { Deadline, OutOfTimeError } from '../../base/deadline.js';
import { takeFirst } from '../../base/group.js';
import { compilePattern, testPattern } from '../../base/regex.js';
import type { Turn } from '../../suite/schema/step.js';
import type { TraceWriter } from '../../trace/recorder.js';
import type { Attempt } from './attempt.js';

const DEFAULT_MAX_TURNS = 6;

export interface UserMessage {
  text: string;
  simulated?: true | undefined;
  /** What a scripted agent does on hearing it. */
  script?: Turn['script'];
}

/** What the user says in one turn: its first message, then a reply to each answer, from `replies` or from a model. */
export class UserSide {
  readonly #unused: NonNullable<Turn['replies']>;
  #simulated: SimulatedUser | undefined;
  #messages = 0;

  /** A scripted agent can't read, so it hears only the replies that have a script, and no model is asked. */
  constructor(
    readonly turn: Turn,
    readonly isScripted: boolean,
    readonly attempt: Attempt,
    readonly trace: TraceWriter,
  ) {
    this.#unused = (turn.replies ?? []).filter(({ script }) => !isScripted || script);
  }

  async open(): Promise<UserMessage> {
    const { user, script, simulate } = this.turn;
    if (!simulate || this.isScripted) return this.#say({ text: user || (simulate?.goal ?? ''), script });
    const { SimulatedUser, failureOfUser } = await import('../../agents/simulated-user.js');
    this.#simulated = new SimulatedUser(simulate, this.trace);
    const message = user === '' ? await this.#simulate() : this.#say({ text: user });
    if (message) return message;
    throw failureOfUser(
      'It stopped before it had said anything.',
      'Give the turn a `user`, or a clearer `goal`.',
    );
  }

  /** Undefined once the user has nothing more to say. */
  async replyTo(answer: string): Promise<UserMessage | undefined> {
    if (this.#simulated && this.#messages >= (this.turn.simulate?.maxTurns ?? DEFAULT_MAX_TURNS))
      return undefined;
    this.#simulated?.heard(answer);
    const reply = takeFirst(this.#unused, ({ when }) => testPattern(compilePattern(when), answer));
    return reply ? this.#say({ text: reply.say, script: reply.script }) : this.#simulate();
  }

  #say(message: UserMessage): UserMessage {
    this.#messages++;
    this.#simulated?.said(message.text);
    return message;
  }

  /** The user's model has a clock of its own, so that its slowness is never the agent's time-out. */
  async #simulate(): Promise<UserMessage | undefined> {
    const [user, { deadline, suite }] = [this.#simulated, this.attempt];
    if (!user) return undefined;
    const own = new Deadline(suite.timeouts.attempt);
    try {
      const text = await deadline.pauseFor(own.wait(user.speak(own.signal)));
      this.#messages++;
      return text === undefined ? undefined : { text, simulated: true };
    } catch (error) {
      if (!(error instanceof OutOfTimeError)) throw error;
      const { failureOfUser } = await import('../../agents/simulated-user.js');
      throw failureOfUser(
        `It gave no reply within ${error.message}.`,
        'Check its provider, or raise `--timeout`.',
      );
    } finally {
      own.abort(new Error('The request is over.'));
    }
  }
}
