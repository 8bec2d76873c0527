import * as z from 'zod';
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
  apiKey: z.string().min(1).optional(),
  temperature: z.number().nonnegative().optional(),
  topP: z.number().min(0).max(1).optional(),
  seed: z.int().optional(),
  stop: z.array(z.string().min(1)).optional(),
  json: z.union([z.literal(true), z.record(z.string(), z.unknown())]).optional(),
  maxOutputTokens: z.int().positive().optional(),
  price: z
    .strictObject({ input: price, output: price, cacheRead: price.optional(), cacheWrite: price.optional() })
    .optional(),
};

const modelSettings = z.strictObject(modelShape);

export type ModelSpec = z.output<typeof modelSettings>;

/** A model for a judge or a simulated user: its name alone, or its settings. */
export const modelOrSettings = z
  .union([modelShape.model, modelSettings])
  .transform((written): ModelSpec => (typeof written === 'string' ? { model: written } : written));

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
  z.strictObject({
    exec: z.string().min(1),
    ...process,
    config: z.record(z.string(), z.unknown()).optional(),
  }),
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

/** A provider of a promptfoo config that no agent of a suite stands for. */
export interface PromptfooProvider {
  promptfoo: 'echo' | 'http' | 'module';
  id: string;
  config: Record<string, unknown>;
  /** The config's folder, and the module's path from there. */
  folder: string;
  file?: string;
  /** The config's own variables. */
  env: Record<string, string>;
  browser?: undefined;
}

export type AgentSpec = z.output<typeof agentSpec> | PromptfooProvider;
export type SpecWith<Key extends string> = Extract<AgentSpec, Record<Key, unknown>>;
