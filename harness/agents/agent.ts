import type { Gateway } from '../gateway/gateway.js';
import type { Turn } from '../suite/step-schema.js';

/** Something that acts for a user. It keeps nothing from one attempt to the next. */
export interface Agent {
  /** As it was given, and as records name it. */
  name: string;
  start(gateway: Gateway): Conversation;
}

/** An agent within one attempt. */
export interface Conversation {
  /** Acts on the user's message and resolves with the answer, or with nothing where it has none by nature. */
  take(turn: Turn): Promise<string | undefined>;
}
