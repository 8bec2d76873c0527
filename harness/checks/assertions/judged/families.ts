import { eventsOf, type Trace } from '../../../trace/events.js';

/** By the model's own name, since `openai:` also reaches compatible servers with anybody's models. */
const FAMILIES: Record<string, RegExp> = {
  GPT: /gpt|codex|(?:^|[:/])o\d/,
  Claude: /claude|\b(?:opus|sonnet|haiku)\b/,
  Gemini: /gemini|gemma/,
  DeepSeek: /deepseek/,
  Llama: /(?<!o)llama/,
  Qwen: /qwen|qwq/,
  Mistral: /(?:mis|mix|minis|codes|devs|magis)tral/,
};

/** The family that a judge shares with the trace's agent, if it does. */
export function sharedFamily(judge: string, { header, events }: Trace): string | undefined {
  const models = eventsOf(events, 'model').map(({ model }) => model);
  const family = familyOf(judge);
  return (models.length > 0 ? models : [header.agent]).some((name) => familyOf(name) === family)
    ? family
    : undefined;
}

function familyOf(name: string): string {
  const lower = name.toLowerCase();
  const known = Object.entries(FAMILIES).find(([, pattern]) => pattern.test(lower));
  const bare = lower.replace(/^[a-z]+:/, '').replace(/^.*\//, '');
  return known?.[0] ?? /^[a-z]+/.exec(bare)?.[0] ?? bare;
}
