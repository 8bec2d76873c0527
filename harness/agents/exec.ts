import { stripVTControlCharacters } from 'node:util';
import { formatNumber, LIMITS } from '../base/limits.js';
import type { ProcessTree } from '../base/system/process-tree.js';
import { within } from '../base/waiting.js';
import type { SpecWith } from '../suite/schema/agent.js';
import type { Agent, AgentContext, Answer, Conversation } from './agent.js';
import { failureOf, startCommand } from './command.js';
import { ExternalAgentLink } from './external-link.js';

/** A process that the command left running may keep its output open. */
const LAST_OUTPUT_MS = 1000;

/** A command that is run once a turn, with the arguments that promptfoo's `exec:` provider gives. */
export function execAgent(name: string, spec: SpecWith<'exec'>): Agent {
  const cwd = spec.cwd ?? process.cwd();
  return { name, cwd, isOutside: true, start: (context) => startConversation({ ...spec, cwd }, context) };
}

function startConversation(spec: SpecWith<'exec'> & { cwd: string }, context: AgentContext): Conversation {
  const link = new ExternalAgentLink(context);
  const trees: ProcessTree[] = [];
  const run = async (prompt: string): Promise<Answer> => {
    const env = { ...spec.env, ...(await link.variables()) };
    context.signal.throwIfAborted();
    const command = { line: spec.exec, cwd: spec.cwd, env, workspace: context.workspace?.dir };
    const { history, sessionId } = link;
    const options = JSON.stringify({ config: { ...spec.config, basePath: spec.cwd } });
    const details = JSON.stringify({ vars: context.vars, system: context.system, history, sessionId });
    const tree = startCommand(command, [prompt, options, details], ['ignore', 'pipe', 'pipe']);
    trees.push(tree);
    let output = '';
    tree.child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
      if (output.length <= LIMITS.output) output += chunk;
      else void tree.stop();
    });
    const exit = await tree.exited;
    await within(LAST_OUTPUT_MS, tree.closed);
    if (output.length > LIMITS.output)
      throw new Error(`it wrote more than ${formatNumber(LIMITS.output)} characters`);
    if (exit.code !== 0) throw failureOf(command, exit, tree.log);
    if (tree.log !== '') context.trace.add({ type: 'agent-note', kind: 'log', detail: tree.log });
    return { text: stripVTControlCharacters(output).trim() };
  };
  return {
    take: ({ user }) => link.turn(context.wholePrompt ?? user, run),
    async close() {
      await Promise.all(trees.map((tree) => tree.stop()));
      await link.close();
    },
  };
}
