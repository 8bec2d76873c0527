import { isList } from '../../../base/json.js';
import { show } from '../../../base/text.js';
import { inputOf } from '../common/conversation.js';
import { unread, type CallEntry, type Entry } from '../common/entries.js';
import { resultOf } from '../common/results.js';
import { readResponse } from '../gemini.js';
import { withPartType } from './messages.js';
import { jsonOf, textIn, type Span } from './spans.js';

/** What an `execute_tool` span says of a call. */
export interface ToolRun {
  span: Span;
  call: CallEntry;
  /** Set if the span doesn't record the call's arguments. */
  missingInput: Entry | undefined;
  /** The result and what of it can't be read. Empty if the span doesn't record it. */
  result: Entry[];
}

const ARGUMENTS = ['gen_ai.tool.call.arguments', 'gcp.vertex.agent.tool_call_args', 'tool_arguments'];
const RESULTS = ['gen_ai.tool.call.result', 'tool_response'];

export function isToolSpan(span: Span): boolean {
  const operation = textIn(span, 'gen_ai.operation.name');
  return operation
    ? operation === 'execute_tool'
    : span.name.startsWith('execute_tool ') || 'gen_ai.tool.name' in span.attributes;
}

export function toolRunsOf(span: Span): ToolRun[] {
  const { attributes, events, error } = span;
  const tool = textIn(span, 'gen_ai.tool.name') ?? span.name.replace(/^execute_tool /, '');
  // Google's Agent Development Kit adds a span that sums up parallel calls.
  if (tool.startsWith('(merged')) return [];
  const id = textIn(span, 'gen_ai.tool.call.id');
  const recorded = (keys: string[], event: string, field: string): unknown =>
    [...keys.map((key) => attributes[key]), events.find(({ name }) => name === event)?.fields[field]].find(
      (each) => each !== undefined,
    );
  const input = recorded(ARGUMENTS, 'gen_ai.tool.message', 'content');
  const output = jsonOf(recorded(RESULTS, 'gen_ai.choice', 'message'));
  const wrapped = jsonOf(attributes['gcp.vertex.agent.tool_response']);
  const readResult = (): Entry[] => {
    if (error !== undefined) return resultOf({ id, tool }, error || (output ?? wrapped), true);
    if (output !== undefined)
      return resultOf({ id, tool }, isList(output) ? output.map(withPartType) : output);
    return wrapped === undefined ? [] : readResponse({ id, tool }, wrapped);
  };
  const missingInput =
    input === undefined ? unread(`the arguments of ${show(tool, 60)} (not recorded)`) : undefined;
  const call: CallEntry = { kind: 'call', id, tool, input: inputOf(input) };
  return [{ span, call, missingInput, result: readResult() }];
}
