import { EnvironmentError } from '../base/errors.js';
import type { JsonObject } from '../base/json.js';
import type { Gateway } from '../gateway/gateway.js';
import type { ModelSpec } from '../suite/schema/agent.js';
import type { HistoryEntry } from '../suite/schema/history.js';
import type { Turn } from '../suite/schema/step.js';
import type { Outcome, Tool } from '../trace/events.js';
import type { TraceWriter } from '../trace/recorder.js';
import type { Workspace } from './workspace.js';

/** Something that acts for a user. It keeps nothing from one attempt to the next. */
export interface Agent {
  /** The name that the user gave, and that records show. */
  name: string;
  /** The folder that a command runs in. The same command in another folder is another agent. */
  cwd?: string | undefined;
  /** True for an agent that follows a script and ignores the system prompt. */
  readsNoPrompt?: boolean;
  /** Set if it shares the attempt's browser. With `only`, a model gets none of the page's tools. */
  browser?: true | 'only' | undefined;
  /** True for a program of its own, which can send requests that no watcher sees. */
  isOutside?: boolean;
  /** Set for a model. */
  model?: ModelSpec | undefined;
  /** The reason to skip all its attempts. */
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
  /** A promptfoo config's chat prompt as one text, which a program gets in place of the user's message. */
  wholePrompt?: string | undefined;
  /** The fresh folder that a command works in, where the scenario's contract has files. */
  workspace?: Workspace | undefined;
  /** Set if the agent shares the browser. */
  page?: SharedPage | undefined;
}

/** The two ways in which an agent can drive the page. Both work only in its turn. */
export interface SharedPage {
  /** For a program that speaks CDP. */
  cdpUrl(): Promise<string>;
  /** For a model. */
  tools: Tool[];
  call(name: string, input: unknown): Promise<Outcome>;
}

export interface Answer {
  text: string;
  /** The model reached its limit of output before it had finished. */
  cutOff?: boolean | undefined;
  /** The provider, or the agent's program, marked it as a refusal. */
  refused?: boolean | undefined;
  /** The agent returned a value, and `text` is its JSON. */
  isJson?: boolean | undefined;
}

/** An agent within one attempt. */
export interface Conversation {
  /**
   * Acts on the user's message. Resolves with the answer, or with undefined for an agent that gives none, such as
   * `replay`. An `EnvironmentError` is blamed on the environment, and any other error on the agent. `isReply` is
   * set for the later messages of one turn.
   */
  take(turn: Turn, isReply?: boolean): Promise<Answer | undefined>;
  /** Ends whatever it started. It is always called, and may be called in mid-turn. */
  close?(): Promise<void>;
}

/** Every later attempt would fail too, as with a bad key, so the run skips them. */
export class AgentUnavailableError extends EnvironmentError {}

/** The agent used up its steps without answering. */
export class StepLimitError extends Error {}

/** The model wrote a call that its provider kept back. */
export class RejectedCallError extends Error {
  constructor(
    readonly kind: 'malformed-call' | 'unknown-tool',
    message: string,
  ) {
    super(message);
  }
}

/** The agent closed the page or the browser that it shares with the user. */
export class PageClosedError extends Error {}
