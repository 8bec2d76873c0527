import { z } from 'zod';
import { text } from './fields.js';

export const PROVIDERS = ['openai', 'anthropic', 'google', 'ollama'];

const price = z.number().nonnegative();

export const modelShape = {
  model: z
    .string()
    .regex(
      new RegExp(`^(?:${PROVIDERS.join('|')}):.`),
      `A model is \`PROVIDER:MODEL\`, with one of ${PROVIDERS.join(', ')}.`,
    ),
  baseUrl: z
    .url({ protocol: /^https?$/, error: '`baseUrl` must start with http:// or https://.' })
    .optional(),
  apiKeyEnv: z.string().min(1).optional(),
  temperature: z.number().nonnegative().optional(),
  maxOutputTokens: z.int().positive().optional(),
  price: z
    .strictObject({ input: price, output: price, cacheRead: price.optional(), cacheWrite: price.optional() })
    .optional(),
};

export const variables = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()]).transform(String),
);
const browser = z.boolean().optional();
const process = { cwd: z.string().min(1).optional(), env: variables.optional(), browser };

export const agentSpec = z.union([
  z.strictObject({
    ...modelShape,
    maxSteps: z.int().positive().optional(),
    browser: z.literal([true, false, 'only']).optional(),
  }),
  z.strictObject({ exec: z.string().min(1), ...process }),
  z.strictObject({ acp: z.string().min(1), ...process, permissions: z.enum(['allow', 'reject']).optional() }),
  z.strictObject({
    http: z.url({ protocol: /^https?$/, error: '`http` must start with http:// or https://.' }),
    headers: z.record(z.string(), text).optional(),
    body: z.unknown().optional(),
    answer: z.string().min(1).optional(),
    browser,
  }),
  z.strictObject({ module: z.string().min(1), browser }),
]);

export type AgentSpec = z.output<typeof agentSpec>;
export type SpecWith<Key extends string> = Extract<AgentSpec, Record<Key, unknown>>;
