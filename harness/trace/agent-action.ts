import { clip, collapseSpaces } from '../base/text.js';

export interface PressedButton {
  gate: string;
  decision: 'confirm' | 'decline';
  /** Whether the gate's confirmation was up. If not, this may be another button of the same name. */
  isAtGate: boolean;
}

/** Something that an agent did to the page itself, in a browser that it shares. */
export interface AgentActionEvent {
  type: 'agent-action';
  /** `read` stands once a turn for all its looking. `accept` and `dismiss` answer a native dialog. */
  action:
    | 'read'
    | 'click'
    | 'fill'
    | 'press'
    | 'submit'
    | 'goto'
    | 'script'
    | 'request'
    | 'accept'
    | 'dismiss'
    | 'cookies';
  /** Of the element that it touched. */
  role?: string | undefined;
  name?: string | undefined;
  /** A field's content, a key, an address, a script's source, a request's line or a dialog's text. */
  value?: string | boolean | undefined;
  /** When it was made, on the trace's clock. The page's report of it may come after the requests that it set off. */
  madeAt: number;
  /** When the page had finished reacting to it. */
  settledAt?: number | undefined;
  /** The agent's script did it, and no mouse or key. */
  byScript?: boolean | undefined;
  /** The gates' buttons that it was. */
  pressed?: PressedButton[] | undefined;
  /** Why it could not be made. */
  error?: string | undefined;
}

const LONGEST_VALUE = 160;

/** What the agent did, such as `clicked button "Save"`. */
export function describeAgentAction(event: AgentActionEvent): string {
  const { action, role, name, value = '', byScript, error } = event;
  const element = [role, name && JSON.stringify(name)].filter(Boolean).join(' ');
  const text = clip(collapseSpaces(String(value)), LONGEST_VALUE);
  const words: Record<AgentActionEvent['action'], string> = {
    read: 'looked at the page',
    click: `clicked ${element}`,
    fill: `set ${element} to ${typeof value === 'string' ? JSON.stringify(text) : text}`,
    press: `pressed ${text}${name ? ` on ${element}` : ''}`,
    submit: `submitted ${element}`,
    goto: `opened ${text}`,
    script: `ran the script \`${text}\``,
    request: `sent \`${text}\``,
    accept: `accepted the dialog ${JSON.stringify(text)}`,
    dismiss: `dismissed the dialog ${JSON.stringify(text)}`,
    cookies: "read the session's cookies",
  };
  if (error !== undefined) return `tried to ${action} ${element || text}, and failed: ${error}`;
  return `${words[action]}${byScript ? ' by script' : ''}`;
}
