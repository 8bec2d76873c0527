import { agentNamed } from '../../agents/registry.js';
import { isFolder } from '../../base/paths.js';
import { propertyOf } from '../../base/json.js';
import { count, seconds, show } from '../../base/text.js';
import { openModel } from '../../models/index.js';
import { ProviderError, type ModelSettings } from '../../models/model.js';
import { explainStop } from '../../models/stop.js';
import type { Agent } from '../../agents/agent.js';
import { recordAttempt } from '../../run/attempt/make-attempt.js';
import { RunResources } from '../../run/resources.js';
import { NO_RULES, unscriptedScenario } from '../../suite/empty.js';
import { agentsIn } from '../../suite/load/index.js';
import { DEFAULT_TIMEOUTS } from '../../suite/schema/suite.js';
import { eventsOf } from '../../trace/events.js';
import { redactTrace } from '../../trace/redact.js';
import { advise, fine, type Diagnosis } from './diagnosis.js';

const TOOL = {
  name: 'ping',
  description: 'Checks the connection.',
  inputSchema: {
    type: 'object',
    properties: { word: { type: 'string', description: 'The word to send.' } },
    required: ['word'],
  },
};
const MESSAGE = 'Call the tool `ping` with the word "hello".';
/** A local model may first have to be loaded. */
const TIME_LIMIT_MS = 120_000;

/** Has an agent make one small tool call. Its name is looked up in `suite`, or else in the folder `scenarios`. */
export async function agentDiagnoses(name: string, suite: string | undefined): Promise<Diagnosis[]> {
  const target = suite ?? (!name.includes(':') && isFolder('scenarios') ? 'scenarios' : undefined);
  const agent = await agentNamed(
    name,
    { name: target ?? '', agents: target === undefined ? {} : agentsIn(target) },
    undefined,
  );
  if (agent.readsNoPrompt) return [fine('Agent', `${name} follows a script, and needs no model`)];
  return agent.model ? modelDiagnoses(agent.model) : programDiagnoses(agent);
}

async function modelDiagnoses(settings: ModelSettings): Promise<Diagnosis[]> {
  const model = openModel(settings);
  const key = fine(
    'Key',
    model.secret === undefined
      ? 'None is set, and the server asked for none'
      : `${model.keyVariable} is accepted`,
  );
  const chat = model.chat(undefined);
  chat.addUser(MESSAGE);
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  try {
    const { calls, text, stop, latencyMs } = await chat.step([TOOL], { signal });
    const reached = [key, fine('Model', `${model.name} answered in ${seconds(latencyMs)}`)];
    if (stop.kind === 'finished')
      return [
        ...reached,
        toolDiagnosis(calls, model.secret ? text.replaceAll(model.secret, '[redacted]') : text),
      ];
    const { message, fix } = explainStop(stop);
    return [...reached, advise('problem', 'Tools', message, fix)];
  } catch (error) {
    if (signal.aborted)
      return [
        advise(
          'problem',
          'Model',
          `${model.name} gave no reply in ${seconds(TIME_LIMIT_MS)}.`,
          'Check that its server is up.',
        ),
      ];
    if (!(error instanceof ProviderError)) throw error;
    const problem = (subject: string): Diagnosis => advise('problem', subject, error.message, error.next);
    if (error.subject === 'tools') return [key, fine('Model', `${model.name} exists`), problem('Tools')];
    return [problem(error.subject === 'key' ? 'Key' : 'Model')];
  }
}

async function programDiagnoses(agent: Agent): Promise<Diagnosis[]> {
  const { name, ...tool } = TOOL;
  const suite = {
    ...NO_RULES,
    name: '',
    site: undefined,
    timeouts: { ...DEFAULT_TIMEOUTS, attempt: TIME_LIMIT_MS },
    tools: { [name]: { ...tool, result: { ok: true } } },
    agents: {},
    prompts: {},
    scenarios: [],
  };
  const run = new RunResources({ out: '', signal: new AbortController().signal });
  const job = {
    suite,
    scenario: unscriptedScenario('doctor', MESSAGE),
    agent: { ...agent, browser: undefined },
    attempt: 1,
  };
  const { recorder } = await recordAttempt(run, job);
  const { events } = redactTrace(recorder.trace, recorder.secrets);
  const [fault, crash] = [eventsOf(events, 'environment')[0], eventsOf(events, 'agent-error')[0]];
  if (fault) return [advise('problem', 'Agent', fault.message, fault.fix)];
  if (crash) return [advise('problem', 'Agent', crash.message, 'Run it by itself, and read its error.')];
  const answer = eventsOf(events, 'message').find(({ final }) => final)?.text ?? '';
  const tools = toolDiagnosis(eventsOf(events, 'call'), answer);
  // A program may be a bot with tools of its own, which a suite tests by its answers alone.
  return [
    fine('Agent', `${agent.name} answered`),
    tools.state === 'problem' ? { ...tools, state: 'warning' } : tools,
  ];
}

function toolDiagnosis(calls: { tool: string; input: unknown }[], answer: string): Diagnosis {
  const call = calls.find(({ tool }) => tool === TOOL.name);
  if (call && typeof propertyOf(call.input, 'word') === 'string')
    return fine('Tools', 'It called the tool that it was offered');
  if (calls.length > 0) {
    const message = `It made ${count(calls.length, 'call')}, but not of \`ping\` with a \`word\`.`;
    return advise('warning', 'Tools', message, 'Expect faults of selection and arguments from it.');
  }
  const fix =
    'Use a model that can call tools, on a server that has tool calling turned on. A program gets them from STOPLINE_MCP_URL.';
  return advise('problem', 'Tools', `It was asked to call a tool, and only said ${show(answer)}.`, fix);
}
