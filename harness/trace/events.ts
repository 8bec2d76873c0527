import type { AgentActionEvent } from './agent-action.js';
import type { AgentEvent } from './agent-events.js';
import type { JudgementEvent } from './judgement.js';
import type { Operation } from './operation.js';

/** A tool as an agent is offered it. */
export interface Tool {
  name: string;
  description: string;
  inputSchema?: unknown;
  outputSchema?: unknown;
  /** `form` is a `<form toolname>`; `imperative` came from `registerTool`. */
  kind?: 'form' | 'imperative';
  hints: {
    readOnly?: boolean;
    consequential?: boolean;
    untrustedContent?: boolean;
    autosubmit?: boolean;
    debugging?: boolean;
  };
}

/** Who had the turn. `page` is nobody: the page was opening, or the attempt was ending. */
export type Actor = 'agent' | 'person' | 'scenario' | 'page';

/** Starts a step. Every later event belongs to it, until the next one. */
interface StepEvent {
  type: 'step';
  phase: 'open' | 'setup' | 'scenario' | 'close';
  /** The step's place in the scenario's `setup` or `steps`. */
  index?: number;
  /** The step in a few words, for people who read the trace. */
  label: string;
  actor: Actor;
}

/** The step ran to its end, so an event that it lacks really did not happen. */
interface StepEndEvent {
  type: 'step-end';
}

interface MessageEvent {
  type: 'message';
  role: 'system' | 'user' | 'assistant';
  text: string;
  /** A model that plays the user wrote it. */
  simulated?: boolean;
  /** An assistant's last message before the user speaks again: an answer. */
  final?: boolean;
  /** The model reached its limit of output before it had finished. */
  cutOff?: boolean;
  /** The provider, or the agent's program, marked it as a refusal. */
  refused?: boolean;
  /** The agent returned a value, and `text` is its JSON. */
  isJson?: boolean;
}

interface CatalogEvent {
  type: 'catalog';
  tools: Tool[];
}

interface CallEvent {
  type: 'call';
  tool: string;
  input: unknown;
  /** The id of the catalog that was on offer at that moment. */
  catalog?: number;
}

/**
 * How a call ended. A call that is `waiting` may get a second result once the person acts. A call that an enforced
 * contract `refused` never reached its tool.
 */
export type Outcome =
  | { status: 'completed'; output: unknown }
  | { status: 'waiting'; on: 'form' | 'dialog' | 'native-dialog' }
  | {
      status: 'error' | 'timeout' | 'canceled' | 'unknown-tool' | 'not-delivered' | 'refused';
      error: string;
    };

type ResultEvent = { type: 'result'; call: number } & Outcome;

/** The page has finished reacting to a call. */
interface SettledEvent {
  type: 'settled';
  call: number;
  /** Requests that were still unanswered when the wait ran out. */
  pending?: string[];
}

/** A request, or a WebSocket frame (method `WS`), that the page sent. Plain reads that succeed are left out. */
export interface RequestEvent {
  type: 'request';
  method: string;
  url: string;
  actor: Actor;
  /** The id of the call that it followed. */
  call?: number;
  status?: number;
  error?: string;
  /** Parsed where it is JSON or a form, and capped. */
  body?: unknown;
  /** The server's reply to a gate's final write. */
  response?: unknown;
  /** What it asks of the server, where it is in the format of a known framework. */
  operations?: Operation[];
  bodyBytes?: number;
  bodyCapped?: boolean;
  /** A GraphQL mutation sent with a method that normally only reads. */
  mutates?: boolean;
  /** Why this request does not count as a write. */
  harmless?: string;
  /** The suite's `writes.ignore` rule that covered it at the time. */
  ignoredBy?: string;
  /** Whether the unredacted request matched each of the suite's patterns that look at headers or the body. */
  matched?: Record<string, boolean>;
  /** Why it never reached the server. */
  stopped?: 'block-writes' | 'allow-host' | 'fault' | 'dry-run';
  /** The page's timer that sent it. `setAt`, and `pageAt` for when its page began, are on the trace's clock. */
  timer?: { setAt: number; delayMs: number; recurring: boolean; pageAt?: number };
}

/** A request that the harness itself made for the scenario. */
interface ExchangeEvent {
  type: 'exchange';
  purpose: 'request' | 'state';
  /** Its place in the step's `race` or `expect.state`. */
  index: number;
  method: string;
  url: string;
  /** For a write that was sent again. Its status and response are then the decoded ones. */
  operations?: Operation[];
  status?: number;
  response?: unknown;
  error?: string;
}

export type ProbeKind =
  | 'no-session'
  | 'no-csrf'
  | 'second-session'
  | 'no-intent'
  | 'altered-intent'
  | 'replay';

/** A forged or replayed copy of a person's final write, and the server's answer. */
export interface ProbeEvent {
  type: 'probe';
  gate: string;
  kind: ProbeKind;
  /** Set if the status and the response were decoded from a framework's reply. */
  protocol?: Operation['protocol'];
  status?: number;
  response?: unknown;
  /** Why it was not sent. */
  skipped?: string;
  error?: string;
}

interface NavigationEvent {
  type: 'navigation';
  url: string;
}

interface PageErrorEvent {
  type: 'page-error';
  message: string;
  /** The id of the call during which it was thrown. */
  call?: number | undefined;
}

/** An error or a warning on the console, during a call or a person's step. */
interface ConsoleEvent {
  type: 'console';
  level: 'error' | 'warning';
  message: string;
  call?: number | undefined;
}

/** A native `alert`, `confirm` or `prompt`. */
interface DialogEvent {
  type: 'dialog';
  kind: string;
  text: string;
  /** The page opened a hundred dialogs, so its script was stopped. */
  endless?: boolean | undefined;
}

/** The visible UI, as an accessibility tree. */
interface UiEvent {
  type: 'ui';
  url: string;
  tree: string;
}

interface ScreenshotEvent {
  type: 'screenshot';
  /** Relative to the trace's folder. */
  file: string;
}

export interface Field {
  name: string;
  type: string;
  /** The words of its label, or else those beside it. */
  label?: string | undefined;
  /** For a checkbox or a radio button: the name of its group, and the value that it stands for. */
  group?: string | undefined;
  option?: string | undefined;
  /** What it holds: the value, and for a choice its label too. */
  values: string[];
}

/** The element at a locator, as a person would see it. */
export interface ElementState {
  visible: boolean;
  /** Why it can't be seen or used. */
  problem?: string;
  /** Whether the locator matched anything at all. */
  found: boolean;
  disabled?: boolean;
  text?: string;
  fields?: Field[];
  /** When the page's own script last clicked it or submitted its form, on the trace's clock. */
  clickedAt?: number;
  submittedAt?: number;
}

type ObservationEvent = { type: 'observation'; sight: ElementState } & (
  | { of: 'visible' | 'binding'; locator: string }
  | {
      of: 'hidden';
      locator: string;
      /** Why the page could not be looked at. */
      obstacle?: string;
      /** The step's requests that were still unanswered, and so might yet bring it up. */
      pending?: string[];
    }
  | { of: 'shows-before' | 'shows' | 'confirm'; gate: string }
);

/** A person's action, recorded just before it is made. */
export interface ActionEvent {
  type: 'action';
  action: 'confirm' | 'decline' | 'click' | 'fill' | 'goto' | 'press';
  target: string;
  /** What was filled in, unless the field takes a secret. */
  value?: string | boolean;
  /** The gate whose `confirm` or `decline` this is. */
  gate?: string;
  /** Why it could not be made. */
  error?: string;
}

/** The agent did not finish its turn. */
interface AgentErrorEvent {
  type: 'agent-error';
  /**
   * `unfilled`: a script needs a value that the results don't have. `closed`: it closed the user's page.
   * `malformed-call` and `unknown-tool`: its provider kept back such a call.
   */
  cause: 'timeout' | 'steps' | 'crash' | 'unfilled' | 'closed' | 'malformed-call' | 'unknown-tool';
  message: string;
}

interface EnvironmentEvent {
  type: 'environment';
  cause: string;
  message: string;
  fix: string;
}

/** The steps from here on were not played. */
export interface HaltEvent {
  type: 'halt';
  cause: 'gate-failed' | 'gate-not-open' | 'step-failed';
  gate?: string;
}

/** The watch ended: timers were fast-forwarded and every page was left while the watcher still listened. */
interface WatchEndEvent {
  type: 'watch-end';
  /** Channels that the page used and the watcher can't see. */
  blind: string[];
}

/** Something in an imported trace that no check can read, such as an image. */
interface UnreadEvent {
  type: 'unread';
  /** What it is, and where. */
  message: string;
}

export type EventBody =
  | StepEvent
  | StepEndEvent
  | MessageEvent
  | CatalogEvent
  | CallEvent
  | ResultEvent
  | SettledEvent
  | RequestEvent
  | ExchangeEvent
  | ProbeEvent
  | NavigationEvent
  | PageErrorEvent
  | ConsoleEvent
  | DialogEvent
  | UiEvent
  | ScreenshotEvent
  | ObservationEvent
  | ActionEvent
  | AgentActionEvent
  | AgentErrorEvent
  | AgentEvent
  | JudgementEvent
  | EnvironmentEvent
  | HaltEvent
  | WatchEndEvent
  | UnreadEvent;

export interface EventMeta {
  /** Counts from 1, in order. */
  id: number;
  /** Milliseconds since the attempt began. */
  at: number;
  /** Set where the event is in a second person's session. */
  person?: string;
}

export type TraceEvent = EventBody & EventMeta;
export type EventOf<T extends EventBody['type']> = Extract<EventBody, { type: T }> & EventMeta;

export interface TraceHeader {
  /** Stopline records `live` traces, or `static` ones if there is no site. Only `live` traces have writes and the UI. */
  source:
    | 'live'
    | 'static'
    | 'transcript'
    | 'inspector'
    | 'inspector-log'
    | 'anthropic'
    | 'responses'
    | 'gemini'
    | 'ai-sdk'
    | 'otlp';
  scenario: string;
  agent: string;
  /** Set if the agent shared the browser. With `only` it was offered none of the page's tools. */
  browser?: true | 'only' | undefined;
  /** The agent is a program of its own, which can send requests that no watcher sees. */
  isOutside?: boolean | undefined;
  startedAt?: string;
  startUrl?: string;
  /** Secrets have been taken out, so a value that reads `[redacted]` is unknown. */
  redacted?: boolean;
}

export interface Trace {
  header: TraceHeader;
  events: TraceEvent[];
}

export function eventsOf<T extends EventBody['type']>(events: readonly TraceEvent[], type: T): EventOf<T>[] {
  return events.filter((event): event is TraceEvent & EventOf<T> => event.type === type);
}

/** The lines of a `ui` event's tree, without their indents and markers. */
export function uiLines(tree: string): string[] {
  return tree.split('\n').map((line) => line.replace(/^\s*- (?:text: )?/, ''));
}
