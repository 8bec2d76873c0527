/** One reply of the agent's model. */
export interface ModelEvent {
  type: 'model';
  model: string;
  text: string;
  reasoning?: string | undefined;
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
  cost?: number | undefined;
  latencyMs: number;
  /** The tool declarations as they went over the wire. Left out while they stay the same. */
  toolsSent?: unknown;
}

/** A provider turned a request away, and it is sent again after a wait. */
export interface RetryEvent {
  type: 'retry';
  status?: number | undefined;
  message: string;
  waitMs: number;
}

/** Something that an outside agent did on its own side, as it reported it. */
export interface AgentNoteEvent {
  type: 'agent-note';
  kind: 'own-tool' | 'permission' | 'thought' | 'log' | 'usage';
  detail: unknown;
  /** For `usage`: what the turn cost. */
  cost?: number | undefined;
}

export type AgentEvent = ModelEvent | RetryEvent | AgentNoteEvent;
