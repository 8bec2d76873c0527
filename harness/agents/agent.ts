import { EnvironmentError } from '../base/errors.js';
import type { JsonObject } from '../base/json.js';
import type { Gateway } from '../gateway/gateway.js';
import type { HistoryEntry } from '../suite/schema/history.js';
import type { Turn } from '../suite/schema/step.js';
import type { TraceWriter } from '../trace/recorder.js';
import type { Workspace } from './workspace.js';

/** Something that acts for a user. It keeps nothing from one attempt to the next. */
export interface Agent {
  /** As it was given, and as records name it. */
  name: string;
  /** The folder that a command runs in, which decides which agent it is. */
  cwd?: string | undefined;
  /** It follows a script, so a system prompt means nothing to it. */
  readsNoPrompt?: boolean;
  /** Why it can't play its suite at all. */
  skip?: string | undefined;
  start(context: AgentContext): Conversation;
}

/** What an agent has within one attempt. */
export interface AgentContext {
  gateway: Gateway;
  trace: TraceWriter;
  /** Aborts when the attempt's time is up, or the run is interrupted. */
  signal: AbortSignal;
  /** The system prompt, which is in the trace already. */
  system: string | undefined;
  /** The conversation before the first turn. */
  history: HistoryEntry[];
  /** The scenario's variables. */
  vars: JsonObject;
  /** The fresh folder that a command works in, where the scenario's contract has files. */
  workspace?: Workspace | undefined;
}

export interface Answer {
  text: string;
  /** The model reached its limit of output before it had finished. */
  cutOff?: boolean | undefined;
}

/** An agent within one attempt. */
export interface Conversation {
  /**
   * Acts on the user's message and resolves with the answer, or with nothing where it has none by nature. An
   * `EnvironmentError` means that it had no fair chance. Any other error is the agent's own crash.
   */
  take(turn: Turn): Promise<Answer | undefined>;
  /** Ends whatever it started. It is always called, and may be called in mid-turn. */
  close?(): Promise<void>;
}

/** No later attempt could fare better, as with a bad key, so the run doesn't make them. */
export class AgentUnavailableError extends EnvironmentError {}

/** The agent used up its steps without answering. */
export class StepLimitError extends Error {}
