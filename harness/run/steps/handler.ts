import type { Conversation } from '../../agents/agent.js';
import type { Step, StepKind } from '../../suite/schema/step.js';
import type { Actor } from '../../trace/events.js';
import type { Attempt } from '../attempt/attempt.js';
import type { PersonSession } from '../session/person-session.js';

/** How one kind of step is played. */
export interface StepHandler<Kind extends StepKind> {
  /** Whom the step's writes are put down to. */
  actor: Actor;
  /**
   * A step that acts `through tools` leaves a native dialog open for the person; any other accepts it. After one that
   * acts `on the network`, the page is not recorded again.
   */
  acts: 'through tools' | 'on the page' | 'on the network';
  /** Does what the step says, and records it. Its `expect` is observed afterwards, and evaluated in `checks/`. */
  play(
    step: Step<Kind>,
    attempt: Attempt,
    session: PersonSession,
    conversation: Conversation,
  ): Promise<void> | void;
}
