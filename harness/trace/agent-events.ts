/** What a reply of a model used, as far as its provider said. */
export interface Tokens {
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
  /** Those of `inputTokens` that came from the provider's cache. */
  cachedTokens?: number | undefined;
  cost?: number | undefined;
}

/** One reply of the agent's model. */
interface ModelEvent extends Tokens {
  type: 'model';
  model: string;
  text: string;
  reasoning?: string | undefined;
  /** Why the reply ended, in the provider's own word. */
  stopReason?: string | undefined;
  latencyMs: number;
  /** The tool declarations as they went over the wire. Left out while they stay the same. */
  toolsSent?: unknown;
}

/** One reply of the model that plays the user. Unless it is the stop mark, a `message` follows with its words. */
interface SimulatedUserEvent extends Tokens {
  type: 'simulated-user';
  model: string;
  text: string;
  latencyMs: number;
}

/** A provider rejected a request, which is sent again after a wait. */
interface RetryEvent {
  type: 'retry';
  status?: number | undefined;
  message: string;
  waitMs: number;
}

/** Something that an outside agent did on its own side, as it reported it. Only `usage` has tokens and a cost. */
interface AgentNoteEvent extends Tokens {
  type: 'agent-note';
  kind: 'own-tool' | 'permission' | 'thought' | 'log' | 'usage';
  detail: unknown;
}

/** The agent was given a fresh working folder, in which these files are watched. */
interface WorkspaceEvent {
  type: 'workspace';
  files: string[];
}

/** A version of a file in that folder. */
export interface FileEvent {
  type: 'file';
  path: string;
  /** Parsed where the file is JSON or YAML, and else its text. */
  content?: unknown;
  /** Why it has no content that a stage could use, as when it was deleted. */
  problem?: string;
}

/** The scenario's earlier conversation. The agent was given it, but it was not played. */
interface HistoryEvent {
  type: 'history';
  entries: (
    | { user: string }
    | { agent: string }
    | { call: { tool: string; args?: unknown; result?: unknown } }
  )[];
}

export type AgentEvent =
  | HistoryEvent
  | ModelEvent
  | SimulatedUserEvent
  | RetryEvent
  | AgentNoteEvent
  | WorkspaceEvent
  | FileEvent;
